"""An exported pair model at work. Each protein is described once, however many pairs it is in."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.interactions.scoring.relatives import RelativesPanel
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.io.store.shelves import Store
from rhizoflow.models.folder import load_pair_model

log = logging.getLogger(__name__)

NO_RELATIVE = "no relative among the model's training proteins"


class Familiarity(NamedTuple):
    note: str
    seen_in_training: int  # how many of the two sequences


class Panel(Protocol):
    """Some proteins, ready to be scored against each other. They are named by their positions."""

    can_score: np.ndarray  # for each protein; false where it has no relative

    def of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """The raw log-odds of each row of two positions."""

    def against_all(self, sources: np.ndarray) -> np.ndarray:
        """Raw log-odds: a row for each of these positions, and a column for every protein."""

    def evidence(self, pairs: np.ndarray) -> Sequence[Evidence | None]:
        """What each pair's score rests on, if the model can say."""


class PairScorer:
    def __init__(
        self, folder: Path, store: Store, feature_paths: FeaturePaths, allowance: Allowance
    ) -> None:
        self.exported, self.threads = load_pair_model(folder), allowance.threads
        if (verdict := self.exported.verdict) and verdict.tone != "good":
            log.warning(str(verdict))
        self._store, self._feature_paths, self._allowance = store, feature_paths, allowance
        self._by_relatives = self.exported.spec.registration.scores_from_sequence
        self._label_by_rows = {
            frozenset((first, second)): label
            for first, second, label in self.exported.overview.pairs.tolist()
            if label or not self._by_relatives  # whose negatives only calibrated it
        }

    def panel(self, proteins: Sequence[Isoform]) -> Panel:
        if self._by_relatives:
            return RelativesPanel(self.exported, proteins, self.threads)
        from rhizoflow.interactions.scoring.kernel import KernelPanel  # it imports torch

        return KernelPanel(
            self.exported, proteins, self._store, self._feature_paths, self._allowance
        )

    def familiarity(self, first: Isoform, second: Isoform) -> Familiarity:
        rows = [self.exported.training_row(protein.key) for protein in (first, second)]
        remarks = ["self pair"] if first.key == second.key else []
        label = self._label_by_rows.get(frozenset(rows))
        if label is not None:
            remarks.append(f"in the training set as a {'positive' if label else 'negative'}")
        return Familiarity("; ".join(remarks), sum(row is not None for row in rows))
