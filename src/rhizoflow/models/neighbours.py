"""Finding the training proteins that a new protein most resembles."""

from typing import NamedTuple

import numpy as np

from rhizoflow.features.source import Feature
from rhizoflow.models.spec import ModelSpec

DIMENSIONS = 48


class ProteinMap(NamedTuple):
    """The training proteins on their leading principal components."""

    centre: np.ndarray
    projection: np.ndarray
    places: np.ndarray  # a unit vector for each training protein

    @property
    def protein_count(self) -> int:
        return len(self.places)

    def nearest(self, descriptor: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Row numbers and cosine similarities, best first."""
        (place,) = _unit_rows((descriptor[None] - self.centre) @ self.projection)
        similarities = self.places @ place
        rows = np.argsort(-similarities)[:count]
        return rows, similarities[rows]


def mapped_features(spec: ModelSpec) -> list[Feature]:
    """The model's embeddings, or its profiles if it has none."""
    embeddings = [feature for feature in spec.features if feature.kind in ("embedding", "pooled")]
    profiles = [feature for feature in spec.features if feature.kind in ("blosum62", "pssm")]
    return embeddings or profiles


def map_proteins(descriptors: np.ndarray) -> ProteinMap:
    centre, spread = descriptors.mean(axis=0), descriptors.std(axis=0) + 1e-6
    standardised = (descriptors - centre) / spread
    _, directions = np.linalg.eigh(standardised.T @ standardised)
    projection = directions[:, -DIMENSIONS:] / spread[:, None]
    places = _unit_rows((descriptors - centre) @ projection)
    return ProteinMap(centre, projection, places.astype(np.float16))


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
