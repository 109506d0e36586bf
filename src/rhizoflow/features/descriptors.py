"""Fixed-length descriptions of a protein, for models that do not read residue by residue."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.features.composition import class_counts
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.sequences import AMINO_ACIDS


def bigram(profile: np.ndarray) -> np.ndarray:
    """The mean product of each column at one position with each column at the next."""
    rows = profile.astype(np.float64)
    return np.ravel(rows[:-1].T @ rows[1:] / max(1, len(rows) - 1))


def composition(sequence: str) -> np.ndarray:
    return np.asarray(class_counts([sequence], AMINO_ACIDS)[0] / len(sequence))


def unit_rows(values: np.ndarray) -> np.ndarray:
    """Each row at length 1, so that the product of two is their cosine. Zeros stay zeros."""
    rows = values.astype(np.float32)
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


def standardised(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The columns at mean 0 and deviation 1, and the centre and spread that they had."""
    centre, spread = values.mean(axis=0), values.std(axis=0)
    spread[spread < 1e-6] = 1
    return (values - centre) / spread, centre, spread


def describe_proteins(
    source: FeatureSource, features: Sequence[Feature], keys: Sequence[str]
) -> dict[str, np.ndarray]:
    """Side by side: the bigram of each profile and the mean of each embedding."""
    parts: dict[str, list[np.ndarray]] = {key: [] for key in keys}
    for feature in features:
        for key, entry in source.read(feature, keys):
            values = entry["values"]
            if feature.kind in ("blosum62", "pssm"):
                values = bigram(values)
            elif feature.kind == "embedding":
                values = values.mean(axis=0, dtype=np.float64)
            parts[key].append(values)
    return {key: np.concatenate(arrays, dtype=np.float32) for key, arrays in parts.items()}
