"""The two learners that an atlas uses. Both give log-odds, and neither is needed to predict."""

import lightgbm
import numpy as np
from sklearn.linear_model import LogisticRegression

_LEAST_SPREAD = 0.005  # or a feature that hardly varies in training could get any weight


def logistic_weights(
    features: np.ndarray, specific: np.ndarray, weights: np.ndarray, penalty: float
) -> np.ndarray:
    """For `arrays.linear`: a weight for each unscaled feature, then the intercept."""
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), _LEAST_SPREAD)
    regression = LogisticRegression(C=1 / penalty, max_iter=1000)
    regression.fit((features - mean) / spread, specific, sample_weight=weights)
    slopes = regression.coef_[0] / spread
    return np.append(slopes, regression.intercept_[0] - slopes @ mean)


def boosted_log_odds(
    features: np.ndarray, masses: np.ndarray, scored: np.ndarray, settings: dict[str, float]
) -> np.ndarray:
    return np.asarray(boosted_trees(features, masses, settings).predict(scored, raw_score=True))


def boosted_trees(
    features: np.ndarray, masses: np.ndarray, settings: dict[str, float]
) -> lightgbm.Booster:
    """A row can stand for several genes: `masses` has the weight of its positives, and the rest."""
    weights = masses.sum(axis=1)
    parameters = {
        **settings,
        "objective": "cross_entropy",
        "min_data_in_leaf": int(min(settings["min_data_in_leaf"], len(features) // 20 + 1)),
        "lambda_l2": 20,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbose": -1,
    }
    rows = lightgbm.Dataset(features, masses[:, 0] / weights, weight=weights)
    return lightgbm.train(parameters, rows)
