"""Rotation Forest (doi:10.1109/TPAMI.2006.211) as a scikit-learn classifier."""

from typing import NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted, validate_data

# A tree's time goes into sorting values and trying each distinct one, so they are rounded.
STEPS_A_DEVIATION = 4


class _Member(NamedTuple):
    rotation: np.ndarray  # scaled, so that one step of its output is 1
    tree: DecisionTreeClassifier


class RotationForest(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`n_estimators` is the paper's L and `n_subsets` its K.

    For each tree the features are dealt into K subsets, and each subset is rotated by a PCA of
    `sample_fraction` of the rows of some of the classes. The tree then learns from all rows.
    """

    def __init__(
        self,
        n_estimators: int = 35,
        n_subsets: int = 22,
        sample_fraction: float = 0.75,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.n_subsets = n_subsets
        self.sample_fraction = sample_fraction
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.scaler_ = MinMaxScaler().fit(X)
        scaled = self.scaler_.transform(X)
        seeds = check_random_state(self.random_state).randint(2**31 - 1, size=self.n_estimators)
        self.members_ = Parallel(self.n_jobs, prefer="threads")(
            delayed(self._grow)(scaled, labels, seed) for seed in seeds
        )
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        check_is_fitted(self)
        scaled = self.scaler_.transform(validate_data(self, X, dtype=np.float64, reset=False))
        votes = Parallel(self.n_jobs, prefer="threads")(
            delayed(_vote)(member, scaled) for member in self.members_
        )
        return np.asarray(np.mean(votes, axis=0))

    def predict(self, X: np.ndarray) -> np.ndarray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _grow(self, values: np.ndarray, labels: np.ndarray, seed: int) -> _Member:
        random, width, classes = np.random.default_rng(seed), values.shape[1], len(self.classes_)
        rotation = np.zeros((width, width))
        for subset in np.array_split(random.permutation(width), min(self.n_subsets, width)):
            chosen = random.permutation(classes)[: random.integers(classes) + 1]
            rows = random.permutation(np.flatnonzero(np.isin(labels, chosen)))
            sample = values[np.ix_(rows[: max(1, round(self.sample_fraction * len(rows)))], subset)]
            sample = sample - sample.mean(axis=0)
            rotation[np.ix_(subset, subset)] = np.linalg.eigh(sample.T @ sample)[1]
        deviations = (values @ rotation).std(axis=0)
        rotation *= STEPS_A_DEVIATION / np.where(deviations > 1e-12, deviations, np.inf)
        tree = DecisionTreeClassifier(criterion="entropy", random_state=seed)
        return _Member(rotation, tree.fit(_rotate(values, rotation), labels))


def _rotate(values: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    return np.asfortranarray(np.rint(values @ rotation), dtype=np.float32)


def _vote(member: _Member, values: np.ndarray) -> np.ndarray:
    return np.asarray(member.tree.predict_proba(_rotate(values, member.rotation)))
