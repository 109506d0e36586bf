"""From a model's raw score to a probability at a stated prevalence, and to a call."""

from dataclasses import dataclass

import numpy as np


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    bounded = np.clip(np.asarray(probabilities, dtype=np.float64), 1e-12, 1 - 1e-12)
    return np.asarray(np.log(bounded) - np.log1p(-bounded))


@dataclass(frozen=True)
class Calibration:
    slope: float
    intercept: float
    prevalence: float
    threshold: float  # in raw log-odds
    false_positive_rate: float  # of the held-out negatives, at that threshold

    def probability(self, scores: np.ndarray) -> np.ndarray:
        calibrated = self.slope * scores + self.intercept + log_odds(np.array(self.prevalence))
        with np.errstate(over="ignore"):  # scipy's logistic function is slow to import
            return np.asarray(1 / (1 + np.exp(-calibrated)))
