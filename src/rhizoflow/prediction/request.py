"""What a user asks for. The command, Python and config.yaml name the same options."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)

from rhizoflow.config.fields import ONE_OR_MORE
from rhizoflow.errors import UserError
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.hardware import Allowance, available_cores
from rhizoflow.locations import SHIPPED_MODEL, SHIPPED_PAIR_MODEL

Paths = Annotated[list[Path], ONE_OR_MORE]


class _Options(BaseModel):
    """Those that genes and pairs share."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    proteins: Path
    gff: Path | None = None
    names: Paths = []
    threads: PositiveInt = Field(default_factory=available_cores)
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    language_model: Paths = []
    database: str | None = None
    import_pssm: Path | None = None
    import_embedding: Path | None = None
    import_contacts: Path | None = None

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """It takes those that it has a field for. One that is None has its default."""
        try:
            return cls.model_validate({k: v for k, v in options.items() if v is not None})
        except ValidationError as error:
            problem = error.errors()[0]
            raise UserError(f"{problem['loc'][0]}: {problem['msg']}.") from None

    @property
    def allowance(self) -> Allowance:
        return Allowance(self.threads, self.precision)

    @property
    def feature_paths(self) -> FeaturePaths:
        folders = {
            "pssm": self.import_pssm,
            "embedding": self.import_embedding,
            "contacts": self.import_contacts,
        }
        imports = {kind: folder for kind, folder in folders.items() if folder}
        return FeaturePaths(tuple(self.language_model), self.database, imports)

    @property
    def inputs(self) -> list[Path]:
        """Every path that it names. No output may be one of them."""
        values = (value if isinstance(value, list) else [value] for _, value in self)
        return [path for value in values for path in value if isinstance(path, Path)]


class Request(_Options):
    model: Path = SHIPPED_MODEL
    genes: Path | None = None
    region: Annotated[list[str | Path], ONE_OR_MORE] = []  # each a region, or a file of them
    gwas: Path | None = None
    p_value: float | None = Field(None, gt=0, le=1)
    window: str | None = Field(None, coerce_numbers_to_str=True)
    variants: Path | None = None
    expression: Path | None = None
    samples: Path | None = None
    partners: NonNegativeInt = 0  # for each of the best genes
    for_page: bool = False  # which also needs explanations and the reference genes' names

    @model_validator(mode="after")
    def _check_companions(self) -> Self:
        if self.p_value and not self.gwas:
            raise UserError("--p-value is the threshold for the markers of --gwas. Give that too.")
        if self.samples and not self.expression:
            raise UserError("--samples names the columns of --expression. Give that too.")
        return self

    @property
    def inputs(self) -> list[Path]:
        return [*super().inputs, *map(Path, self.region)]


class PairRequest(_Options):
    model: Path = SHIPPED_PAIR_MODEL
    pairs: Path | None = None
    shortlist: Path | None = None
    candidates: PositiveInt | None = None  # how many of the shortlist's best, in place of its calls
    top: PositiveInt = 20
