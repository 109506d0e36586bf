"""The whole of config.yaml."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from rhizoflow.config.atlas import AtlasConfig
from rhizoflow.config.dataset import DatasetConfig, UniProtConfig
from rhizoflow.config.features import ContactsConfig, EmbeddingConfig, ImportsConfig, PssmConfig
from rhizoflow.config.fields import ONE_OR_MORE, File, Files, Section
from rhizoflow.config.pairs import PairsConfig
from rhizoflow.config.paper import PaperConfig
from rhizoflow.config.training import (
    AuditConfig,
    ComparedModel,
    ExportConfig,
    ModelConfig,
    ProtocolConfig,
    TrainingConfig,
)


class PredictConfig(Section):
    proteins: File | None = None
    """FASTA file that the `predict` target scores."""
    gff: File | None = None
    """Its annotation. The keys from here to `partners` are options of `rhizoflow predict`."""
    names: Files = []
    """Tables of genes with symbols or descriptions."""
    genes: File | None = None
    """Score only the genes of this list."""
    regions: Annotated[list[str], ONE_OR_MORE] = []
    """Score only the genes here. Each is `Chr1:100-900`, a single position or a file."""
    gwas: File | None = None
    """A GWAS's table of markers, or a list of hits. The significant ones become loci."""
    p_value: float | None = Field(None, gt=0, le=1)
    """The threshold for `gwas`, by default 0.05 over the number of markers."""
    window: str | None = None
    """Bases on each side of a marker or a single position, by default `100kb`."""
    variants: File | None = None
    """A VCF that SnpEff, VEP or bcftools csq has annotated."""
    expression: File | None = None
    """Your own expression table."""
    samples: File | None = None
    """A sample sheet, which says which column of `expression` is which tissue."""
    partners: NonNegativeInt = 0
    """How many partners each of the best genes is given."""
    model: str = "shipped"
    """A model folder, `shipped`, or the project's own: `results/model` or `results/atlas/model`."""


class ShardSizes(Section):
    pssm: PositiveInt = 1000
    """Proteins a PSI-BLAST job."""
    embedding: PositiveInt = 5000
    """Proteins a language-model or prediction job."""
    fits: PositiveInt = 60
    """Fits a training job."""


class Config(Section):
    dataset: DatasetConfig = DatasetConfig()
    uniprot: UniProtConfig = UniProtConfig()
    protocol: ProtocolConfig = ProtocolConfig()
    model: ModelConfig = ModelConfig()
    training: TrainingConfig = TrainingConfig()
    embedding: EmbeddingConfig = EmbeddingConfig()
    contacts: ContactsConfig = ContactsConfig()
    pssm: PssmConfig = PssmConfig()
    imports: ImportsConfig = ImportsConfig()
    compare: list[ComparedModel] = []
    """Further models to cross-validate on the same folds. Each has a `label`, and any keys of
    `model` and `embedding` that differ."""
    audit: AuditConfig = AuditConfig()
    export: ExportConfig = ExportConfig()
    parts: Annotated[list[str], ONE_OR_MORE] = []
    """Parts of the papers that every run builds and reports, named as its targets are: `table5`,
    `dst-rof`, or `paper` and `ppi-papers` for all. A target on the command line counts for that
    run alone."""
    paper: PaperConfig = PaperConfig()
    ppi: PairsConfig = PairsConfig()
    atlas: AtlasConfig = AtlasConfig()
    predict: PredictConfig = PredictConfig()
    shard_size: ShardSizes = ShardSizes()
    """The size of a job. It grows where a step would need more than 1,000 jobs."""
    modules: list[Annotated[str, Field(pattern=r"^[\w./+-]+$")]] = []
    """Environment modules that provide the programs, loaded under `--sdm env-modules`."""
    store: str = "store"
    """Folder of the feature store. Projects can share one."""
    downloads: str | None = None
    """Folder of downloaded files, by default `rhizoflow/downloads` in the user's cache."""
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    """Arithmetic of the language model and of training. `auto` is float16 on a GPU, bfloat16 on
    a CPU that has instructions for it, and otherwise float32."""
    allow_cpu_fallback: bool = False
    """Let a job that was granted a GPU run without one."""
    seed: int = Field(1, ge=0, lt=2**32)
    """Seed of every draw and fit."""
