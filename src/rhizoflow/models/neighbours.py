"""Finding the training proteins that a new protein most resembles."""

from typing import NamedTuple

import numpy as np

from rhizoflow.features.descriptors import standardised, unit_rows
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
        (place,) = unit_rows((descriptor[None] - self.centre) @ self.projection)
        similarities = self.places @ place
        rows = np.argsort(-similarities)[:count]
        return rows, similarities[rows]


def mapped_features(spec: ModelSpec) -> list[Feature]:
    """The model's embeddings, or its profiles if it has none."""
    embeddings = [feature for feature in spec.features if feature.kind in ("embedding", "pooled")]
    profiles = [feature for feature in spec.features if feature.kind in ("blosum62", "pssm")]
    return embeddings or profiles


def map_proteins(descriptors: np.ndarray) -> ProteinMap:
    scaled, centre, spread = standardised(descriptors)
    axes = np.linalg.eigh(scaled.T @ scaled).eigenvectors[:, -DIMENSIONS:]
    return ProteinMap(centre, axes / spread[:, None], unit_rows(scaled @ axes).astype(np.float16))
