"""Scoring placed proteins by the walks that join them in the network of known interactions.

Walks of three steps find the interactions that a network lacks (Kovács et al. 2019). A step may
stay put, so they include interologs (one step) and shared partners (two). Each step is divided by
the roots of both its ends' degrees, so that hubs count for little.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rhizoflow.features.descriptors import unit_rows
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.placing import Placer
from rhizoflow.io.store.arrays import Arrays, part

_WALKERS_AT_ONCE = 250
_PAIRS_AT_ONCE = 20_000


class Network:
    """A fitted model."""

    def __init__(self, arrays: Arrays) -> None:
        self.constants = Constants.from_arrays(part("constants", arrays))
        self.placer = Placer(arrays, self.constants)
        first, second = arrays["links"].astype(np.int32).T
        size = len(arrays["vectors"])
        one_way = sparse.csr_array((np.ones(len(first), np.float32), (first, second)), (size, size))
        self.links = sparse.csr_array(one_way + one_way.T)
        moves = self.links + self.constants.pause * sparse.eye_array(size, dtype=np.float32)
        root_degrees = np.sqrt(moves.sum(axis=1))
        scale = sparse.diags_array(1 / root_degrees)
        self.step = sparse.csr_array(scale @ moves @ scale)
        self.popularity = root_degrees / root_degrees.mean()
        self.partner_vectors = self.step @ self.placer.vectors
        # What a long walk between two typical proteins comes to.
        self.chance = float(root_degrees.mean() ** 2 / moves.sum())


class PlacedProteins:
    """Proteins are named by their positions. A score means nothing unless both have a relative."""

    def __init__(self, network: Network, sequences: Sequence[str], threads: int = 1) -> None:
        placed = network.placer.place(sequences, threads)
        self._network, self._constants, self.placed = network, network.constants, placed
        self._usual_partners = unit_rows(placed.mixture @ network.partner_vectors)
        self._offsets = self._own_terms()
        self.can_score = placed.has_relative

    def against_all(self, sources: np.ndarray) -> np.ndarray:
        """Log-odds: a row for each source, and a column for each protein."""
        walks = (self.placed.mixture @ self._walk_from(sources)).T
        likeness = self._usual_partners[sources] @ self._usual_partners.T
        offsets = self._offsets[sources, None] + self._offsets
        return np.asarray(self._joint_terms(walks, likeness) + offsets)

    def of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        """The log-odds of each row of two positions."""
        first, second = np.sort(pairs).T  # so that either order is rounded alike
        scores = (self._offsets[first] + self._offsets[second]).astype(np.float64)
        walkers, walker_of = np.unique(first, return_inverse=True)
        for start in range(0, len(walkers), _WALKERS_AT_ONCE):
            reached = self._walk_from(walkers[start : start + _WALKERS_AT_ONCE])
            theirs = np.flatnonzero((walker_of >= start) & (walker_of < start + _WALKERS_AT_ONCE))
            for run in _runs(theirs):
                ends = self.placed.mixture[second[run]].tocoo()
                arrivals = ends.data * reached[ends.col, walker_of[run][ends.row] - start]
                walks = np.bincount(ends.row, arrivals, minlength=len(run))
                partners = self._usual_partners[first[run]], self._usual_partners[second[run]]
                scores[run] += self._joint_terms(walks, np.einsum("ij,ij->i", *partners))
        return np.asarray(scores)

    def known_interactions(self, pairs: np.ndarray) -> np.ndarray:
        """For each pair, how many join a relative of one protein to a relative of the other."""
        counts, links = [], self._network.links
        for run in _runs(pairs):
            first, second = (self.placed.relatives[end].sign() for end in run.T)
            of_both = first.multiply(second)
            counted_twice = (of_both @ links).multiply(of_both).sum(axis=1) / 2
            counts.append((first @ links).multiply(second).sum(axis=1) - counted_twice)
        return np.concatenate(counts).astype(int)

    def _walk_from(self, sources: np.ndarray) -> np.ndarray:
        """Training proteins by sources: the weight of the walks that end there."""
        step = self._network.step
        start = self.placed.mixture[sources].T.toarray(order="C")
        return np.asarray(step @ (step @ (step @ start)))

    def _joint_terms(self, walks: np.ndarray, likeness: np.ndarray) -> np.ndarray:
        constants = self._constants
        surprise = np.log1p(walks / (constants.walk_prior * self._network.chance))
        return np.asarray(constants.walks * surprise + constants.partners_alike * likeness)

    def _own_terms(self) -> np.ndarray:
        """What each protein adds to the log-odds of all its pairs."""
        constants, votes = self._constants, self.placed.best_votes
        popularity = np.maximum(self.placed.mixture @ self._network.popularity, 1e-3)
        confidence = votes / (votes + constants.half_confident_votes)
        terms = constants.popularity * np.log(popularity) + constants.confidence * confidence
        return np.asarray(terms + constants.intercept / 2)


def _runs(rows: np.ndarray) -> list[np.ndarray]:
    return np.array_split(rows, len(rows) // _PAIRS_AT_ONCE + 1)
