"""What the pair models share: each protein is described once, however many pairs it is in."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rhizoflow.features.source import FeatureSource
from rhizoflow.io.sequences import proteins_in
from rhizoflow.models.base import Fitted, Model


class Partner(NamedTuple):
    key: str
    values: np.ndarray


Partners = tuple[Partner, ...]  # two, in the order of their keys and never of a user's columns


class PairModel(Model[Partners, Fitted]):
    @abstractmethod
    def describe(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        """A vector for each protein."""

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Partners]:
        proteins = {protein for key in keys for protein in proteins_in(key)}
        described = self.describe(source, sorted(proteins))
        partners = {key: Partner(key, values) for key, values in described.items()}
        return {key: tuple(partners[end] for end in proteins_in(key)) for key in keys}


def index_pairs(pairs: Sequence[Iterable[str]]) -> tuple[list[str], np.ndarray]:
    """The distinct keys in order, and each pair's two positions among them."""
    keys = sorted({key for pair in pairs for key in pair})
    position_of = {key: position for position, key in enumerate(keys)}
    return keys, np.array([[position_of[key] for key in pair] for pair in pairs])


def index_partners(inputs: Sequence[Partners]) -> tuple[np.ndarray, np.ndarray]:
    """A row for each distinct protein, in order of key, and each pair's two row numbers."""
    values = dict(partner for pair in inputs for partner in pair)
    keys, rows = index_pairs([[partner.key for partner in pair] for pair in inputs])
    return np.stack([values[key] for key in keys]), rows
