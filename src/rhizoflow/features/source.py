"""How a model names its features and reads them, wherever they are kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rhizoflow.features.blosum import blosum62
from rhizoflow.io.store.shelves import Entry, Recipe, Shelf, Store


class Feature(NamedTuple):
    """`blosum62`, `pssm` and `embedding` have a row a residue; `pooled` is the mean embedding.

    `contacts` is a contact map's summary. `network` and `domains` come from the user's files.
    """

    kind: str
    model: str = ""  # the language model
    layer: int = 0  # counted from 1; 0 is the last

    @property
    def name(self) -> str:
        return " ".join(str(part) for part in self if part)


PSSM = Feature("pssm")


class FeatureSource(ABC):
    sequences: Mapping[str, str]

    def read(self, feature: Feature, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        """Entries in no particular order. All but contacts have their array under `values`."""
        if feature.kind == "blosum62":  # a table lookup is quicker than any store
            return ((key, {"values": blosum62(self.sequences[key])}) for key in keys)
        return self._read_computed(feature, keys)

    def entry(self, feature: Feature, key: str) -> Entry:
        return dict(self.read(feature, [key]))[key]

    @abstractmethod
    def _read_computed(
        self, feature: Feature, keys: Iterable[str]
    ) -> Iterator[tuple[str, Entry]]: ...


@dataclass
class FeaturesInMemory(FeatureSource):
    sequences: Mapping[str, str]
    entries: dict[Feature, dict[str, Entry]]

    def _read_computed(self, feature: Feature, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        return ((key, self.entries[feature][key]) for key in keys)


@dataclass(frozen=True)
class Location:
    """Where a feature is in the store.

    A value from a user's file does not follow from the sequence, so it has an entry key of its
    own, under the `external` recipe. Any other is under `computed`, by sequence key.
    """

    computed: Recipe | None
    external: Recipe | None = None
    external_keys: dict[str, str] = field(default_factory=dict)

    def address(self, key: str) -> tuple[Recipe, str]:
        recipe = self.external if key in self.external_keys else self.computed
        assert recipe is not None
        return recipe, self.external_keys.get(key, key)


@dataclass
class StoredFeatures(FeatureSource):
    sequences: Mapping[str, str]
    store: Store
    locations: Mapping[str, Location]  # by feature name
    _shelves: dict[str, Shelf] = field(default_factory=dict)

    def _read_computed(self, feature: Feature, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        location = self.locations[feature.name]
        owners: dict[str, dict[str, list[str]]] = {}
        for key in keys:
            recipe, entry_key = location.address(key)
            if recipe.name not in self._shelves:
                self._shelves[recipe.name] = self.store.shelf(recipe)
            owners.setdefault(recipe.name, {}).setdefault(entry_key, []).append(key)
        for name, keys_of in owners.items():
            for entry_key, entry in self._shelves[name].read(keys_of):
                yield from ((key, entry) for key in keys_of[entry_key])
