"""Kernel ridge regression on pairs of mean embeddings.

Two pairs are alike if their proteins are, matched either way round:
k(ab, cd) = k(a, c) k(b, d) + k(a, d) k(b, c) + cos(a, b) cos(c, d). The last term lets it learn
that relatives bind each other. A pair's score is then a symmetric bilinear form, so all against
all is one matrix product.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit
from sklearn.preprocessing import StandardScaler

from rhizoflow.features.descriptors import describe_proteins, unit_rows
from rhizoflow.features.source import FeatureSource
from rhizoflow.interactions.models.base import PairModel, Partners, index_partners
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples
from rhizoflow.models.pooled import in_eight_bits, not_converged
from rhizoflow.models.spec import PenaltySettings

_SHARPNESS = 2  # k(a, b) = exp(sharpness * (cos(a, b) - 1))
_LOG_ODDS_A_UNIT = 4
_PAIRS_AT_ONCE = 2000
_MAX_ITERATIONS = 1000
# A fit keeps its constants. Those of release 0.1.0 did not, and had these.
_UNSTATED = {"sharpness": np.array([2.0]), "log_odds_a_unit": np.array([4.0])}


class PairKernel(PairModel[Entry]):
    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        return describe_proteins(source, self.features, keys)

    def fit(self, train: Examples[Partners], validation: Examples[Partners], seed: int) -> Entry:
        descriptors, rows = index_partners(train.inputs)
        scaler = StandardScaler().fit(descriptors)
        points = in_eight_bits(scaler.transform(descriptors))
        directions = unit_rows(points)
        kernel = _kernel(directions, points, _SHARPNESS)
        cosines = _row_products(directions, directions, rows)
        penalty = self.spec.settings_as(PenaltySettings).regularisation

        def times_gram(weights: np.ndarray) -> np.ndarray:
            pulled = np.ascontiguousarray((_links(rows, weights, len(kernel)) @ kernel).T)
            crossed = _row_products(kernel, pulled, rows)
            return np.asarray(crossed + cosines * (cosines @ weights) + penalty * weights)

        gram = LinearOperator((len(rows), len(rows)), times_gram, dtype=np.float64)
        weights, failure = cg(gram, 2.0 * train.labels - 1, rtol=1e-4, maxiter=_MAX_ITERATIONS)
        if failure:
            raise not_converged(self.spec.name)
        return {
            "centre": scaler.mean_.astype(np.float32),
            "spread": scaler.scale_.astype(np.float32),
            "points": points,
            "pairs": rows.astype(np.min_scalar_type(len(points))),
            "weights": weights.astype(np.float32),
            "cosine_weight": np.array([cosines @ weights], dtype=np.float32),
            "sharpness": np.array([_SHARPNESS], dtype=np.float64),
            "log_odds_a_unit": np.array([_LOG_ODDS_A_UNIT], dtype=np.float64),
        }

    def score(self, fitted: Entry, inputs: Sequence[Partners]) -> np.ndarray:
        scores = []
        for start in range(0, len(inputs), 10 * _PAIRS_AT_ONCE):
            descriptors, rows = index_partners(inputs[start : start + 10 * _PAIRS_AT_ONCE])
            factors = self.factors(fitted, descriptors)
            scores.append(_row_products(self.weigh(fitted, factors), factors, rows))
        return np.asarray(expit(np.concatenate(scores)))

    def factors(self, fitted: Entry, descriptors: np.ndarray) -> np.ndarray:
        """A row for each protein: its likeness to each training protein, then its direction."""
        directions = unit_rows((descriptors - fitted["centre"]) / fitted["spread"])
        sharpness = (_UNSTATED | fitted)["sharpness"].item()
        return np.hstack([_kernel(directions, fitted["points"], sharpness), directions])

    def weigh(self, fitted: Entry, factors: np.ndarray) -> np.ndarray:
        """Rows whose product with another protein's factors is the pair's log-odds."""
        likenesses, directions = np.hsplit(factors, [len(fitted["points"])])
        links = _links(fitted["pairs"], fitted["weights"], len(fitted["points"]))
        weighed = np.hstack([likenesses @ links, fitted["cosine_weight"] * directions])
        return np.asarray((_UNSTATED | fitted)["log_odds_a_unit"].item() * weighed)


def _kernel(directions: np.ndarray, points: np.ndarray, sharpness: float) -> np.ndarray:
    return np.asarray(np.exp(sharpness * (directions @ unit_rows(points).T - 1)))


def _links(rows: np.ndarray, weights: np.ndarray, size: int) -> csr_array:
    half = csr_array((weights.astype(np.float32), tuple(rows.T)), shape=(size, size))
    return csr_array(half + half.T)


def _row_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray) -> np.ndarray:
    runs = np.array_split(rows, -(-len(rows) // _PAIRS_AT_ONCE))
    products = [np.einsum("ij,ij->i", left[run[:, 0]], right[run[:, 1]]) for run in runs]
    return np.concatenate(products, dtype=np.float64)
