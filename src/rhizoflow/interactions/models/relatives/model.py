"""`pair-relatives`, as the engine runs it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from rhizoflow.errors import UserError
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.source import FeatureSource
from rhizoflow.interactions.models.relatives.fitting import fit_network
from rhizoflow.interactions.models.relatives.network import Network
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, Model

UNSCORED = 0.0  # the probability of a pair with a protein that has no relative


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
        keys, links = _index(interacting)
        described = describe_proteins(source, self.features, keys)
        embeddings = np.stack([described[key] for key in keys])
        arrays = fit_network([source.sequences[key] for key in keys], embeddings, links)
        # An exported model lists all its training proteins in order of key, with their IDs.
        all_keys, _ = _index(train.inputs)
        return arrays | {"training_rows": np.searchsorted(all_keys, keys).astype(np.uint32)}

    def score(self, fitted: Entry, inputs: Sequence[PairInput]) -> np.ndarray:
        keys, pairs = _index(inputs)
        proteins = Network(fitted).place([inputs[0].source.sequences[key] for key in keys])
        can_score = proteins.placed.has_relative[pairs].all(axis=1)
        return np.where(can_score, expit(proteins.of_pairs(pairs)), UNSCORED)


def _index(inputs: Sequence[PairInput]) -> tuple[list[str], np.ndarray]:
    """The distinct keys in order, and each pair's two positions among them."""
    keys = sorted({key for pair in inputs for key in pair.keys})
    position_of = {key: position for position, key in enumerate(keys)}
    return keys, np.array([[position_of[key] for key in pair.keys] for pair in inputs])
