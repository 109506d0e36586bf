"""The papers' models: two proteins' profile descriptors side by side, then a classifier."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from pydantic import JsonValue
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from rhizoflow.compute import Compute
from rhizoflow.features.source import FeatureSource
from rhizoflow.interactions.models.base import PairModel, Partners, index_partners
from rhizoflow.interactions.models.profiles.descriptors import low_frequencies, of_square
from rhizoflow.interactions.models.profiles.rotation_forest import RotationForest
from rhizoflow.interactions.models.profiles.specs import ProfileSettings
from rhizoflow.models.base import Examples
from rhizoflow.models.classical import probabilities
from rhizoflow.models.spec import ModelSpec


def make_classifier(name: str, parameters: Mapping[str, JsonValue], seed: int) -> BaseEstimator:
    match name:
        case "rof":
            return RotationForest(random_state=seed).set_params(**parameters)
        case "knn":
            return make_pipeline(MinMaxScaler(), KNeighborsClassifier(**parameters))
        case "svm":
            return make_pipeline(MinMaxScaler(), SVC(**parameters))
        case "random-forest":
            return RandomForestClassifier(random_state=seed)
        case "dnn":
            network = MLPClassifier(early_stopping=True, random_state=seed, **parameters)
            return make_pipeline(StandardScaler(), network)
        case "lightgbm":
            from lightgbm import LGBMClassifier  # only one comparison needs it and its OpenMP

            return LGBMClassifier(random_state=seed, n_jobs=1, deterministic=True, verbose=-1)
    raise ValueError(f"There is no classifier named {name}.")


class Fitted(NamedTuple):
    reduction: BaseEstimator
    classifier: BaseEstimator


class ProfilePairs(PairModel[Fitted]):
    def __init__(self, spec: ModelSpec, compute: Compute) -> None:
        super().__init__(spec, compute)
        self.settings = spec.settings_as(ProfileSettings)

    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        (feature,) = self.features
        return {key: self._descriptor(entry["values"]) for key, entry in source.read(feature, keys)}

    def fit(self, train: Examples[Partners], validation: Examples[Partners], seed: int) -> Fitted:
        assert self.settings.classifier is not None
        reduction = self._fit_reduction(train.inputs)
        classifier = make_classifier(self.settings.classifier, self.settings.parameters or {}, seed)
        classifier.fit(side_by_side(reduction, train.inputs), train.labels)
        return Fitted(reduction, classifier)

    def score(self, fitted: Fitted, inputs: Sequence[Partners]) -> np.ndarray:
        return probabilities(fitted.classifier, side_by_side(fitted.reduction, inputs))

    def _descriptor(self, profile: np.ndarray) -> np.ndarray:
        if self.settings.size:
            return low_frequencies(profile, self.settings.transform, self.settings.size)
        return of_square(profile, self.settings.transform)

    def _fit_reduction(self, inputs: Sequence[Partners]) -> BaseEstimator:
        """The SVD sees only the training pairs' proteins."""
        if not self.settings.components:
            return FunctionTransformer()
        descriptors, _ = index_partners(inputs)
        components = min(self.settings.components, len(descriptors))
        return make_pipeline(StandardScaler(), PCA(components, svd_solver="full")).fit(descriptors)


def side_by_side(reduction: BaseEstimator, inputs: Sequence[Partners]) -> np.ndarray:
    descriptors, rows = index_partners(inputs)
    reduced = reduction.transform(descriptors).astype(np.float32)
    return np.asarray(reduced[rows].reshape(len(rows), -1))
