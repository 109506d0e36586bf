"""A whole run with 3 resamples at the paper's imbalance, against release 0.1.0.

That release computes features for every negative, drawn or not.
"""

from collections.abc import Mapping

import pandas as pd

from benchmarks.common import SCRATCH, SMALL_ESM, Result, real_proteins, timed
from benchmarks.projects import make_project, run_workflow
from benchmarks.release import released_environment
from rhizoflow.io.store.shelves import Store

POSITIVES, NEGATIVES = 100, 1760
PIECE = 150  # residues of each protein, which keeps the baseline to a few minutes
CONFIG = {
    "dataset": {"positives": "positives.fasta", "negatives": "negatives.fasta", "homology": "none"},
    "model": {"name": "pooled-kernel"},
    "embedding": {"model": SMALL_ESM},
    "protocol": {"resamples": 3},
    "precision": "float32",
}


def _run(environment: Mapping[str, str] | None) -> tuple[float, int, pd.Series]:
    """Its seconds, the proteins that it embedded, and its predictions."""
    folder = SCRATCH / "used-features"
    pieces = [sequence[:PIECE] for sequence in real_proteins(POSITIVES + NEGATIVES)]
    make_project(folder, pieces[:POSITIVES], pieces[POSITIVES:], CONFIG)
    seconds, _ = timed(lambda: run_workflow(folder, environment))
    holdings = Store(folder / "store").holdings()
    embedded = sum(holding.entries for holding in holdings if holding.name.startswith("pooled"))
    fit = ["experiment", "evaluation", "resample", "fold", "id"]
    predictions = pd.read_csv(folder / "results/predictions.tsv", sep="\t", index_col=fit)
    return seconds, embedded, predictions["probability"].sort_index()


def run() -> Result:
    seconds, embedded, predictions = _run(None)
    environment = released_environment()
    if not environment:
        return Result(None, seconds, None, {"embedded": embedded})
    baseline, by_release, expected = _run(environment)
    difference = float((predictions - expected).abs().max(skipna=False))
    return Result(baseline, seconds, difference, {"embedded": embedded, "by release": by_release})
