"""Placing a protein among the training proteins, without a language model.

Its vector is borrowed from its relatives and refined by its dipeptides. It stands for a mixture
of training proteins: half its relatives, and half those with the nearest vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import chunks
from rhizoflow.homology.postings import Postings
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.dipeptides import dipeptides
from rhizoflow.interactions.models.relatives.signatures import count_votes
from rhizoflow.io.store.arrays import Arrays, part
from rhizoflow.parallel import map_in_threads

_CHANCE_VOTES = 0.5


@dataclass(frozen=True)
class Placed:
    """A row for each protein. That of a protein without a relative is empty."""

    relatives: sparse.csr_array  # by training proteins: the votes that are beyond chance
    mixture: sparse.csr_array  # by training proteins: weights with a sum of up to 1

    @property
    def has_relative(self) -> np.ndarray:
        return np.asarray(np.diff(self.relatives.indptr) > 0)

    @property
    def nearest(self) -> np.ndarray:
        """The training protein with the most votes."""
        return np.asarray(self.relatives.argmax(axis=1))

    @property
    def best_votes(self) -> np.ndarray:
        return np.asarray(self.relatives.max(axis=1).toarray())


class Placer:
    def __init__(self, arrays: Arrays, constants: Constants) -> None:
        self._arrays, self._constants = arrays, constants
        self._signatures = Postings(part("signatures", arrays))
        self.vectors = unit_rows(arrays["vectors"])
        self._dipeptide_weights = arrays["texture_weights"].astype(np.float32)

    def place(self, sequences: Sequence[str], threads: int = 1) -> Placed:
        runs = (sequences[chunk] for chunk in chunks(sequences))
        parts = list(map_in_threads(self._place_run, runs, threads))
        return Placed(
            sparse.vstack([placed.relatives for placed in parts], format="csr"),
            sparse.vstack([placed.mixture for placed in parts], format="csr"),
        )

    def _place_run(self, sequences: Sequence[str]) -> Placed:
        votes = count_votes(self._signatures, sequences)
        relatives = sparse.csr_array(votes.multiply(votes >= self._constants.relative_votes))
        rows = np.flatnonzero(np.diff(relatives.indptr))
        votes = votes[rows]
        vectors = self._estimate_vectors([sequences[row] for row in rows.tolist()], votes)
        mixture = (self._by_vector(vectors) + self._by_votes(vectors, votes)) / 2
        # It puts each of those rows back in its place.
        restore = sparse.eye_array(len(sequences), dtype=np.float32, format="csr")[:, rows]
        return Placed(relatives, restore @ mixture)

    def _estimate_vectors(self, sequences: Sequence[str], votes: sparse.csr_array) -> np.ndarray:
        scaled = dipeptides(sequences) - self._arrays["texture_centre"]
        from_dipeptides = scaled / self._arrays["texture_spread"] @ self._dipeptide_weights
        lenders = _as_shares(votes, votes.data, 2, self._constants.borrowing_prior)
        return unit_rows(lenders @ self.vectors + from_dipeptides)

    def _by_votes(self, vectors: np.ndarray, votes: sparse.csr_array) -> sparse.csr_array:
        """Votes count for less where the vectors disagree, as they do after a chance match."""
        entries = votes.tocoo()
        cosines = np.einsum("ij,ij->i", vectors[entries.row], self.vectors[entries.col])
        trusted = votes.data * np.exp(cosines - 1)
        return _as_shares(votes, trusted, 1, self._constants.vote_prior)

    def _by_vector(self, vectors: np.ndarray) -> sparse.csr_array:
        cosines = vectors @ self.vectors.T
        first_left_out = max(cosines.shape[1] - int(self._constants.neighbours) - 1, 0)
        limits = np.partition(cosines, first_left_out, axis=1)[:, first_left_out]
        row, column = np.divmod(np.flatnonzero(cosines > limits[:, None]), cosines.shape[1])
        # Weights fall to 0 at the limit, so rounding cannot move a score by swapping neighbours.
        sharpness = self._constants.sharpness
        weights = np.exp(sharpness * cosines[row, column]) - np.exp(sharpness * limits[row])
        return _scale_rows(sparse.csr_array((weights, (row, column)), shape=cosines.shape), 1e-9)


def unit_rows(values: np.ndarray) -> np.ndarray:
    rows = values.astype(np.float32)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


def _as_shares(
    layout: sparse.csr_array, votes: np.ndarray, power: float, prior: float
) -> sparse.csr_array:
    weights = np.maximum(votes - _CHANCE_VOTES, 0) ** power
    matrix = sparse.csr_array((weights, layout.indices, layout.indptr), shape=layout.shape)
    return _scale_rows(matrix, prior)


def _scale_rows(weights: sparse.csr_array, prior: float) -> sparse.csr_array:
    """Each row over its sum plus `prior`."""
    return sparse.csr_array(weights.multiply(1 / (weights.sum(axis=1) + prior)[:, None]))
