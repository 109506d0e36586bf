"""An exported pair model at work. Each protein is described once, however many pairs it is in."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.io.store.shelves import Store
from rhizoflow.models.folder import ExportedModel, TrainingPairs, load_pair_model

NO_RELATIVE = "no relative among the model's training proteins"


class Familiarity(NamedTuple):
    note: str
    seen_in_training: int  # how many of the two sequences


class Panel(ABC):
    """Some proteins, ready to be scored against each other. They are named by their positions."""

    can_score: np.ndarray  # for each protein; false where it has no relative

    @abstractmethod
    def of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """The raw log-odds of each row of two positions."""

    @abstractmethod
    def against_all(self, sources: np.ndarray) -> np.ndarray:
        """Raw log-odds: a row for each of these positions, and a column for every protein."""

    def evidence(self, pairs: np.ndarray) -> Sequence[Evidence | None]:
        return [None] * len(pairs)


class PairScorer(ABC):
    def __init__(self, exported: ExportedModel[TrainingPairs], threads: int) -> None:
        self.exported, self.threads = exported, threads
        (self.fitted,) = exported.members
        self._label_by_rows = {
            frozenset((first, second)): label for first, second, label in self._learnt().tolist()
        }

    def _learnt(self) -> np.ndarray:
        return self.exported.overview.pairs

    @abstractmethod
    def panel(self, proteins: Sequence[Isoform]) -> Panel: ...

    def familiarity(self, first: Isoform, second: Isoform) -> Familiarity:
        rows = [self.exported.training_row(protein.key) for protein in (first, second)]
        remarks = ["self pair"] if first.key == second.key else []
        label = self._label_by_rows.get(frozenset(rows))
        if label is not None:
            remarks.append(f"in the training set as a {'positive' if label else 'negative'}")
        return Familiarity("; ".join(remarks), sum(row is not None for row in rows))


def open_pair_scorer(
    folder: Path, store: Store, feature_paths: FeaturePaths, allowance: Allowance
) -> PairScorer:
    exported = load_pair_model(folder)
    if exported.spec.registration.scores_from_sequence:
        from rhizoflow.interactions.scoring.relatives import RelativesScorer

        return RelativesScorer(exported, allowance.threads)
    from rhizoflow.interactions.scoring.kernel import KernelScorer  # it imports torch

    return KernelScorer(exported, store, feature_paths, allowance)
