"""Exportable models on a protein's mean embedding. They need no residue-level features."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rhizoflow.errors import UserError
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, ExportableModel
from rhizoflow.models.spec import PenaltySettings

_STEPS_A_DEVIATION = 25  # standardised values are kept in 8 bits, so they span 5 deviations
_PATH_STEPS = 16
_SHARPNESS = 0.5  # of the kernel, as a multiple of scikit-learn's default
_MAX_ITERATIONS = 1000
# A fit keeps its kernel's constants. Those of release 0.1.0 did not, and had these.
_UNSTATED = {"steps_a_deviation": np.array([25.0]), "sharpness": np.array([0.5])}


class _Pooled(ExportableModel[np.ndarray]):
    @abstractmethod
    def _fit(self, points: np.ndarray, train: Examples[np.ndarray]) -> Entry: ...

    @abstractmethod
    def _log_odds(self, fitted: Entry, points: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _gradient(self, fitted: Entry, point: np.ndarray) -> np.ndarray: ...

    @property
    def explaining_features(self) -> tuple[Feature, ...]:
        return tuple(feature._replace(kind="embedding") for feature in self.features)

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return describe_proteins(source, self.features, keys)

    def fit(
        self, train: Examples[np.ndarray], validation: Examples[np.ndarray], seed: int
    ) -> Entry:
        scaler = StandardScaler().fit(np.stack(train.inputs))
        scaling = {"centre": scaler.mean_, "spread": scaler.scale_}
        return scaling | self._fit(_standardise(scaling, train.inputs), train)

    def score(self, fitted: Entry, inputs: Sequence[np.ndarray]) -> np.ndarray:
        return np.asarray(expit(self._log_odds(fitted, _standardise(fitted, inputs))))

    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        """Integrated gradients, from the average training protein to this one."""
        layers = [source.entry(feature, key)["values"] for feature in self.explaining_features]
        residues = _standardise(fitted, np.hstack(layers))
        path = np.outer((np.arange(_PATH_STEPS) + 0.5) / _PATH_STEPS, residues.mean(axis=0))
        gradient = np.mean([self._gradient(fitted, point) for point in path], axis=0)
        return np.asarray(residues @ gradient / len(residues))


def _standardise(scaling: Entry, inputs: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    return np.asarray(
        (np.asarray(inputs, dtype=np.float64) - scaling["centre"]) / scaling["spread"]
    )


def in_eight_bits(points: np.ndarray) -> np.ndarray:
    return np.asarray(np.clip(np.round(points * _STEPS_A_DEVIATION), -127, 127), dtype=np.int8)


def not_converged(model: str) -> UserError:
    return UserError(
        f"The fit of {model} did not converge. Raise its regularisation in the config."
    )


def _kernel(points: np.ndarray, others: np.ndarray | None, sharpness: float) -> np.ndarray:
    return np.asarray(rbf_kernel(points, others, gamma=sharpness / points.shape[1]))


def _points_and_sharpness(fitted: Entry) -> tuple[np.ndarray, float]:
    fitted = _UNSTATED | fitted
    return fitted["points"] / fitted["steps_a_deviation"].item(), fitted["sharpness"].item()


class PooledLinear(_Pooled):
    """Logistic regression."""

    def _fit(self, points: np.ndarray, train: Examples[np.ndarray]) -> Entry:
        # Dividing by the width keeps one setting right for any number of layers.
        inverse_penalty = 1 / (
            self.spec.settings_as(PenaltySettings).regularisation * points.shape[1]
        )
        regression = LogisticRegression(
            C=inverse_penalty, class_weight="balanced", max_iter=_MAX_ITERATIONS
        )
        regression.fit(points, train.labels)
        if regression.n_iter_[0] >= _MAX_ITERATIONS:
            raise not_converged(self.spec.name)
        return {"weights": regression.coef_[0], "bias": regression.intercept_}

    def _log_odds(self, fitted: Entry, points: np.ndarray) -> np.ndarray:
        return np.asarray(points @ fitted["weights"] + fitted["bias"])

    def _gradient(self, fitted: Entry, point: np.ndarray) -> np.ndarray:
        return fitted["weights"]


class PooledKernel(_Pooled):
    """A support vector machine with a Gaussian kernel: linear in its stored training points."""

    def _fit(self, points: np.ndarray, train: Examples[np.ndarray]) -> Entry:
        # Rounded before the fit, so that the exported points are the very ones that were fitted.
        stored = in_eight_bits(points)
        machine = SVC(
            C=1 / self.spec.settings_as(PenaltySettings).regularisation,
            kernel="precomputed",
            class_weight="balanced",
        )
        machine.fit(_kernel(stored / _STEPS_A_DEVIATION, None, _SHARPNESS), train.labels)
        return {
            "points": stored[machine.support_],
            "weights": machine.dual_coef_[0],
            "bias": machine.intercept_,
            "steps_a_deviation": np.array([_STEPS_A_DEVIATION], dtype=np.float64),
            "sharpness": np.array([_SHARPNESS], dtype=np.float64),
        }

    def _log_odds(self, fitted: Entry, points: np.ndarray) -> np.ndarray:
        similarities = _kernel(points, *_points_and_sharpness(fitted))
        return np.asarray(similarities @ fitted["weights"] + fitted["bias"])

    def _gradient(self, fitted: Entry, point: np.ndarray) -> np.ndarray:
        stored, sharpness = _points_and_sharpness(fitted)
        pulls = _kernel(point[None], stored, sharpness)[0] * fitted["weights"]
        return np.asarray(2 * sharpness / len(point) * pulls @ (stored - point))
