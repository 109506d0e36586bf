"""Which model is trained, how it is judged, and how it is exported."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue, PositiveInt, field_serializer

from rhizoflow.config.features import EmbeddingConfig
from rhizoflow.config.fields import AS_WRITTEN, PositiveNumber, Section, without_repeats

ResidueFeature = Literal["blosum62", "pssm", "embedding"]
Neighbours = Annotated[int, Field(ge=1, le=48)]


class ProtocolConfig(Section):
    resamples: int = Field(50, ge=1, le=1000)
    """Training sets, each with its own draw of negatives and its own folds."""
    folds: int = Field(5, ge=2, le=20)
    """Cross-validation folds in each resample."""
    negatives_per_positive: float = Field(1, ge=1)
    """Negatives for each positive in a resample. The exportable models weight both classes
    equally."""
    validation_fraction: float = Field(0.15, gt=0, le=0.5)
    """Share of a network's training data that is set aside to choose the epoch."""


class ModelConfig(Section):
    name: Literal["hypergraph-root", "pooled-linear", "pooled-kernel", "ensemble"] = (
        "hypergraph-root"
    )
    """The model that is audited and exported. `ensemble` averages `hypergraph-root` and
    `pooled-kernel`."""
    features: Annotated[
        list[ResidueFeature], Field(min_length=1), AfterValidator(without_repeats)
    ] = ["blosum62", "pssm", "embedding"]
    """The inputs. Without `pssm`, neither BLAST+ nor a database is needed."""
    graph: Literal["hypergraph", "authors-hypergraph", "gcn", "none"] = "hypergraph"
    """What the convolutions run on. `hypergraph` follows the paper's text and
    `authors-hypergraph` their code."""
    neighbours: Neighbours = 10
    """K, the neighbours in a hyperedge."""
    layers: list[PositiveInt] = [256, 64]
    """Output size of each convolution."""
    attention: PositiveInt = 64
    """k and r, the attention's hidden size and its number of heads."""
    hidden: PositiveInt = 1024
    """m, the size of the first linear layer."""
    regularisation: PositiveNumber = 1
    """Strength of the pooled models' penalty."""


class TrainingConfig(Section):
    learning_rate: PositiveNumber = 0.0003
    """Adam's rate."""
    weight_decay: Annotated[float, Field(ge=0), AS_WRITTEN] = 0.0001
    """Adam's weight decay."""
    batch_size: PositiveInt = 32
    """Proteins a step."""
    max_epochs: PositiveInt = 40
    """Most epochs of a fit."""
    patience: PositiveInt = 3
    """Epochs without a better validation loss after which a fit stops."""


class ComparedProtocol(Section):
    resamples: PositiveInt | None = None
    negatives_per_positive: float | None = Field(None, ge=1)


class ComparedModel(Section):
    """Only the keys that it gives differ from the project's."""

    label: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 .+-]*$")
    model: ModelConfig = ModelConfig()
    embedding: EmbeddingConfig = EmbeddingConfig()
    protocol: ComparedProtocol = ComparedProtocol()

    @field_serializer("model", "embedding", "protocol")
    def _given_keys(self, section: Section) -> dict[str, JsonValue]:
        return section.given_keys()


class AuditConfig(Section):
    resamples: PositiveInt = 1
    """Resamples that the controls run on."""


class ExportConfig(Section):
    members: PositiveInt = 5
    """Most resamples whose fits the exported model averages."""
    include_test: bool = False
    """Train the exported model again on all labelled proteins, the test split included."""
    prevalence: float | None = Field(None, gt=0, lt=1)
    """Share of positives that probabilities are calibrated to. Without it, their share among the
    genes or records given."""
