"""The nearest genes of one reference species, found from a sample of each gene's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rhizoflow.atlas.arrays import Arrays, nested, pack_names, part, rank_in_group, unpack_names
from rhizoflow.atlas.postings import Postings, at_least, best_entries, picked
from rhizoflow.atlas.words import WORD_SPACE, Words

SAMPLED_SPACE = WORD_SPACE // 3
WORDS_PER_GENE = 80
MAX_HOLDERS = 40
MIN_HITS = 2
CONFIDENT_HITS = 4  # unrelated proteins often share two sampled words, and seldom four
_ALL_BUT_IDENTICAL = np.float32(0.999)


@dataclass(frozen=True)
class Nearest:
    """Proteins by neighbours, the nearest first."""

    gene: np.ndarray  # a position in `GeneIndex.genes`, or -1 where there are no more
    strength: np.ndarray  # the estimated share of words in common, from 0 to 1
    hits: np.ndarray  # the sampled words in common, on which that estimate rests


class GeneIndex:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self._postings = Postings(part("postings", arrays))

    @classmethod
    def build(cls, genes: Sequence[str], sequences: Sequence[str]) -> Self:
        words = Words.of_many(sequences)
        sampled = (words.word < SAMPLED_SPACE) & (rank_in_group(words.protein) < WORDS_PER_GENE)
        postings = Postings.build(
            words.word[sampled], words.protein[sampled], len(genes), MAX_HOLDERS
        )
        return cls(
            {
                "genes": pack_names(genes),
                "word_counts": np.minimum(words.counts, 0xFFFF).astype(np.uint16),
                "checksums": words.checksums,
                **nested("postings", postings.arrays),
            }
        )

    @cached_property
    def genes(self) -> list[str]:
        return unpack_names(self.arrays["genes"])

    def nearest(self, words: Words, count: int) -> Nearest:
        """The `count` nearest genes of one chunk, whose words can serve several indexes."""
        protein, gene, hits = at_least(self._postings.votes(words), MIN_HITS)
        # One hit is discounted as chance, so that a gene with few words does not win by luck.
        share_of_gene = (hits - 1) / (self._postings.sizes[gene] - 1)
        gene_words, protein_words = self.arrays["word_counts"][gene], words.counts[protein]
        shared = np.minimum(share_of_gene * gene_words, protein_words)
        strength = (shared / np.sqrt(gene_words * protein_words)).astype(np.float32)
        strength = np.minimum(strength, _ALL_BUT_IDENTICAL)

        # A sample can miss a short protein, and cannot tell a gene from a recent copy of it.
        identical = self._identical_genes(words)
        inexact = gene != identical[protein]
        exact = np.flatnonzero(identical >= 0)
        exact_hits = np.maximum(self._postings.sizes[identical[exact]], CONFIDENT_HITS)
        protein = np.concatenate([protein[inexact], exact])
        gene = np.concatenate([gene[inexact], identical[exact]], dtype=np.int32)
        hits = np.concatenate([hits[inexact], exact_hits]).astype(np.int32)
        strength = np.concatenate([strength[inexact], np.ones(len(exact), dtype=np.float32)])

        best = best_entries(protein, gene, strength, len(words.counts), count)
        return Nearest(picked(gene, best, -1), picked(strength, best, 0), picked(hits, best, 0))

    @cached_property
    def _by_checksum(self) -> tuple[np.ndarray, np.ndarray]:
        checksums, genes = np.unique(self.arrays["checksums"], return_index=True)
        return checksums, genes

    def _identical_genes(self, words: Words) -> np.ndarray:
        """For each protein, the first gene with its very sequence, or -1."""
        checksums, genes = self._by_checksum
        places = np.minimum(np.searchsorted(checksums, words.checksums), len(checksums) - 1)
        same_words = self.arrays["word_counts"][genes[places]] == words.counts
        return np.where((checksums[places] == words.checksums) & same_words, genes[places], -1)
