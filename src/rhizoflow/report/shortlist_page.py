"""The page of `predict --report`."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rhizoflow.features.language.windows import cut_windows
from rhizoflow.prediction.api import Prediction
from rhizoflow.prediction.scorer import Explanation
from rhizoflow.prediction.table import summary
from rhizoflow.report.pages import write_page

LISTED = 2000
EXPLAINED = 20
_SMOOTHING = 7  # residues; single ones are too noisy to read
_SHADES = 4


def write_shortlist(path: Path, prediction: Prediction, table: pd.DataFrame) -> None:
    ranked = table.dropna(subset="rank").sort_values("rank", kind="stable")
    top = ranked.head(EXPLAINED)
    explanations = prediction.explain(list(top.index))
    write_page(
        path,
        "shortlist.html",
        source=prediction.queries.fasta.name,
        summary=summary(table, prediction.model),
        calibration=prediction.model.calibration,
        rows=ranked.head(LISTED).to_dict("records"),
        scored=len(ranked),
        unscored=table[table["rank"].isna()].head(LISTED).to_dict("records"),
        explained=[
            row | {"windows": _windows(explanations[number], row["length"])}
            for number, row in top.to_dict("index").items()
        ],
    )


def _windows(explanations: list[Explanation], length: int) -> list[dict[str, Any]]:
    windows = []
    for start, (window, contributions, neighbours) in zip(
        cut_windows(length), explanations, strict=False
    ):
        smooth = pd.Series(contributions).rolling(_SMOOTHING, center=True, min_periods=1).mean()
        shades = np.round(_SHADES * smooth / max(smooth.abs().max(), 1e-12)).astype(int)
        residues = list(zip(window.sequence, shades, strict=True))
        windows.append({"start": start + 1, "residues": residues, "neighbours": neighbours})
    return windows
