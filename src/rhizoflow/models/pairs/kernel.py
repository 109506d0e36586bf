"""Kernel ridge regression on pairs of mean embeddings.

Two pairs are alike if their proteins are, matched either way round:
k(ab, cd) = k(a, c) k(b, d) + k(a, d) k(b, c). A pair's score is then a symmetric bilinear form of
its proteins' similarities to the training proteins, so all against all is one matrix product.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler

from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.source import FeatureSource
from rhizoflow.io.store import Entry
from rhizoflow.models.base import Examples
from rhizoflow.models.pairs.base import PairModel, Partners, index_partners

_STEPS_A_DEVIATION = 25
_SHARPNESS = 0.5
_LOG_ODDS_A_UNIT = 4
_PAIRS_AT_ONCE = 2000


class PairKernel(PairModel[Entry]):
    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return describe_proteins(source, self.features, keys)

    def fit(self, train: Examples[Partners], validation: Examples[Partners], seed: int) -> Entry:
        descriptors, rows = index_partners(train.inputs)
        scaler = StandardScaler().fit(descriptors)
        points = np.clip(np.round(scaler.transform(descriptors) * _STEPS_A_DEVIATION), -127, 127)
        fitted = {"centre": scaler.mean_, "spread": scaler.scale_, "points": points.astype(np.int8)}
        fitted["pairs"] = rows.astype(np.int32)
        kernel = self._similarities(fitted, descriptors)
        penalties = self.settings["regularisation"] / train.balancing_weights

        def times_gram(weights: np.ndarray) -> np.ndarray:
            pulled = np.ascontiguousarray((_links(rows, weights, len(kernel)) @ kernel).T)
            return np.asarray(_row_products(kernel, pulled, rows) + penalties * weights)

        gram = LinearOperator((len(rows), len(rows)), times_gram, dtype=np.float64)
        weights, _ = cg(gram, 2.0 * train.labels - 1, rtol=1e-3, maxiter=1000)
        return fitted | {"weights": weights.astype(np.float32)}

    def score(self, fitted: Entry, inputs: Sequence[Partners]) -> np.ndarray:
        scores = []
        for start in range(0, len(inputs), 10 * _PAIRS_AT_ONCE):
            descriptors, rows = index_partners(inputs[start : start + 10 * _PAIRS_AT_ONCE])
            left = self.left_factors(fitted, descriptors)
            scores.append(_row_products(left, self.right_factors(fitted, descriptors), rows))
        return np.asarray(expit(np.concatenate(scores)))

    def left_factors(self, fitted: Entry, descriptors: np.ndarray) -> np.ndarray:
        """A row for each protein. Its product with another's right factors is their log-odds."""
        links = _links(fitted["pairs"], fitted["weights"], len(fitted["points"]))
        return np.asarray(_LOG_ODDS_A_UNIT * self._similarities(fitted, descriptors) @ links)

    def right_factors(self, fitted: Entry, descriptors: np.ndarray) -> np.ndarray:
        return self._similarities(fitted, descriptors)

    def _similarities(self, fitted: Entry, descriptors: np.ndarray) -> np.ndarray:
        points = ((descriptors - fitted["centre"]) / fitted["spread"]).astype(np.float32)
        stored = fitted["points"].astype(np.float32) / _STEPS_A_DEVIATION
        return np.asarray(rbf_kernel(points, stored, gamma=_SHARPNESS / points.shape[1]))


def _links(rows: np.ndarray, weights: np.ndarray, size: int) -> csr_array:
    half = csr_array((weights.astype(np.float32), tuple(rows.T)), shape=(size, size))
    return csr_array(half + half.T)


def _row_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray) -> np.ndarray:
    runs = np.array_split(rows, -(-len(rows) // _PAIRS_AT_ONCE))
    products = [np.einsum("ij,ij->i", left[run[:, 0]], right[run[:, 1]]) for run in runs]
    return np.concatenate(products, dtype=np.float64)
