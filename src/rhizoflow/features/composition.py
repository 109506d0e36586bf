"""What can be said of a protein that has no relative."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.homology.kmers import letters_of
from rhizoflow.io.sequences import AMINO_ACIDS

LEADER = 30  # residues: about a signal peptide
COMPOSITION_WIDTH = 2 * len(AMINO_ACIDS) + 1


def composition(sequences: Sequence[str]) -> np.ndarray:
    """The share of each amino acid in the protein and in its leader, and the log of its length."""
    lengths = np.array([len(sequence) for sequence in sequences])
    leaders = [sequence[:LEADER] for sequence in sequences]
    return np.column_stack([_shares(sequences), _shares(leaders), np.log1p(lengths)])


def _shares(sequences: Sequence[str]) -> np.ndarray:
    """Among the known residues."""
    counts = class_counts(sequences, AMINO_ACIDS)
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def class_counts(sequences: Sequence[str], classes: Sequence[str], gap: int = 0) -> np.ndarray:
    """Of each class or, with a `gap`, of each two classes that far apart."""
    unknown = len(classes)
    spacer = "X" * gap  # so that no pair joins two proteins
    letters = letters_of(spacer.join([*sequences, ""]), classes)
    lengths = np.array([len(sequence) for sequence in sequences], dtype=np.intp)
    side = unknown + 1
    cells = np.repeat(np.arange(len(sequences)) * side, lengths + gap) + letters
    if gap:
        cells = cells[:-gap] * side + letters[gap:]
        counts = np.bincount(cells, minlength=len(sequences) * side**2)
        counts = counts.reshape(-1, side, side)[:, :-1, :-1].reshape(-1, unknown**2)
    else:
        counts = np.bincount(cells, minlength=len(sequences) * side).reshape(-1, side)[:, :-1]
    return counts
