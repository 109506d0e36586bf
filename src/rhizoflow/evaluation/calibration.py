"""Fitting a calibration to held-out scores."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression

from rhizoflow.models.calibration import Calibration

MAX_FALSE_POSITIVE_RATE = 0.1
CONFIDENCE = 0.95
_SMALLEST_SLOPE = 0.01  # a model that learnt nothing gives about the prevalence, but still ranks


def fit_calibration(
    scores: np.ndarray, labels: np.ndarray, strata: Sequence[np.ndarray], prevalence: float
) -> Calibration:
    """From held-out log-odds.

    `strata` has, for each species, one score for each of its negatives. The threshold holds the
    rate of false calls under the limit in all of them.
    """
    platt = LogisticRegression(class_weight="balanced").fit(scores[:, None], labels)
    slope, intercept = float(platt.coef_[0, 0]), float(platt.intercept_[0])
    if slope < _SMALLEST_SLOPE:
        slope, intercept = _SMALLEST_SLOPE, -_SMALLEST_SLOPE * float(scores.mean())
    threshold = max(map(_threshold, strata))
    false_positive_rate = float(np.mean(scores[labels == 0] > threshold))
    return Calibration(slope, intercept, prevalence, threshold, false_positive_rate)


def _threshold(negatives: np.ndarray) -> float:
    """The lowest score above which, with 95% confidence, lie at most 10% of all negatives."""
    allowed = int(binom.ppf(1 - CONFIDENCE, len(negatives), MAX_FALSE_POSITIVE_RATE))
    return float(np.sort(negatives)[::-1][max(allowed - 1, 0)])
