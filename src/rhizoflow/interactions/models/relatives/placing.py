"""Placing a protein among the training proteins, without a language model.

Its vector is borrowed from its relatives and refined by its dipeptides. It stands for a mixture
of training proteins: half its relatives, and half those with the nearest vectors.

Its matches are first tested against chance. A match is strong if it has many votes, if the
protein's dipeptides point to the same vector, and if proteins of that length and composition would
share few k-mers anyway. A fit shuffles its own proteins to learn what strength chance reaches.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rhizoflow.features.composition import LEADER, class_counts
from rhizoflow.features.descriptors import unit_rows
from rhizoflow.homology.kmers import chunks
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.signatures import Matches, Signatures
from rhizoflow.io.sequences import AMINO_ACIDS
from rhizoflow.io.store.arrays import Arrays, part
from rhizoflow.parallel import map_in_threads

FALSE_MATCH_RATE = 0.01  # the share of shuffled proteins that may find a relative
_SHUFFLES_A_PROTEIN = 3
_CLASSES = ("LMIV", "FYW", "C", "A", "ST", "G", "P", "ED", "QN", "KR", "H")
_GAPS = (2, 3, 4, 7)  # the periods of strands and helices
_LOG_LENGTHS = np.arange(4, 8, 0.5)
_QUERIES_AT_ONCE = 256  # their cosines with all training proteins stay in the cache
_GROUP_SIZE = 12  # it only affects the time


@dataclass(frozen=True)
class Placed:
    """A row for each protein. That of a protein without a relative is empty."""

    relatives: sparse.csr_array  # by training proteins: the votes that are beyond chance
    mixture: sparse.csr_array  # by training proteins: weights with a sum of up to 1
    nearest: np.ndarray  # the training protein with the most votes
    shared_kmers: np.ndarray  # with that one

    @property
    def has_relative(self) -> np.ndarray:
        return np.asarray(np.diff(self.relatives.indptr) > 0)

    @cached_property
    def best_votes(self) -> np.ndarray:
        return np.asarray(self.relatives.max(axis=1).toarray())


class _Candidates(NamedTuple):
    """The proteins that have enough votes for a relative, and so go on to the test."""

    matches: Matches  # of all the proteins
    rows: np.ndarray
    from_dipeptides: np.ndarray  # an estimate of each one's vector
    strengths: np.ndarray  # of each one's strongest match


class Placer:
    def __init__(self, arrays: Arrays, constants: Constants) -> None:
        self._constants = constants
        self._signatures = Signatures(part("signatures", arrays))
        self.vectors = unit_rows(arrays["vectors"])
        # Model folders store the dipeptides' regression under the name `texture`.
        self._dipeptide_weights = arrays["texture_weights"] / arrays["texture_spread"][:, None]
        self._dipeptide_centre = arrays["texture_centre"]

    def place(self, sequences: Sequence[str], threads: int = 1) -> Placed:
        runs = (sequences[chunk] for chunk in chunks(sequences))
        parts = list(map_in_threads(self._place_run, runs, threads))
        return Placed(
            sparse.vstack([placed.relatives for placed in parts], format="csr"),
            sparse.vstack([placed.mixture for placed in parts], format="csr"),
            np.concatenate([placed.nearest for placed in parts]),
            np.concatenate([placed.shared_kmers for placed in parts]),
        )

    def strength_by_chance(self, sequences: Sequence[str]) -> float:
        """What all but `FALSE_MATCH_RATE` of these proteins stay below, once shuffled."""
        random = np.random.default_rng(0)
        shuffles = [shuffled(one, random) for one in sequences for _ in range(_SHUFFLES_A_PROTEIN)]
        strengths = [self._candidates(shuffles[run]).strengths for run in chunks(shuffles)]
        with_none = np.zeros(len(shuffles) - sum(map(len, strengths)))
        return float(np.quantile(np.concatenate([*strengths, with_none]), 1 - FALSE_MATCH_RATE))

    def _candidates(self, sequences: Sequence[str]) -> _Candidates:
        matches, constants = self._signatures.match(sequences), self._constants
        rows = np.flatnonzero(matches.votes.max(axis=1).toarray() >= constants.relative_votes)
        votes, expected = matches.votes[rows], matches.expected[rows]
        from_dipeptides = dipeptides([sequences[row] for row in rows.tolist()])
        from_dipeptides = (from_dipeptides - self._dipeptide_centre) @ self._dipeptide_weights
        strengths = self._trusted(votes, unit_rows(from_dipeptides))
        strengths.data /= 1 + constants.chance_penalty * expected.data
        strengths.data *= votes.data >= constants.relative_votes
        return _Candidates(matches, rows, from_dipeptides, strengths.max(axis=1).toarray())

    def _place_run(self, sequences: Sequence[str]) -> Placed:
        matches, rows, from_dipeptides, strengths = self._candidates(sequences)
        constants = self._constants
        passes = strengths >= constants.least_strength
        votes = matches.votes[rows[passes]]
        lenders = _scale_rows(self._beyond_chance(votes).power(2), constants.borrowing_prior)
        vectors = unit_rows(lenders @ self.vectors + from_dipeptides[passes])
        trusted = self._beyond_chance(self._trusted(votes, vectors))
        mixture = (self._by_vector(vectors) + _scale_rows(trusted, constants.vote_prior)) / 2
        relatives = votes * (votes >= constants.relative_votes)
        relatives, mixture = (
            _spread(table, rows[passes], len(sequences)) for table in (relatives, mixture)
        )
        return Placed(relatives, mixture, matches.nearest, matches.shared_kmers)

    def _trusted(self, votes: sparse.csr_array, vectors: np.ndarray) -> sparse.csr_array:
        """Votes count for less where the vectors disagree, as they do after a chance match."""
        cells, trusted = votes.tocoo(), votes.copy()
        cosines = np.einsum("ij,ij->i", vectors[cells.row], self.vectors[cells.col])
        trusted.data *= np.exp(cosines - 1)
        return trusted

    def _beyond_chance(self, votes: sparse.csr_array) -> sparse.csr_array:
        return (votes - self._signatures.rules.chance_votes * votes.sign()).maximum(0)

    def _by_vector(self, vectors: np.ndarray) -> sparse.csr_array:
        count = min(int(self._constants.neighbours) + 1, len(self.vectors))
        found = [
            _nearest(vectors[start : start + _QUERIES_AT_ONCE] @ self.vectors.T, count)
            for start in range(0, max(len(vectors), 1), _QUERIES_AT_ONCE)
        ]
        columns, cosines = map(np.concatenate, zip(*found, strict=True))
        # Weights fall to 0 at the last, so rounding cannot move a score by swapping neighbours.
        weights = np.exp(self._constants.sharpness * cosines)
        weights -= weights.min(axis=1, keepdims=True)
        starts = np.arange(len(vectors) + 1, dtype=np.int32) * count
        shape = (len(vectors), len(self.vectors))
        return _scale_rows(
            sparse.csr_array((weights.ravel(), columns.ravel(), starts), shape), 1e-9
        )


def shuffled(sequence: str, random: np.random.Generator) -> str:
    return random.permutation(np.frombuffer(sequence.encode(), dtype=np.uint8)).tobytes().decode()


def _nearest(cosines: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `count` highest cosines, in no order.

    Columns are dealt into groups. The highest cosines must lie in the `count` groups with the
    highest maxima, or in the few columns left over, so only those are ranked.
    """
    rows, width = cosines.shape
    groups = max(width // _GROUP_SIZE, count)
    depth = width // groups
    maxima = cosines[:, : depth * groups].reshape(rows, depth, groups).max(axis=1)
    best_groups = np.argpartition(maxima, -count, axis=1)[:, -count:]
    members = (best_groups[:, None] + groups * np.arange(depth)[:, None]).reshape(
        rows, depth * count
    )
    left_over = np.tile(np.arange(depth * groups, width), (rows, 1))
    columns = np.hstack([members, left_over])
    values = cosines.take(columns + width * np.arange(rows)[:, None])
    best = np.argpartition(values, -count, axis=1)[:, -count:]
    return np.take_along_axis(columns, best, 1).astype(np.int32), np.take_along_axis(
        values, best, 1
    )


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
    lengths = np.array([len(sequence) for sequence in sequences], dtype=np.float32)
    shares = class_counts(sequences, classes, gap).astype(np.float32)
    return np.asarray(shares / np.maximum(lengths, 1)[:, None])


def _spread(table: sparse.csr_array, rows: np.ndarray, height: int) -> sparse.csr_array:
    """The table's rows at these places among empty ones, in 32 bits: a proteome's are all kept."""
    sizes = np.zeros(height + 1, dtype=np.int32)
    sizes[rows + 1] = np.diff(table.indptr)
    values, columns = table.data.astype(np.float32), table.indices.astype(np.int32)
    return sparse.csr_array(
        (values, columns, sizes.cumsum(dtype=np.int32)), (height, table.shape[1])
    )


def _scale_rows(weights: sparse.csr_array, prior: float) -> sparse.csr_array:
    """Each row over its sum plus `prior`."""
    totals = np.repeat(weights.sum(axis=1) + prior, np.diff(weights.indptr))
    return sparse.csr_array((weights.data / totals, weights.indices, weights.indptr), weights.shape)
