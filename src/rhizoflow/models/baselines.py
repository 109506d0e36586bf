"""Models that know no biology. A real model has to beat them."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler
from sklearn.svm import SVC

from rhizoflow.features.descriptors import composition
from rhizoflow.features.source import FeatureSource
from rhizoflow.models.classical import Classical


class LengthOnly(Classical):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return {key: np.log([len(source.sequences[key])]) for key in keys}

    def estimator(self, seed: int) -> BaseEstimator:
        return make_pipeline(SplineTransformer(), LogisticRegression(class_weight="balanced"))


class CompositionOnly(Classical):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return {key: composition(source.sequences[key]) for key in keys}

    def estimator(self, seed: int) -> BaseEstimator:
        return make_pipeline(StandardScaler(), SVC(class_weight="balanced"))
