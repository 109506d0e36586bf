"""The one way to make features: a maker streams them, into the store or into memory."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack

from threadpoolctl import threadpool_limits

from rhizoflow.features.source import Feature, FeaturesInMemory
from rhizoflow.io.store.shelves import Entry, Recipe, Store
from rhizoflow.progress import track

PROTEINS_IN_MEMORY = 64


class Maker(ABC):
    """Makes the features that come from one pass over a protein. Building one is cheap."""

    label: str  # for the lines of progress

    @abstractmethod
    def make(self, sequences: Mapping[str, str]) -> Iterator[dict[Feature, Entry]]:
        """Entries for each sequence, lazily and in order, exactly as the store keeps them."""

    def made_with(self) -> dict[str, str]:
        """The programs, device and precision that it uses."""
        return {}


def make_into_store(
    maker: Maker, sequences: Mapping[str, str], store: Store, recipes: Mapping[Feature, Recipe]
) -> None:
    """Compute what the store lacks, so a retry keeps what was done."""
    lacking = {
        feature: set(store.shelf(recipe).to_compute(sequences))
        for feature, recipe in recipes.items()
    }
    # By length, so that a padded batch wastes little.
    keys = sorted(set().union(*lacking.values()), key=lambda key: (len(sequences[key]), key))
    if not keys:
        return
    lengths = [len(sequences[key]) for key in keys]
    made = track(maker.make({key: sequences[key] for key in keys}), len(keys), maker.label, lengths)
    with ExitStack() as stack, threadpool_limits(1):
        writers = {
            feature: stack.enter_context(store.writer(recipe, maker.made_with()))
            for feature, recipe in recipes.items()
        }
        for key, entries in zip(keys, made, strict=True):
            for feature, entry in entries.items():
                if key in lacking[feature]:
                    writers[feature].add(key, entry)


def make_in_memory(
    makers: Sequence[Maker], sequences: Mapping[str, str]
) -> Iterator[FeaturesInMemory]:
    """The features of a few proteins at a time, in order. A proteome's would not fit."""
    streams = [maker.make(sequences) for maker in makers]
    keys = list(sequences)
    for start in range(0, len(keys), PROTEINS_IN_MEMORY):
        batch = keys[start : start + PROTEINS_IN_MEMORY]
        entries: dict[Feature, dict[str, Entry]] = defaultdict(dict)
        for stream in streams:
            for key in batch:
                for feature, entry in next(stream).items():
                    entries[feature][key] = entry
        yield FeaturesInMemory({key: sequences[key] for key in batch}, dict(entries))
