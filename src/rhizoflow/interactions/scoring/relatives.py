"""Scoring with a `pair-relatives` model, which needs only the sequences."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.genes.gene import Isoform
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.interactions.scoring.scorer import PairScorer, Panel
from rhizoflow.models.folder import ExportedModel, TrainingPairs


class RelativesScorer(PairScorer):
    def __init__(self, exported: ExportedModel[TrainingPairs], threads: int) -> None:
        super().__init__(exported, threads)
        self._network = Network(self.fitted)
        self._ids = [exported.training[row].id for row in self.fitted["training_rows"]]
        self._place_of = {row: place for place, row in enumerate(self.fitted["training_rows"])}

    def _learnt(self) -> np.ndarray:
        """The negatives only calibrated it."""
        pairs = super()._learnt()
        return np.asarray(pairs[pairs[:, 2] == 1])

    def panel(self, proteins: Sequence[Isoform]) -> Panel:
        with threadpool_limits(1):  # the threads take whole runs of proteins
            located = self._network.place([protein.sequence for protein in proteins], self.threads)
        # Close paralogues can tie in words, and a training protein is its own nearest relative.
        nearest = [
            self._ids[self._place_of.get(self.exported.training_row(protein.key), by_votes)]
            for protein, by_votes in zip(proteins, located.placed.nearest, strict=True)
        ]
        return _RelativesPanel(located, nearest)


class _RelativesPanel(Panel):
    def __init__(self, proteins: PlacedProteins, nearest: Sequence[str]) -> None:
        self._proteins, self._nearest = proteins, nearest
        self.can_score = proteins.placed.has_relative

    def of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        return self._proteins.of_pairs(pairs)

    def against_all(self, sources: np.ndarray) -> np.ndarray:
        return self._proteins.against_all(sources)

    def evidence(self, pairs: np.ndarray) -> list[Evidence]:
        counts = self._proteins.known_interactions(pairs).tolist()
        return [
            Evidence(self._nearest[first], self._nearest[second], count)
            for (first, second), count in zip(pairs.tolist(), counts, strict=True)
        ]
