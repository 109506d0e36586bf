"""What the pipeline asks of a model, whatever its kind."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Isoform
from rhizoflow.locations import OUT_OF_DATE
from rhizoflow.prediction.result import Explanation, GeneScore, ModelFacts, SequenceScore

if TYPE_CHECKING:  # slow to import
    from rhizoflow.expression.table import Expression


log = logging.getLogger(__name__)


class SequenceScores(NamedTuple):
    by_key: dict[str, SequenceScore]
    relatives: AtlasScores | None = None


class Predictor(ABC):
    facts: ModelFacts

    def problem_with(self, protein: Isoform) -> str:
        """Why this model cannot score a usable protein, or the empty string."""
        return ""

    @abstractmethod
    def score_sequences(self, proteins: Sequence[Isoform], explained: int = 0) -> SequenceScores:
        """Of distinct sequences. `explain` will then be asked about the `explained` best."""

    def score_genes(
        self, proteins: Sequence[Isoform], scores: SequenceScores, expression: "Expression | None"
    ) -> dict[str, GeneScore]:
        """By gene, from the protein that stands for each. Empty if the model has no such score."""
        return {}

    def explain(self, proteins: Sequence[Isoform]) -> dict[str, Explanation]:
        """By key, if the model reads residue by residue."""
        return {}


def warn_if_out_of_date(model: Path) -> None:
    """The workflow marks a result while it is stale, and at last moves it to results/outdated."""
    was_moved = "/results/outdated/" in model.resolve().as_posix()
    if was_moved or (model / f"model.json{OUT_OF_DATE}").exists():
        log.warning(
            f"{model} is out of date: the project's data or settings have changed since it was "
            "trained. `rhizoflow run` trains the present model."
        )
