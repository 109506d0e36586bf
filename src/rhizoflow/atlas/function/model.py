"""A fitted score for function. Scoring needs numpy alone.

A reference gene has a stored score, from all that the atlas knew of it. Any other protein is
scored by a small network, from its family, its nearest genes and its composition.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rhizoflow.atlas.evidence import EvidenceConstants
from rhizoflow.atlas.function.features import (
    KNOWN,
    MISSING,
    OWN_WIDTH,
    Scale,
    Topic,
    matrix_of,
    nearest_labels,
    own_columns,
    protein_columns,
)
from rhizoflow.atlas.function.scoring import OF_ONE_SPECIES, Network, Scorer, over_views
from rhizoflow.atlas.result import FunctionInputs
from rhizoflow.homology.index import Relatives
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import part, taken_rows, unpack_bytes, unpack_names, unpack_record

GAIN_STEP = 0.02  # stored gains are bytes of this unit
_BATCH = 4096  # genes, whose hidden layer then stays in the processor's cache
_DIGITS = 6


@dataclass(frozen=True)
class FunctionConstants:
    studied_weight: float
    users_share: float = (
        0.5  # of a reference gene's own expression; the atlas's tables have the rest
    )


class FunctionModel:
    def __init__(self, arrays: Mapping[str, np.ndarray], species: Iterable[str]) -> None:
        """`species` are those whose genes a protein can be the same as."""
        self.arrays = arrays
        self.genes = {name: part(f"genes/{name}", arrays) for name in species}
        self.labels = {view: self.genes[view]["labels"] for view in unpack_names(arrays["views"])}
        self._constants = unpack_record(arrays["constants"], FunctionConstants)
        self._scale = Scale(**part("scale", arrays))
        network = Network(
            *(arrays[f"network/{name}"].astype(float) for name in ("hidden", "output"))
        )
        weight = self._constants.studied_weight
        self._scorer = Scorer(network, arrays["topics"], arrays["typical"], weight)

    def describe(
        self,
        relatives: Relatives,
        composition: np.ndarray,
        traits: Mapping[str, np.ndarray],
        constants: EvidenceConstants,
    ) -> np.ndarray:
        """Proteins by views by codes, of the features that are not simply its family's."""
        protein = matrix_of(protein_columns(relatives, composition, traits, constants))
        views = []
        for view in self.labels:
            others = {name: labels for name, labels in self.labels.items() if name != view}
            views.append(np.hstack([protein, nearest_labels(relatives, others, constants)]))
        features = np.stack(views, axis=1, dtype=np.float32)
        # A row of codes has the family's features, then these, and then the gene's own expression.
        return self._scale.codes(features, slice(-features.shape[2] - OWN_WIDTH, -OWN_WIDTH))

    def is_known(self, inputs: FunctionInputs) -> np.ndarray:
        known = np.zeros(len(inputs.family), bool)
        for name, labels in self.labels.items():
            rows = inputs.same_species == name
            known[rows] = labels[inputs.same_gene[rows]] == KNOWN
        return known

    def percentiles(self, inputs: FunctionInputs, own_traits: np.ndarray) -> np.ndarray:
        """The share of a genome's genes that score lower. `own_traits` is NaN where unmeasured."""
        score, _ = self.explained(inputs, own_traits, OF_ONE_SPECIES)
        percentile = _percentile(score, self.arrays["quantiles"])
        for name, stored in self.genes.items():
            rows = inputs.same_species == name
            percentile[rows] = _percentile(score[rows], stored["quantiles"])
        return percentile.round(_DIGITS)

    def explained(
        self, inputs: FunctionInputs, own_traits: np.ndarray, topics: Iterable[Topic] = Topic
    ) -> tuple[np.ndarray, np.ndarray]:
        """Raw scores, and genes by topics: what each adds to the score."""
        count = len(own_traits)
        score, gains = np.zeros(count), np.zeros((count, len(Topic)))
        is_new = inputs.same_species == ""
        score[is_new], gains[is_new] = self.as_new_species(inputs, own_traits, is_new, topics)
        for name, stored in self.genes.items():
            if (rows := inputs.same_species == name).any():
                score[rows] = stored["score"][inputs.same_gene[rows]]
                gains[rows] = GAIN_STEP * self._stored_gains[name][inputs.same_gene[rows]]

        own, rows = Topic.OWN_EXPRESSION, ~is_new & ~np.isnan(own_traits[:, -1])
        _, by_users_table = self.as_new_species(inputs, own_traits, rows, [own])
        change = self._constants.users_share * (by_users_table[:, own] - gains[rows, own])
        score[rows] += change
        gains[rows, own] += change
        return score, gains

    def as_new_species(
        self,
        inputs: FunctionInputs,
        own_traits: np.ndarray,
        chosen: np.ndarray,
        topics: Iterable[Topic],
    ) -> tuple[np.ndarray, np.ndarray]:
        """Of the `chosen` rows."""
        rows = np.flatnonzero(chosen)
        score, gains = np.zeros(len(rows)), np.zeros((len(rows), len(Topic)))
        for start in range(0, len(rows), _BATCH):
            batch = slice(start, start + _BATCH)
            proteins = taken_rows(inputs, rows[batch])
            own = matrix_of(own_columns(own_traits[rows[batch]]))
            own = self._scale.codes(own, slice(-OWN_WIDTH, None))
            views = []
            for number, view in enumerate(self.labels):
                of_family = picked(self._families[view], proteins.family, MISSING)
                codes = np.hstack([of_family, proteins.codes[:, number], own])
                go = picked(self.arrays[f"views/{view}/go_score"], proteins.family, 0)
                views.append(self._scorer.explained(codes, go, topics))
            score[batch], gains[batch] = over_views(views)
        return score, gains

    @cached_property
    def _families(self) -> dict[str, np.ndarray]:
        return {view: unpack_bytes(self.arrays[f"views/{view}/families"]) for view in self.labels}

    @cached_property
    def _stored_gains(self) -> dict[str, np.ndarray]:
        return {name: unpack_bytes(stored["gains"]) for name, stored in self.genes.items()}


def _percentile(score: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    return np.asarray(np.interp(score, quantiles, np.linspace(0, 1, len(quantiles))))
