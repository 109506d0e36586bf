"""An index of some species' sequences and families, in which any protein finds its relatives."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from rhizoflow.homology.families import FamilyIndex, FamilyKmers, FamilySearch, Placement
from rhizoflow.homology.kmers import SPACED_7_MERS, Kmers, KmerScheme
from rhizoflow.homology.nearest import GeneIndex, GeneSearch, Nearest
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import (
    Arrays,
    nested,
    pack_names,
    pack_record,
    part,
    unpack_names,
    unpack_record,
)


@dataclass(frozen=True)
class IndexConstants:
    """An index records these, so that a change to a default alters no stored model."""

    kmers: KmerScheme = SPACED_7_MERS
    genes: GeneSearch = field(default_factory=GeneSearch)
    families: FamilySearch = field(default_factory=FamilySearch)


class IndexedProteome(NamedTuple):
    name: str
    sequences: Sequence[str]
    families: np.ndarray  # each sequence's, as a number, or -1
    genes: GeneIndex | None  # none if it only helps to place proteins in families


class Proteomes:
    """All species, from which an index of any set of them is built."""

    def __init__(
        self,
        species: Sequence[IndexedProteome],
        family_count: int,
        constants: IndexConstants,
        threads: int = 1,
    ) -> None:
        self.species, self.constants = species, constants
        sequences, families = (
            [each.sequences for each in species],
            [each.families for each in species],
        )
        self.family_kmers = FamilyKmers(sequences, families, family_count, constants.kmers, threads)


@dataclass(frozen=True)
class Relatives:
    """Of some proteins."""

    placement: Placement
    nearest: dict[str, Nearest]  # by species


class RelativesIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self.constants = unpack_record(arrays["constants"], IndexConstants)
        self.families = FamilyIndex(part("families", arrays), self.constants.families)
        self.genes = {
            species: GeneIndex(part(f"genes/{species}", arrays), self.constants.genes)
            for species in unpack_names(arrays["species"])
        }

    @classmethod
    def build(cls, proteomes: Proteomes, without: Collection[str] = ()) -> Self:
        used = [each for each in proteomes.species if each.name not in without]
        is_used = np.array([each.name not in without for each in proteomes.species])
        constants = proteomes.constants
        families = FamilyIndex.build(proteomes.family_kmers, is_used, constants.families)
        arrays = {
            "constants": pack_record(constants),
            "species": pack_names([proteome.name for proteome in used if proteome.genes]),
            **nested("families", families.arrays),
        }
        for name, _, gene_families, genes in used:
            if genes:
                arrays |= nested(f"genes/{name}", genes.arrays | {"family": gene_families})
        return cls(arrays)

    def family_of(self, species: str, genes: np.ndarray) -> np.ndarray:
        return picked(self.genes[species].arrays["family"], genes, -1)

    def find(self, sequences: Sequence[str]) -> Relatives:
        """For one chunk of proteins."""
        kmers = Kmers.of(sequences, self.constants.kmers)
        nearest = {species: index.nearest(kmers) for species, index in self.genes.items()}
        gene_votes = self._gene_votes(nearest, len(sequences))
        return Relatives(self.families.place(kmers, gene_votes), nearest)

    def _gene_votes(self, nearest: Mapping[str, Nearest], proteins: int) -> sparse.csr_array:
        """In each species, a family has the hits of its nearest member, less one for chance."""
        shape = (proteins, len(self.families))
        votes = sparse.csr_array(shape, dtype=np.float32)
        for species, found in nearest.items():
            family = self.family_of(species, found.gene)
            repeats = np.tril(family[:, :, None] == family[:, None, :], k=-1).any(axis=2)
            voting = (family >= 0) & ~repeats
            cells = (np.nonzero(voting)[0], family[voting])
            votes += sparse.csr_array((found.hits[voting] - 1, cells), shape, dtype=np.float32)
        return votes

    def without_chance(self, relatives: Relatives) -> Relatives:
        """Only the nearest genes that share many k-mers, or are of the protein's own family."""
        family = relatives.placement.best[:, None]
        nearest = {}
        for species, found in relatives.nearest.items():
            in_family = (self.family_of(species, found.gene) == family) & (family >= 0)
            credible = in_family | (found.hits >= self.constants.genes.confident_hits)
            order = np.argsort(~credible, axis=1, kind="stable")
            kept = np.where(credible, found.gene, -1), found.strength * credible, found.hits
            nearest[species] = Nearest(*(np.take_along_axis(each, order, 1) for each in kept))
        return Relatives(relatives.placement, nearest)
