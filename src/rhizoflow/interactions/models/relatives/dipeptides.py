"""Counts of residues and of nearby pairs of them, from which an embedding is roughly estimated."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.features.composition import LEADER, class_counts
from rhizoflow.io.sequences import AMINO_ACIDS

_CLASSES = ("LMIV", "FYW", "C", "A", "ST", "G", "P", "ED", "QN", "KR", "H")
_GAPS = (2, 3, 4, 7)  # the periods of strands and helices
_LOG_LENGTHS = np.arange(4, 8, 0.5)


def dipeptides(sequences: Sequence[str]) -> np.ndarray:
    """A row for each protein."""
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
