"""What can be said of a protein that has no relative."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.io.sequences import AMINO_ACIDS

LEADER = 30  # residues: about a signal peptide
COMPOSITION_WIDTH = 2 * len(AMINO_ACIDS) + 1

_COLUMNS = len(AMINO_ACIDS) + 1  # the last is for unknown residues
_COLUMN_OF = np.full(256, _COLUMNS - 1, dtype=np.uint8)
_COLUMN_OF[list(AMINO_ACIDS.encode())] = range(len(AMINO_ACIDS))


def composition(sequences: Sequence[str]) -> np.ndarray:
    """The share of each amino acid in the protein and in its leader, and the log of its length."""
    lengths = np.array([len(sequence) for sequence in sequences])
    leaders = [sequence[:LEADER] for sequence in sequences]
    return np.column_stack([_shares(sequences), _shares(leaders), np.log1p(lengths)])


def _shares(sequences: Sequence[str]) -> np.ndarray:
    letters = np.frombuffer("".join(sequences).encode("ascii", "replace"), dtype=np.uint8)
    lengths = np.array([len(sequence) for sequence in sequences], dtype=np.intp)
    cells = np.repeat(np.arange(len(sequences)) * _COLUMNS, lengths) + _COLUMN_OF.take(letters)
    counts = np.bincount(cells, minlength=len(sequences) * _COLUMNS).reshape(-1, _COLUMNS)[:, :-1]
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
