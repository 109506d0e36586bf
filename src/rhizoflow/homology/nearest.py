"""The nearest genes of one reference species, found from a sample of each gene's k-mers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rhizoflow.homology.kmers import KMER_SPACE, Kmers
from rhizoflow.homology.postings import Postings, at_least, best_entries, picked
from rhizoflow.io.store.arrays import Arrays, nested, pack_names, part, rank_in_group, unpack_names

SAMPLED_SPACE = KMER_SPACE // 3
KMERS_PER_GENE = 80
MAX_HOLDERS = 40
MIN_HITS = 2
CONFIDENT_HITS = 4  # unrelated proteins often share two sampled k-mers, and seldom four
_ALL_BUT_IDENTICAL = np.float32(0.999)


@dataclass(frozen=True)
class Nearest:
    """Proteins by neighbours, the nearest first."""

    gene: np.ndarray  # a position in `GeneIndex.genes`, or -1 where there are no more
    strength: np.ndarray  # the estimated share of k-mers in common, from 0 to 1
    hits: np.ndarray  # the sampled k-mers in common, on which that estimate rests


class GeneIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self._postings = Postings(part("postings", arrays))

    @classmethod
    def build(cls, genes: Sequence[str], sequences: Sequence[str]) -> Self:
        kmers = Kmers.of_many(sequences)
        sampled = (kmers.kmer < SAMPLED_SPACE) & (rank_in_group(kmers.protein) < KMERS_PER_GENE)
        postings = Postings.build(
            kmers.kmer[sampled], kmers.protein[sampled], len(genes), MAX_HOLDERS
        )
        return cls(
            {
                "genes": pack_names(genes),
                "word_counts": np.minimum(kmers.counts, 0xFFFF).astype(np.uint16),
                "checksums": kmers.checksums,
                **nested("postings", postings.arrays),
            }
        )

    @cached_property
    def genes(self) -> list[str]:
        return unpack_names(self.arrays["genes"])

    def nearest(self, kmers: Kmers, count: int) -> Nearest:
        """The `count` nearest genes of one chunk, whose k-mers can serve several indexes."""
        protein, gene, hits = at_least(self._postings.votes(kmers), MIN_HITS)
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
        exact_hits = np.maximum(self._postings.sizes[identical[exact]], CONFIDENT_HITS)
        protein = np.concatenate([protein[inexact], exact])
        gene = np.concatenate([gene[inexact], identical[exact]], dtype=np.int32)
        hits = np.concatenate([hits[inexact], exact_hits]).astype(np.int32)
        strength = np.concatenate([strength[inexact], np.ones(len(exact), dtype=np.float32)])

        best = best_entries(protein, gene, strength, len(kmers.counts), count)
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
