"""From a model's raw score to a probability at a stated prevalence, and to a call."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit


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
