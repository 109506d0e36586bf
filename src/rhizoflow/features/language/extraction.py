"""All of a language model's features of a protein, from one pass."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.compute import Compute
from rhizoflow.features.graphs import summarise_contacts
from rhizoflow.features.language.encoder import Encoding
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Entry, Recipe, Store
from rhizoflow.parallel import map_in_threads
from rhizoflow.progress import track


class Extractor:
    def __init__(self, weights: Weights, features: Sequence[Feature], compute: Compute) -> None:
        self._features, self._threads = features, compute.threads
        self._layer_of = {f: f.layer or weights.layers for f in features if f.kind != "contacts"}
        contacts = any(feature.kind == "contacts" for feature in features)
        self._encoder = load_encoder(weights, compute, list(self._layer_of.values()), contacts)

    def extract(self, sequences: Iterable[str]) -> Iterator[dict[Feature, Entry]]:
        """Entries for each sequence, in order, exactly as the store keeps them."""
        return map_in_threads(self._entries, self._encoder.encode(sequences), self._threads)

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


def extract_into(
    store: Store,
    recipes: Mapping[Feature, Recipe],
    weights: Weights,
    sequences: Mapping[str, str],
    compute: Compute,
) -> None:
    """Compute what the store lacks of these sequences' features."""
    lacking = {f: set(store.shelf(recipe).lacking(sequences)) for f, recipe in recipes.items()}
    # By length, so that a padded batch wastes little.
    keys = sorted(set().union(*lacking.values()), key=lambda key: (len(sequences[key]), key))
    if not keys:
        return
    extractor = Extractor(weights, list(recipes), compute)
    ordered = [sequences[key] for key in keys]
    extracted = track(extractor.extract(ordered), len(keys), weights.name, list(map(len, ordered)))
    with ExitStack() as stack, threadpool_limits(1):
        writers = {
            feature: stack.enter_context(store.writer(recipe, compute.describe()))
            for feature, recipe in recipes.items()
        }
        for key, entries in zip(keys, extracted, strict=True):
            for feature, entry in entries.items():
                if key in lacking[feature]:
                    writers[feature].add(key, entry)
