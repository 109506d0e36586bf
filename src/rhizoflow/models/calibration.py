"""From a model's raw score to a probability at a stated prevalence, and to a call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression

MAX_FALSE_POSITIVE_RATE = 0.1
CONFIDENCE = 0.95
_SMALLEST_SLOPE = 0.01  # a model that learnt nothing gives about the prevalence, but still ranks


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return np.asarray(logit(np.clip(np.asarray(probabilities, dtype=np.float64), 1e-12, 1 - 1e-12)))


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float
    prevalence: float
    threshold: float  # in raw log-odds
    false_positive_rate: float  # of the held-out negatives, at that threshold

    def probability(self, scores: np.ndarray) -> np.ndarray:
        return np.asarray(expit(self.slope * scores + self.intercept + logit(self.prevalence)))

    @classmethod
    def fit(
        cls,
        scores: np.ndarray,
        labels: np.ndarray,
        strata: Sequence[np.ndarray],
        prevalence: float,
    ) -> Self:
        """From held-out log-odds.

        `strata` has, for each species, one score for each of its negatives. The threshold holds
        the rate of false calls under the limit in all of them.
        """
        platt = LogisticRegression(class_weight="balanced").fit(scores[:, None], labels)
        slope, intercept = float(platt.coef_[0, 0]), float(platt.intercept_[0])
        if slope < _SMALLEST_SLOPE:
            slope, intercept = _SMALLEST_SLOPE, -_SMALLEST_SLOPE * float(scores.mean())
        threshold = max(map(_threshold, strata))
        return cls(
            slope, intercept, prevalence, threshold, float(np.mean(scores[labels == 0] > threshold))
        )


def _threshold(negatives: np.ndarray) -> float:
    """The lowest score above which, with 95% confidence, lie at most 10% of all negatives."""
    allowed = int(binom.ppf(1 - CONFIDENCE, len(negatives), MAX_FALSE_POSITIVE_RATE))
    return float(np.sort(negatives)[::-1][max(allowed - 1, 0)])
