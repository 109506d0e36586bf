"""What the pipeline asks of a model, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Isoform
from rhizoflow.prediction.result import Annotation, Explanation, ModelFacts


class Annotations(NamedTuple):
    by_key: dict[str, Annotation]
    relatives: AtlasScores | None = None


class Annotator(ABC):
    facts: ModelFacts

    def problem_with(self, protein: Isoform) -> str:
        """Why this model cannot score a usable protein, or the empty string."""
        return ""

    @abstractmethod
    def annotate(self, proteins: Sequence[Isoform], explained: int = 0) -> Annotations:
        """Of distinct sequences. `explain` will then be asked about the `explained` best."""

    def explain(self, proteins: Sequence[Isoform]) -> dict[str, Explanation]:
        """By key, if the model reads residue by residue."""
        return {}
