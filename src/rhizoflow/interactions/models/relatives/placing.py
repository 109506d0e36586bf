"""Placing a protein among the training proteins, without a language model.

Its vector is borrowed from its relatives and refined by its dipeptides. It stands for a mixture
of training proteins: half its relatives, and half those with the nearest vectors.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rhizoflow.features.composition import LEADER, class_counts
from rhizoflow.features.descriptors import unit_rows
from rhizoflow.homology.kmers import chunks
from rhizoflow.homology.postings import Postings
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.signatures import count_votes
from rhizoflow.io.sequences import AMINO_ACIDS
from rhizoflow.io.store.arrays import Arrays, part
from rhizoflow.parallel import map_in_threads

_CLASSES = ("LMIV", "FYW", "C", "A", "ST", "G", "P", "ED", "QN", "KR", "H")
_GAPS = (2, 3, 4, 7)  # the periods of strands and helices
_LOG_LENGTHS = np.arange(4, 8, 0.5)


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
        # Model folders store the dipeptides' regression under the name `texture`.
        self._dipeptide_weights = arrays["texture_weights"].astype(np.float32)

    def place(self, sequences: Sequence[str], threads: int = 1) -> Placed:
        runs = (sequences[chunk] for chunk in chunks(sequences))
        parts = list(map_in_threads(self._place_run, runs, threads))
        return Placed(
            sparse.vstack([placed.relatives for placed in parts], format="csr"),
            sparse.vstack([placed.mixture for placed in parts], format="csr"),
        )

    def _place_run(self, sequences: Sequence[str]) -> Placed:
        votes = count_votes(self._signatures, sequences, self._constants)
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
        lenders = _scale_rows(self._beyond_chance(votes).power(2), self._constants.borrowing_prior)
        return unit_rows(lenders @ self.vectors + from_dipeptides)

    def _by_votes(self, vectors: np.ndarray, votes: sparse.csr_array) -> sparse.csr_array:
        """Votes count for less where the vectors disagree, as they do after a chance match."""
        entries = votes.tocoo()
        cosines = np.einsum("ij,ij->i", vectors[entries.row], self.vectors[entries.col])
        trusted = votes.copy()
        trusted.data *= np.exp(cosines - 1)
        return _scale_rows(self._beyond_chance(trusted), self._constants.vote_prior)

    def _beyond_chance(self, votes: sparse.csr_array) -> sparse.csr_array:
        return (votes - self._constants.chance_votes * votes.sign()).maximum(0)

    def _by_vector(self, vectors: np.ndarray) -> sparse.csr_array:
        cosines = vectors @ self.vectors.T
        first_left_out = max(cosines.shape[1] - int(self._constants.neighbours) - 1, 0)
        limits = np.partition(cosines, first_left_out, axis=1)[:, first_left_out]
        row, column = np.divmod(np.flatnonzero(cosines > limits[:, None]), cosines.shape[1])
        # Weights fall to 0 at the limit, so rounding cannot move a score by swapping neighbours.
        sharpness = self._constants.sharpness
        weights = np.exp(sharpness * cosines[row, column]) - np.exp(sharpness * limits[row])
        return _scale_rows(sparse.csr_array((weights, (row, column)), shape=cosines.shape), 1e-9)


def dipeptides(sequences: Sequence[str]) -> np.ndarray:
    """For each protein, the shares of its residues and of nearby pairs of them, and its length."""
    shares = [
        _shares(sequences, AMINO_ACIDS),
        _shares([sequence[:LEADER] for sequence in sequences], AMINO_ACIDS),
        _shares([sequence[-LEADER:] for sequence in sequences], AMINO_ACIDS),
        _shares(sequences, AMINO_ACIDS, gap=1),
        *(_shares(sequences, _CLASSES, gap) for gap in _GAPS),
    ]
    log_lengths = np.log1p([len(sequence) for sequence in sequences])
    near_length = np.exp(-2 * (log_lengths[:, None] - _LOG_LENGTHS) ** 2)
    return np.hstack([np.sqrt(np.hstack(shares)), near_length], dtype=np.float32)


def _shares(sequences: Sequence[str], classes: Sequence[str], gap: int = 0) -> np.ndarray:
    lengths = np.array([len(sequence) for sequence in sequences], dtype=np.intp)
    counts = class_counts(sequences, classes, gap)
    return np.asarray(counts / np.maximum(lengths, 1)[:, None], dtype=np.float32)


def _scale_rows(weights: sparse.csr_array, prior: float) -> sparse.csr_array:
    """Each row over its sum plus `prior`."""
    return sparse.csr_array(weights.multiply(1 / (weights.sum(axis=1) + prior)[:, None]))
