"""What the pair models share: each protein is described once, however many pairs it is in."""

from abc import abstractmethod
from collections.abc import Sequence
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


def index_partners(inputs: Sequence[Partners]) -> tuple[np.ndarray, np.ndarray]:
    """A row for each distinct protein, in order of key, and each pair's two row numbers."""
    distinct = {partner.key: partner.values for pair in inputs for partner in pair}
    row_of = {key: row for row, key in enumerate(sorted(distinct))}
    rows = np.array([[row_of[partner.key] for partner in pair] for pair in inputs])
    return np.stack([distinct[key] for key in row_of]), rows
