"""The nearest genes of one reference species, found from a sample of each gene's k-mers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rhizoflow.homology.kmers import KMER_SPACE, Kmers
from rhizoflow.homology.postings import Postings, best_entries, picked
from rhizoflow.io.store.arrays import Arrays, nested, pack_names, part, rank_in_group, unpack_names

_ALL_BUT_IDENTICAL = np.float32(0.999)  # a strength of 1 is kept for the very same sequence


@dataclass(frozen=True)
class GeneSearch:
    """The constants of a gene index."""

    kmers_per_gene: int = 80  # about 160 bytes a gene, and enough to tell paralogues apart
    sampled_kmers: int = KMER_SPACE // 3  # all genes sample the lowest, so that samples overlap
    max_holders: int = 40  # a k-mer of more genes is a repeat or a motif, and tells little
    min_hits: int = 2  # one k-mer in common is chance
    confident_hits: int = 4  # unrelated proteins often share two sampled k-mers, and seldom four
    neighbours: int = 8  # kept for each protein: the copies that a few duplications leave


@dataclass(frozen=True)
class Nearest:
    """Proteins by neighbours, the nearest first."""

    gene: np.ndarray  # a position in `GeneIndex.genes`, or -1 where there are no more
    strength: np.ndarray  # the estimated share of k-mers in common, from 0 to 1
    hits: np.ndarray  # the sampled k-mers in common, on which that estimate rests


class GeneIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray], constants: GeneSearch) -> None:
        self._constants = constants
        self.arrays: Arrays = dict(arrays)
        self._postings = Postings(part("postings", arrays))

    @classmethod
    def build(cls, genes: Sequence[str], kmers: Kmers, constants: GeneSearch) -> Self:
        sampled = kmers.kmer < constants.sampled_kmers
        sampled &= rank_in_group(kmers.protein) < constants.kmers_per_gene
        postings = Postings.build(
            kmers.kmer[sampled], kmers.protein[sampled], len(genes), constants.max_holders
        )
        arrays = {
            "genes": pack_names(genes),
            "word_counts": np.minimum(kmers.counts, 0xFFFF).astype(np.uint16),
            "checksums": kmers.checksums,
            **nested("postings", postings.arrays),
        }
        return cls(arrays, constants)

    @cached_property
    def genes(self) -> np.ndarray:
        return np.array(unpack_names(self.arrays["genes"]), dtype=object)

    def nearest(self, kmers: Kmers) -> Nearest:
        """Of one chunk, whose k-mers can serve several indexes."""
        constants = self._constants
        protein, gene, hits = self._postings.shared(kmers, constants.min_hits)
        # One hit is discounted as chance, so that a gene with few k-mers does not win by luck.
        share_of_gene = (hits - 1) / (self._postings.sizes[gene] - 1)
        gene_kmers, protein_kmers = self.arrays["word_counts"][gene], kmers.counts[protein]
        shared = np.minimum(share_of_gene * gene_kmers, protein_kmers)
        strength = (shared / np.sqrt(gene_kmers * protein_kmers)).astype(np.float32)
        strength = np.minimum(strength, _ALL_BUT_IDENTICAL)

        # A sample can miss a short protein, and cannot tell a gene from a recent copy of it.
        identical = self._identical_genes(kmers)
        inexact = gene != identical[protein]
        exact = np.flatnonzero(identical >= 0)
        exact_hits = np.maximum(self._postings.sizes[identical[exact]], constants.confident_hits)
        protein = np.concatenate([protein[inexact], exact])
        gene = np.concatenate([gene[inexact], identical[exact]], dtype=np.int32)
        hits = np.concatenate([hits[inexact], exact_hits]).astype(np.int32)
        strength = np.concatenate([strength[inexact], np.ones(len(exact), dtype=np.float32)])

        best = best_entries(protein, gene, strength, len(kmers.counts), constants.neighbours)
        return Nearest(picked(gene, best, -1), picked(strength, best, 0), picked(hits, best, 0))

    @cached_property
    def _by_checksum(self) -> tuple[np.ndarray, np.ndarray]:
        checksums, genes = np.unique(self.arrays["checksums"], return_index=True)
        return checksums, genes

    def _identical_genes(self, kmers: Kmers) -> np.ndarray:
        """For each protein, the first gene with its very sequence, or -1."""
        checksums, genes = self._by_checksum
        places = np.minimum(np.searchsorted(checksums, kmers.checksums), len(checksums) - 1)
        same_kmers = self.arrays["word_counts"][genes[places]] == kmers.counts
        return np.where((checksums[places] == kmers.checksums) & same_kmers, genes[places], -1)
