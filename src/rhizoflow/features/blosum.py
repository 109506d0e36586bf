"""BLOSUM62 rows of a sequence."""

from functools import cache

import numpy as np

from rhizoflow.io.sequences import AMINO_ACIDS


@cache
def _rows_by_character() -> np.ndarray:
    from Bio.Align import substitution_matrices  # the light package lacks it

    matrix = substitution_matrices.load("BLOSUM62")
    rows = np.zeros((128, len(AMINO_ACIDS)), dtype=np.int8)
    for residue in AMINO_ACIDS:
        rows[ord(residue)] = [matrix[residue][other] for other in AMINO_ACIDS]
    return rows


def blosum62(sequence: str) -> np.ndarray:
    """L x 20 scores. An unknown residue has a row of zeros."""
    return _rows_by_character()[np.frombuffer(sequence.encode("ascii"), dtype=np.uint8)]
