"""Scoring with a `pair-relatives` model, which needs only the sequences."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.genes.gene import Isoform
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.scoring.result import Evidence, Match
from rhizoflow.models.folder import ExportedModel, TrainingPairs

# docs/pair-model-card.md gives the identity that goes with these.
_CLOSE_VOTES, _MODERATE_VOTES = 50, 8


class RelativesPanel(PlacedProteins):
    def __init__(
        self, exported: ExportedModel[TrainingPairs], proteins: Sequence[Isoform], threads: int
    ) -> None:
        (fitted,) = exported.members
        with threadpool_limits(1):  # the threads take whole runs of proteins
            super().__init__(Network(fitted), [protein.sequence for protein in proteins], threads)
        self._exported, self._proteins = exported, proteins
        self._training_rows = fitted["training_rows"].tolist()
        self._rows_in_network: set[int] = set(self._training_rows)

    def evidence(self, pairs: np.ndarray) -> list[Evidence]:
        nearest = {position: self._nearest(position) for position in np.unique(pairs).tolist()}
        found = []
        for ends, count in zip(
            pairs.tolist(), self.known_interactions(pairs).tolist(), strict=True
        ):
            (source, source_match), (target, target_match) = (nearest[end] for end in ends)
            found.append(Evidence(source, target, count, source_match, target_match))
        return found

    def _nearest(self, position: int) -> tuple[str, Match]:
        training, placed = self._exported.training, self.placed
        shared = int(placed.shared_kmers[position])
        # Close paralogues can tie in k-mers, and a training protein is its own nearest relative.
        own_row = self._exported.training_row(self._proteins[position].key)
        if own_row in self._rows_in_network:
            return training[own_row].id, Match("same sequence", shared)
        name = training[self._training_rows[placed.nearest[position]]].id
        if placed.best_votes[position] >= _CLOSE_VOTES:
            return name, Match("close", shared)
        is_moderate = placed.best_votes[position] >= _MODERATE_VOTES
        return name, Match("moderate" if is_moderate else "weak", shared)
