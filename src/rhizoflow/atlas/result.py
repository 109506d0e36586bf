"""What an atlas says of some proteins. The first axis of every array is the protein."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

import numpy as np

from rhizoflow.io.store.arrays import taken_rows


class Basis(StrEnum):
    MEASURED = "measured"  # it is, or nearly is, a reference gene that has expression
    RELATIVES = "relatives"
    COMPOSITION = "composition"  # no relative was found


class Reason(NamedTuple):
    """Something that raised a gene's `function_score`."""

    text: str  # a plain phrase, such as "its Arabidopsis relative AT1G66470 is a known root gene"
    relative: str = ""  # the reference gene that `text` names, which a page may show by its symbol


@dataclass(frozen=True)
class FunctionInputs:
    """What the score for function takes from a protein's sequence."""

    family: np.ndarray  # as a number, or -1
    codes: np.ndarray
    same_species: np.ndarray  # of the reference gene that it is, or nearly is; else empty
    same_gene: np.ndarray  # that gene's position in its species
    is_identical: np.ndarray


@dataclass(frozen=True)
class AtlasScores:
    """Text is held in arrays of `str` objects, which are empty where there is nothing to name.

    A percentile, from 0 to 100, ranks a gene's preference for the tissue among the expressed
    genes of its species. It is NaN for a gene that is silent or was not measured.
    """

    log_odds: np.ndarray  # calibrated: `probability` is its logistic function
    probability: np.ndarray
    call: np.ndarray
    basis: np.ndarray  # the values of `Basis`
    measured_gene: np.ndarray  # the reference gene, where the basis is `measured`
    measured_label: np.ndarray  # its label in training: 1 or 0, else -1
    known_gene: np.ndarray  # a near relative with a known function in the tissue
    family: np.ndarray

    # Proteins by `species`: the members of the protein's family.
    species: tuple[str, ...]
    members_measured: np.ndarray
    members_specific: np.ndarray
    members_percentile: np.ndarray  # their mean

    # Proteins by `nearest_species` by neighbours, the nearest first. Weak matches are left out.
    nearest_species: tuple[str, ...]
    nearest_gene: np.ndarray
    nearest_strength: np.ndarray  # the share of k-mers in common: 1 for the same sequence
    nearest_percentile: np.ndarray
    nearest_specific: np.ndarray  # whether all of that gene's tables call it specific

    function_inputs: FunctionInputs | None = None  # none if the atlas has no score for function

    @property
    def specific_species(self) -> np.ndarray:
        """In how many species the protein's family has a specific member."""
        return np.asarray(np.count_nonzero(self.members_specific, axis=1))

    @property
    def measured_species(self) -> np.ndarray:
        """In how many species the protein's family has a member with expression."""
        return np.asarray(np.count_nonzero(self.members_measured, axis=1))

    @property
    def measured_in(self) -> np.ndarray:
        """The species of `measured_gene`, or the empty string."""
        species = np.full(len(self.measured_gene), "", object)
        rows = np.flatnonzero(self.measured_gene != "")
        is_it = self.nearest_gene[rows] == self.measured_gene[rows, None, None]
        species[rows] = np.array(self.nearest_species, object)[is_it.any(axis=2).argmax(axis=1)]
        return species

    def take(self, rows: Sequence[int] | np.ndarray) -> Self:
        """The proteins at those positions."""
        return taken_rows(self, np.asarray(rows, dtype=np.intp))
