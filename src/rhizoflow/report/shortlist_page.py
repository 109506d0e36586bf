"""The page of `predict --report`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rhizoflow.prediction.result import Candidate, Explanation, Neighbour, Prediction
from rhizoflow.prediction.summary import summary
from rhizoflow.report.pages import write_page

LISTED = 2000
_SMOOTHING = 7  # residues; single ones are too noisy to read
_SHADES = 4


class Explained(NamedTuple):
    candidate: Candidate
    residues: list[tuple[str, int]]  # each with its shade
    neighbours: list[Neighbour]


def write_shortlist(path: Path, prediction: Prediction) -> None:
    ranked = prediction.ranked
    explained = []
    for candidate in ranked:
        if not (candidate.isoform and candidate.isoform.key in prediction.explanations):
            break
        explanation = prediction.explanations[candidate.isoform.key]
        residues = list(zip(candidate.isoform.sequence, _shades(explanation), strict=True))
        explained.append(Explained(candidate, residues, explanation.neighbours))
    write_page(
        path,
        "shortlist.html",
        source=prediction.source,
        summary=summary(prediction),
        calibration=prediction.model,
        rows=ranked[:LISTED],
        scored=len(ranked),
        unscored=[candidate for candidate in prediction.candidates if not candidate.rank][:LISTED],
        explained=explained,
    )


def _shades(explanation: Explanation) -> list[int]:
    window = pd.Series(explanation.contributions).rolling(_SMOOTHING, center=True, min_periods=1)
    smooth = window.mean()
    return list(np.round(_SHADES * smooth / max(smooth.abs().max(), 1e-12)).astype(int))
