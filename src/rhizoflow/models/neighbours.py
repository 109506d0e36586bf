"""Finding the training proteins that a new protein most resembles."""

import numpy as np

from rhizoflow.features.source import Feature
from rhizoflow.io.store import Entry
from rhizoflow.models.registry import ModelSpec

DIMENSIONS = 48


def mapped_features(spec: ModelSpec) -> list[Feature]:
    """The model's embeddings, or its profiles if it has none."""
    embeddings = [f for f in spec.features if f.kind in ("embedding", "pooled")]
    return embeddings or [f for f in spec.features if f.kind in ("blosum62", "pssm")]


def map_proteins(descriptors: np.ndarray) -> Entry:
    """A small map of the training proteins: their leading principal components."""
    centre, spread = descriptors.mean(axis=0), descriptors.std(axis=0) + 1e-6
    standardised = (descriptors - centre) / spread
    _, directions = np.linalg.eigh(standardised.T @ standardised)
    atlas = {"centre": centre, "projection": directions[:, -DIMENSIONS:] / spread[:, None]}
    return atlas | {"places": _place(atlas, descriptors).astype(np.float16)}


def nearest(atlas: Entry, descriptor: np.ndarray, count: int) -> list[tuple[int, float]]:
    """Row numbers and cosine similarities, best first."""
    similarities = atlas["places"] @ _place(atlas, descriptor[None])[0]
    return [(int(row), float(similarities[row])) for row in np.argsort(-similarities)[:count]]


def _place(atlas: Entry, descriptors: np.ndarray) -> np.ndarray:
    places = (descriptors - atlas["centre"]) @ atlas["projection"]
    return np.asarray(places / np.linalg.norm(places, axis=1, keepdims=True))
