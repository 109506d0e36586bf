"""Placing proteins in families, by the k-mers that the families' members share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import KMER_BITS, KMER_SPACE, Kmers
from rhizoflow.homology.postings import Postings, at_least, best_entries, picked
from rhizoflow.io.store.arrays import Arrays, rank_in_group, starts_run

CANDIDATES = 12
PLACED = 0.9  # the least support that counts as a placement
MAX_HOLDERS = 24
_SHARING = 0.5
_SIZE_OFFSET = 100
_RELATED_VOTES = 2.5
_BLOCK_MEMBERS = 1000
_SPECIES_BITS = 10


@dataclass(frozen=True)
class Placement:
    """Proteins by candidate families, the likeliest first."""

    family: np.ndarray  # -1 where there are no more
    support: np.ndarray

    @property
    def best(self) -> np.ndarray:
        """Each protein's family, or -1 where chance could have given as much support."""
        return np.where(self.support[:, 0] >= PLACED, self.family[:, 0], -1)


class FamilyIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self._postings = Postings(arrays)

    @classmethod
    def build(
        cls, sequences: Sequence[str], family: np.ndarray, species: np.ndarray, budget: np.ndarray
    ) -> Self:
        """From each sequence's family and species, as numbers. A family keeps `budget` k-mers."""
        order = np.argsort(family, kind="stable")
        # A block of whole families at a time, so that memory does not grow with the proteomes.
        block_starts = np.unique(np.searchsorted(family[order], family[order][::_BLOCK_MEMBERS]))
        blocks = []
        for members in np.split(order, block_starts[1:]):
            kmers = Kmers.of([sequences[member] for member in members])
            blocks.append(_most_conserved(kmers, family[members], species[members], budget))
        entries = np.concatenate(blocks)
        kmer, holder = entries % KMER_SPACE, entries >> KMER_BITS
        return cls(Postings.build(kmer, holder, len(budget), MAX_HOLDERS).arrays)

    def place(self, kmers: Kmers, gene_votes: sparse.csr_array) -> Placement:
        """`gene_votes`, proteins by families, adds what the nearest genes say."""
        votes = self._postings.votes(kmers, _SHARING)
        votes.data[votes.data <= 1] = 0  # one k-mer is chance
        votes.eliminate_zeros()
        protein, family, total = at_least(votes + gene_votes, 1)
        support = total / self._size_penalty(family)
        best = best_entries(protein, family, support, len(kmers.counts), CANDIDATES)
        return Placement(picked(family, best, -1), picked(support, best, 0))

    def affinities(self) -> sparse.csr_array:
        """Families by families: how much their k-mers overlap, as those of a superfamily do."""
        overlaps = self._postings.overlaps(_SHARING)
        related = (overlaps.row != overlaps.col) & (overlaps.data > _RELATED_VOTES)
        first, second = overlaps.row[related], overlaps.col[related]
        affinity = overlaps.data[related] / (self._size_penalty(first) * self._size_penalty(second))
        return sparse.csr_array((affinity, (first, second)), shape=overlaps.shape)

    def _size_penalty(self, family: np.ndarray) -> np.ndarray:
        """A family of many k-mers collects more votes by chance."""
        return np.asarray((self._postings.sizes[family] + _SIZE_OFFSET) ** 0.25)


def _most_conserved(
    kmers: Kmers, family: np.ndarray, species: np.ndarray, budget: np.ndarray
) -> np.ndarray:
    """Family and k-mer, as one number, of the k-mers in most species and then in most members."""
    entries = family[kmers.protein].astype(np.int64) << KMER_BITS | kmers.kmer
    with_species = np.sort(entries << _SPECIES_BITS | species[kmers.protein])
    opens_entry = starts_run(with_species >> _SPECIES_BITS)
    entry_of = np.cumsum(opens_entry) - 1
    member_count = np.bincount(entry_of)
    species_count = np.bincount(entry_of[starts_run(with_species)])
    entries = with_species[opens_entry] >> _SPECIES_BITS

    # Ties go to the highest k-mers, because the gene indexes already hold the lowest.
    conservation = np.minimum(species_count, 3) * 4 + np.minimum(member_count - 1, 3)
    holder, kmer = entries >> KMER_BITS, entries % KMER_SPACE
    ranked = np.sort((holder * 16 + conservation) << KMER_BITS | kmer)[::-1]
    holder, kmer = ranked >> (KMER_BITS + 4), ranked % KMER_SPACE
    return np.asarray((holder << KMER_BITS | kmer)[rank_in_group(holder) < budget[holder]])
