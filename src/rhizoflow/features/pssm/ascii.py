"""PSI-BLAST's ASCII PSSM format."""

import re
from pathlib import Path

import numpy as np

from rhizoflow.errors import UserError
from rhizoflow.io.files.text import open_text
from rhizoflow.io.sequences import AMINO_ACIDS, clean

_ROW = re.compile(r"\s*\d+ ([A-Za-z*])\s(.*)")
# Old versions print scores three wide, so "-9-10-11" is three of them.
_SCORE = re.compile(r"-?\d+")


def read_pssm(path: Path) -> tuple[str, np.ndarray]:
    """The cleaned sequence that the matrix describes, and its L x 20 scores."""
    residues, rows = [], []
    with open_text(path) as text:
        for number, line in enumerate(text, start=1):
            row = _ROW.match(line)
            if not row or row[1] == "*":
                continue
            scores = _SCORE.findall(row[2])[: len(AMINO_ACIDS)]
            if len(scores) < len(AMINO_ACIDS):
                raise UserError(f"{path}: line {number} has fewer than 20 scores.")
            residues.append(row[1])
            rows.append([int(score) for score in scores])
    if not rows:
        raise UserError(f"{path}: this is not what `psiblast -out_ascii_pssm` writes.")
    return clean("".join(residues)), np.clip(rows, -128, 127).astype(np.int8)
