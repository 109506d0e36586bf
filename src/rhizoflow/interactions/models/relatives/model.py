"""Fitting `pair-relatives`: signatures and vectors of interacting proteins, and their links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from rhizoflow.errors import UserError
from rhizoflow.features.descriptors import describe_proteins, standardised, unit_rows
from rhizoflow.features.source import FeatureSource
from rhizoflow.homology.kmers import chunks
from rhizoflow.interactions.models.base import index_pairs
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.interactions.models.relatives.network import Network, PlacedProteins
from rhizoflow.interactions.models.relatives.placing import Placer, dipeptides
from rhizoflow.interactions.models.relatives.signatures import fit_signatures
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store.arrays import Arrays, nested
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, Model

UNSCORED = 0.0  # the probability of a pair with a protein that has no relative
_DIMENSIONS = 128
_WHITENING = 0.7  # 0 keeps the components' variances, and 1 makes them equal
_DIPEPTIDE_PENALTY = 2000.0


class PairInput(NamedTuple):
    keys: list[str]
    source: FeatureSource  # embeddings are read only in a fit: a scored protein may have none


class PairRelatives(Model[PairInput, Entry]):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, PairInput]:
        return {key: PairInput(proteins_in(key), source) for key in keys}

    def fit(self, train: Examples[PairInput], validation: Examples[PairInput], seed: int) -> Entry:
        """Only interactions count. The negatives serve to evaluate and to calibrate."""
        interacting = [
            pair
            for pair, label in zip(train.inputs, train.labels, strict=True)
            if label and len(set(pair.keys)) == 2
        ]
        if not interacting:
            raise UserError(f"{self.spec.name} needs interactions between different proteins.")
        source = interacting[0].source
        keys, links = index_pairs([pair.keys for pair in interacting])
        described = describe_proteins(source, self.features, keys)
        embeddings = np.stack([described[key] for key in keys])
        arrays = fit_network([source.sequences[key] for key in keys], embeddings, links)
        # An exported model lists all its training proteins in order of key, with their IDs.
        all_keys, _ = index_pairs([pair.keys for pair in train.inputs])
        return arrays | {"training_rows": np.searchsorted(all_keys, keys).astype(np.uint32)}

    def score(self, fitted: Entry, inputs: Sequence[PairInput]) -> np.ndarray:
        keys, pairs = index_pairs([pair.keys for pair in inputs])
        sequences = [inputs[0].source.sequences[key] for key in keys]
        proteins = PlacedProteins(Network(fitted), sequences)
        can_score = proteins.can_score[pairs].all(axis=1)
        return np.where(can_score, expit(proteins.of_pairs(pairs)), UNSCORED)


def fit_network(sequences: Sequence[str], embeddings: np.ndarray, links: np.ndarray) -> Arrays:
    """`links` has the positions of two different proteins in each row, and leaves none out."""
    vectors = _vectors(embeddings)
    position_type = np.min_scalar_type(len(sequences))
    arrays = {
        "links": np.unique(np.sort(links), axis=0).astype(position_type),
        "vectors": _in_eight_bits(vectors),
        **_fit_dipeptides(sequences, vectors),
        **nested("signatures", fit_signatures(sequences)),
    }
    least_strength = Placer(arrays, Constants()).strength_by_chance(sequences)
    return arrays | nested("constants", Constants(least_strength=least_strength).as_arrays())


def _vectors(embeddings: np.ndarray) -> np.ndarray:
    """Directions in the embeddings' principal components."""
    scaled, _, _ = standardised(embeddings)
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
    scaled, centre, spread = standardised(counts)
    gram = scaled.T @ scaled + _DIPEPTIDE_PENALTY * np.eye(scaled.shape[1])
    weights = np.linalg.solve(gram, scaled.T @ vectors)
    return {
        "texture_centre": centre.astype(np.float32),
        "texture_spread": spread.astype(np.float32),
        "texture_weights": weights.astype(np.float16),
    }
