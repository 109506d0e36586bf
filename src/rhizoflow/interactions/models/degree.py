"""The baseline that reads no sequence: it remembers which proteins tend to interact."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from rhizoflow.features.source import FeatureSource
from rhizoflow.interactions.models.base import PairModel, Partners
from rhizoflow.models.base import Examples


class DegreeOnly(PairModel[dict[str, float]]):
    """A pair's log-odds is the sum of its proteins' own in training, and 0 for a new protein."""

    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return dict.fromkeys(keys, np.empty(0))

    def fit(
        self, train: Examples[Partners], validation: Examples[Partners], seed: int
    ) -> dict[str, float]:
        degrees: Counter[tuple[str, int]] = Counter()
        for pair, label in zip(train.inputs, train.labels.tolist(), strict=True):
            degrees.update((partner.key, label) for partner in pair)
        negative, positive = len(train.labels) / (2 * np.bincount(train.labels))
        return {
            key: float(np.log((1 + positive * degrees[key, 1]) / (1 + negative * degrees[key, 0])))
            for key, _ in degrees
        }

    def score(self, fitted: dict[str, float], inputs: Sequence[Partners]) -> np.ndarray:
        log_odds = [sum(fitted.get(partner.key, 0) for partner in pair) for pair in inputs]
        return np.asarray(expit(log_odds))
