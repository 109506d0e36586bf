"""The papers' models: two proteins' profile descriptors side by side, then a classifier."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from rhizoflow.features.source import FeatureSource
from rhizoflow.models.base import Examples
from rhizoflow.models.classical import probabilities
from rhizoflow.models.pairs.base import PairModel, Partners, index_partners
from rhizoflow.papers.dst_rof.rotation_forest import RotationForest
from rhizoflow.papers.transforms import low_frequencies, of_square


def _lightgbm(seed: int) -> Any:
    from lightgbm import LGBMClassifier  # only one comparison needs it and its OpenMP library

    return LGBMClassifier(random_state=seed, n_jobs=1, deterministic=True, verbose=-1)


CLASSIFIERS: dict[str, Callable[..., Any]] = {
    "rof": lambda seed, **own: RotationForest(random_state=seed, **own),
    "knn": lambda _, **own: make_pipeline(MinMaxScaler(), KNeighborsClassifier(**own)),
    "svm": lambda _, **own: make_pipeline(MinMaxScaler(), SVC(**own)),
    "random-forest": lambda seed: RandomForestClassifier(random_state=seed),
    "lightgbm": _lightgbm,
    "dnn": lambda seed, **own: make_pipeline(
        StandardScaler(), MLPClassifier(early_stopping=True, random_state=seed, **own)
    ),
}


class Fitted(NamedTuple):
    reduction: Any
    classifier: Any


class ProfilePairs(PairModel[Fitted]):
    """With `components` in its settings it follows DHT-SVD-DNN, and with `size` DST-RoF."""

    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        transform, size = self.settings["transform"], self.settings.get("size")
        profiles = ((key, entry["values"]) for key, entry in source.read(self.features[0], keys))
        return {
            key: low_frequencies(own, transform, size) if size else of_square(own, transform)
            for key, own in profiles
        }

    def fit(self, train: Examples[Partners], validation: Examples[Partners], seed: int) -> Fitted:
        reduction = self._fit_reduction(train.inputs)
        build = CLASSIFIERS[self.settings["classifier"]]
        classifier = build(seed, **self.settings["parameters"])
        return Fitted(
            reduction, classifier.fit(side_by_side(reduction, train.inputs), train.labels)
        )

    def score(self, fitted: Fitted, inputs: Sequence[Partners]) -> np.ndarray:
        return probabilities(fitted.classifier, side_by_side(fitted.reduction, inputs))

    def _fit_reduction(self, inputs: Sequence[Partners]) -> Any:
        """The SVD sees only the training pairs' proteins."""
        descriptors, _ = index_partners(inputs)
        if "components" not in self.settings:
            return FunctionTransformer()
        components = min(self.settings["components"], len(descriptors))
        return make_pipeline(StandardScaler(), PCA(components, svd_solver="full")).fit(descriptors)


def side_by_side(reduction: Any, inputs: Sequence[Partners]) -> np.ndarray:
    descriptors, rows = index_partners(inputs)
    reduced = reduction.transform(descriptors).astype(np.float32)
    return np.asarray(reduced[rows].reshape(len(rows), -1))
