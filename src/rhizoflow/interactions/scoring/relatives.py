"""Scoring with a `pair-relatives` model, which needs only the sequences."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.genes.gene import Isoform
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.models.folder import ExportedModel, TrainingPairs


class RelativesPanel(PlacedProteins):
    def __init__(
        self, exported: ExportedModel[TrainingPairs], proteins: Sequence[Isoform], threads: int
    ) -> None:
        (fitted,) = exported.members
        with threadpool_limits(1):  # the threads take whole runs of proteins
            super().__init__(Network(fitted), [protein.sequence for protein in proteins], threads)
        id_of = {row: exported.training[row].id for row in fitted["training_rows"].tolist()}
        by_votes = fitted["training_rows"][self.placed.nearest]
        # Close paralogues can tie in k-mers, and a training protein is its own nearest relative.
        self._nearest = [
            id_of.get(exported.training_row(protein.key), id_of[row])
            for protein, row in zip(proteins, by_votes, strict=True)
        ]

    def evidence(self, pairs: np.ndarray) -> list[Evidence]:
        counts = self.known_interactions(pairs).tolist()
        return [
            Evidence(self._nearest[first], self._nearest[second], count)
            for (first, second), count in zip(pairs.tolist(), counts, strict=True)
        ]
