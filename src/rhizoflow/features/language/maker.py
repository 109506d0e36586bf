"""All of a language model's features of a protein, from one pass."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from rhizoflow.compute import Compute
from rhizoflow.features.graphs import summarise_contacts
from rhizoflow.features.language.encoder import Encoder, Encoding
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.making import Maker
from rhizoflow.features.source import Feature
from rhizoflow.io.store.shelves import Entry
from rhizoflow.parallel import map_in_threads


class LanguageMaker(Maker):
    def __init__(self, weights: Weights, features: Sequence[Feature], compute: Compute) -> None:
        self.label = weights.name
        self._weights, self._features, self._compute = weights, features, compute
        self._layer_of = {
            feature: feature.layer or weights.layers
            for feature in features
            if feature.kind != "contacts"
        }

    def make(self, sequences: Mapping[str, str]) -> Iterator[dict[Feature, Entry]]:
        encodings = self._encoder.encode(sequences.values())
        return map_in_threads(self._entries, encodings, self._compute.threads)

    def made_with(self) -> dict[str, str]:
        return self._compute.describe()

    @cached_property
    def _encoder(self) -> Encoder:
        contacts = any(feature.kind == "contacts" for feature in self._features)
        return load_encoder(self._weights, self._compute, list(self._layer_of.values()), contacts)

    def _entries(self, encoding: Encoding) -> dict[Feature, Entry]:
        return {feature: self._entry(feature, encoding) for feature in self._features}

    def _entry(self, feature: Feature, encoding: Encoding) -> Entry:
        if feature.kind == "contacts":
            assert encoding.contacts is not None
            return summarise_contacts(encoding.contacts)
        states = encoding.states[self._layer_of[feature]]
        if feature.kind == "pooled":
            return {"values": states.mean(axis=0, dtype=np.float64).astype(np.float32)}
        return {"values": states.astype(np.float16)}
