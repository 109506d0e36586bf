"""Placing proteins in families, by the k-mers that the families' members share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import KMER_BITS, KMER_SPACE, Kmers, KmerScheme
from rhizoflow.homology.postings import Postings, best_entries, picked
from rhizoflow.io.store.arrays import Arrays, rank_in_group, starts_run
from rhizoflow.parallel import map_in_threads

_BLOCK_MEMBERS = 1000  # of whole families, indexed at a time so that they stay in the cache
_SPECIES_BITS = 10  # a thousand species
_SPECIES_MASK = (1 << _SPECIES_BITS) - 1
_COUNTED_UP_TO = 3  # a k-mer of three species, or of three further members, is fully conserved
_CONSERVATION_LEVELS = (_COUNTED_UP_TO + 1) ** 2


@dataclass(frozen=True)
class FamilySearch:
    """The constants of a family index. They were chosen by placing cabbage and rice."""

    # A family keeps base + growth * sqrt(members) k-mers, which sets the size of the index.
    base_kmers: int = 30
    kmer_growth: int = 92
    max_holders: int = 24  # a k-mer of more families tells little
    sharing: float = 0.5  # a k-mer gives each of its families 1 / holders ** sharing votes
    # Chance gives a family of many k-mers more votes, so they are divided by a root of its size.
    size_offset: int = 100
    size_power: float = 0.25
    candidates: int = 12  # families kept for a protein: its own, and its superfamily's nearest
    least_support: float = 0.9  # of a placement; about 1% of shuffled proteins reach it
    related_votes: float = 2.5  # two families that share no more may be unrelated


@dataclass(frozen=True)
class Placement:
    """Proteins by candidate families, the likeliest first."""

    family: np.ndarray  # -1 where there are no more
    support: np.ndarray
    best: np.ndarray  # each protein's family, or -1 where chance could have given as much support


class FamilyKmers:
    """Every k-mer of every family's members, read once for the indexes of all sets of species."""

    def __init__(
        self,
        sequences: Sequence[Sequence[str]],
        families: Sequence[np.ndarray],
        family_count: int,
        scheme: KmerScheme,
        threads: int = 1,
    ) -> None:
        """From each species' sequences, and their families as numbers or -1."""
        every_sequence = [sequence for of_species in sequences for sequence in of_species]
        species = np.repeat(range(len(families)), list(map(len, families)))
        family = np.concatenate(families)
        counts = [np.bincount(each[each >= 0], minlength=family_count) for each in families]
        self.sizes = np.column_stack(counts)  # families by species

        def occurrences(members: np.ndarray) -> np.ndarray:
            """Family, k-mer and species as one number, in that order."""
            kmers = Kmers.of([every_sequence[member] for member in members.tolist()], scheme)
            entries = _joined(family[members][kmers.protein], kmers.kmer)
            return np.sort(entries << _SPECIES_BITS | species[members][kmers.protein])

        order = np.argsort(family, kind="stable")[np.count_nonzero(family < 0) :]
        starts = np.unique(np.searchsorted(family[order], family[order][::_BLOCK_MEMBERS]))
        self.blocks = list(map_in_threads(occurrences, np.split(order, starts[1:]), threads))


class FamilyIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray], constants: FamilySearch) -> None:
        self.arrays: Arrays = dict(arrays)
        self._postings, self._constants = Postings(arrays), constants

    def __len__(self) -> int:
        return len(self.arrays["sizes"])

    @classmethod
    def build(cls, members: FamilyKmers, is_used: np.ndarray, constants: FamilySearch) -> Self:
        """Of the species for which `is_used` is true."""
        sizes = members.sizes[:, is_used].sum(axis=1)
        budget = constants.base_kmers + constants.kmer_growth * np.sqrt(sizes)
        signatures = []
        for block in members.blocks:
            entries, conservation = _conservation(block[is_used[block & _SPECIES_MASK]])
            signatures.append(_most_conserved(entries, conservation, budget))
        holder, kmer = _split(np.concatenate(signatures))
        postings = Postings.build(kmer, holder, len(sizes), constants.max_holders)
        return cls(postings.arrays, constants)

    def place(self, kmers: Kmers, gene_votes: sparse.csr_array) -> Placement:
        """`gene_votes`, proteins by families, adds what the nearest genes say."""
        votes = self._postings.votes(kmers, self._constants.sharing)
        votes.data[votes.data <= 1] = 0  # one k-mer is chance
        votes.eliminate_zeros()
        total = (votes + gene_votes).tocoo()
        protein, family = total.coords
        support = total.data / self._size_penalty(family)
        kept = best_entries(protein, family, support, len(kmers.counts), self._constants.candidates)
        family, support = picked(family, kept, -1), picked(support, kept, 0)
        is_placed = support[:, 0] >= self._constants.least_support
        return Placement(family, support, np.where(is_placed, family[:, 0], -1))

    def affinities(self) -> sparse.csr_array:
        """Families by families: how much their k-mers overlap, as those of a superfamily do."""
        overlaps = self._postings.overlaps(self._constants.sharing)
        related = (overlaps.row != overlaps.col) & (overlaps.data > self._constants.related_votes)
        first, second = overlaps.row[related], overlaps.col[related]
        affinity = overlaps.data[related] / (self._size_penalty(first) * self._size_penalty(second))
        return sparse.csr_array((affinity, (first, second)), shape=overlaps.shape)

    def _size_penalty(self, family: np.ndarray) -> np.ndarray:
        size = self._postings.sizes[family] + self._constants.size_offset
        return np.asarray(size**self._constants.size_power)


def _joined(owner: np.ndarray, kmer: np.ndarray) -> np.ndarray:
    """One number that sorts by owner and then by k-mer, far faster than two columns do."""
    return np.asarray(owner.astype(np.int64, copy=False) << KMER_BITS | kmer)


def _split(joined: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return joined >> KMER_BITS, joined & (KMER_SPACE - 1)


def _conservation(by_species: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each family joined with each of its k-mers, and a grade: by species, then by members."""
    occurrences = by_species >> _SPECIES_BITS
    starts = np.flatnonzero(starts_run(occurrences))
    members = np.diff(starts, append=len(occurrences))
    species_so_far = np.cumsum(starts_run(by_species), dtype=np.int32)
    species_count = np.diff(species_so_far[starts + members - 1], prepend=0)
    grade = np.minimum(species_count, _COUNTED_UP_TO) * (_COUNTED_UP_TO + 1)
    return occurrences[starts], grade + np.minimum(members - 1, _COUNTED_UP_TO)


def _most_conserved(
    entries: np.ndarray, conservation: np.ndarray, budget: np.ndarray
) -> np.ndarray:
    """Ties go to the highest k-mers, because the gene indexes already hold the lowest."""
    family, kmer = _split(entries)
    best_first = np.sort(_joined(family * _CONSERVATION_LEVELS + conservation, kmer))[::-1]
    graded_family, kmer = _split(best_first)
    family = graded_family // _CONSERVATION_LEVELS
    is_kept = rank_in_group(family) < budget[family]
    return _joined(family[is_kept], kmer[is_kept])
