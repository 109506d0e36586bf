"""scikit-learn classifiers on fixed-length descriptors. Table 6 uses them at their defaults."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from rhizoflow.features.descriptors import composition, describe_proteins
from rhizoflow.features.source import FeatureSource
from rhizoflow.models.base import Examples, Model


def probabilities(estimator: BaseEstimator, rows: np.ndarray) -> np.ndarray:
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(rows)[:, 1])
    # An SVM has only a margin. This keeps its ranking, and its own decision at 0.5.
    return np.asarray(expit(estimator.decision_function(rows)))


class Classical(Model[np.ndarray, BaseEstimator]):
    @abstractmethod
    def estimator(self, seed: int) -> BaseEstimator: ...

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return describe_proteins(source, self.features, keys)

    def fit(
        self, train: Examples[np.ndarray], validation: Examples[np.ndarray], seed: int
    ) -> BaseEstimator:
        return self.estimator(seed).fit(np.stack(train.inputs), train.labels)

    def score(self, fitted: BaseEstimator, inputs: Sequence[np.ndarray]) -> np.ndarray:
        return probabilities(fitted, np.stack(inputs))


class Mlp(Classical):
    def estimator(self, seed: int) -> BaseEstimator:
        return MLPClassifier(random_state=seed)


class DecisionTree(Classical):
    def estimator(self, seed: int) -> BaseEstimator:
        return DecisionTreeClassifier(random_state=seed)


class Svm(Classical):
    def estimator(self, seed: int) -> BaseEstimator:
        return SVC()


class RandomForest(Classical):
    def estimator(self, seed: int) -> BaseEstimator:
        return RandomForestClassifier(random_state=seed)


class LengthOnly(Classical):
    """Like `CompositionOnly` it knows no biology, so a real model has to beat it."""

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return {key: np.log([len(source.sequences[key])]) for key in keys}

    def estimator(self, seed: int) -> BaseEstimator:
        return make_pipeline(SplineTransformer(), LogisticRegression(class_weight="balanced"))


class CompositionOnly(Classical):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return {key: composition(source.sequences[key]) for key in keys}

    def estimator(self, seed: int) -> BaseEstimator:
        return make_pipeline(StandardScaler(), SVC(class_weight="balanced"))
