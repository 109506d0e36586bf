"""Fitting: signatures and vectors of the proteins that interact, and the network between them."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.homology.kmers import chunks
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.dipeptides import dipeptides
from rhizoflow.interactions.models.relatives.placing import unit_rows
from rhizoflow.interactions.models.relatives.signatures import build_signatures
from rhizoflow.io.store.arrays import Arrays, nested

_DIMENSIONS = 128
_WHITENING = 0.7  # 0 keeps the components' variances, and 1 makes them equal
_DIPEPTIDE_PENALTY = 2000.0


def fit_network(sequences: Sequence[str], embeddings: np.ndarray, links: np.ndarray) -> Arrays:
    """`links` has the positions of two different proteins in each row, and leaves none out."""
    vectors = _vectors(embeddings)
    position_type = np.min_scalar_type(len(sequences))
    return {
        "links": np.unique(np.sort(links), axis=0).astype(position_type),
        "vectors": _in_eight_bits(vectors),
        **_fit_dipeptides(sequences, vectors),
        **nested("signatures", build_signatures(sequences).arrays),
        **nested("constants", Constants().as_arrays()),
    }


def _standardised(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    centre, spread = values.mean(axis=0), values.std(axis=0)
    spread[spread < 1e-6] = 1
    return (values - centre) / spread, centre, spread


def _vectors(embeddings: np.ndarray) -> np.ndarray:
    """Directions in the embeddings' principal components."""
    scaled, _, _ = _standardised(embeddings)
    variances, axes = np.linalg.eigh(scaled.T @ scaled)
    count = min(_DIMENSIONS, len(scaled) - 1)
    variances, axes = variances[::-1][:count], axes[:, ::-1][:, :count]
    weights = np.maximum(variances, 1e-4 * variances[0] + 1e-12) ** (-_WHITENING / 2)
    return unit_rows(scaled @ axes * weights)


def _in_eight_bits(vectors: np.ndarray) -> np.ndarray:
    """Only a row's direction counts, so each fills the range."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.asarray(np.round(127 * vectors / largest), dtype=np.int8)


def _fit_dipeptides(sequences: Sequence[str], vectors: np.ndarray) -> Arrays:
    """Ridge regression from a protein's dipeptides to its vector."""
    counts = np.vstack([dipeptides(sequences[chunk]) for chunk in chunks(sequences)])
    scaled, centre, spread = _standardised(counts)
    gram = scaled.T @ scaled + _DIPEPTIDE_PENALTY * np.eye(scaled.shape[1])
    weights = np.linalg.solve(gram, scaled.T @ vectors)
    return {
        "texture_centre": centre.astype(np.float32),
        "texture_spread": spread.astype(np.float32),
        "texture_weights": weights.astype(np.float16),
    }
