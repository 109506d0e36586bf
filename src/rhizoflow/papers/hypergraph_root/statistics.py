"""Whether two models differ, from their AUROC on the same folds."""

import math
from typing import NamedTuple

import pandas as pd
from scipy import stats


class Comparison(NamedTuple):
    p_paired: float  # the paper's test: Student's, over the resamples' means
    stars: str
    p_corrected: float  # Nadeau and Bengio's, which allows for the fits sharing their proteins


def compare_auroc(first: pd.DataFrame, second: pd.DataFrame) -> Comparison:
    """Both have a row for each cross-validation fit. Only the folds that they share count."""
    fit = ["resample", "fold"]
    differences = (first.set_index(fit)["auroc"] - second.set_index(fit)["auroc"]).dropna()
    by_resample = differences.groupby(level="resample").mean()
    folds = len(differences) / len(by_resample)
    paired = _p_value(by_resample, 1 / len(by_resample))
    corrected = _p_value(differences, 1 / len(differences) + 1 / (folds - 1))
    return Comparison(paired, "**" if paired < 0.01 else "*" if paired < 0.05 else "", corrected)


def _p_value(differences: pd.Series, variance_factor: float) -> float:
    variance = differences.var()
    if not variance > 0:  # one value, or all the same
        return math.nan
    t = differences.mean() / math.sqrt(variance * variance_factor)
    return float(2 * stats.t.sf(abs(t), len(differences) - 1))
