"""Finding a protein's relatives among the training proteins, by the k-mers that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from rhizoflow.features.composition import class_counts
from rhizoflow.homology.kmers import SPACED_7_MERS, Kmers, KmerScheme
from rhizoflow.homology.postings import Postings, best_entries, picked
from rhizoflow.io.store.arrays import Arrays, pack_record, rank_in_group, unpack_record


@dataclass(frozen=True)
class Rules:
    """A fit records its own. One that recorded none had these values, so they must not change."""

    scheme: KmerScheme = SPACED_7_MERS
    signature_kmers: int = 280  # bounds the folder's size, and what a long protein can attract
    max_holders: int = 200  # a k-mer of more training proteins is a repeat, not a family's mark
    min_shared_kmers: int = 2  # chance shares one with dozens of training proteins
    max_relatives: int = 50  # so that a huge family costs no more time than a large one
    # Votes are shared k-mers, scaled to a query and a signature with these numbers of k-mers.
    typical_query: int = 400
    typical_signature: int = 240
    query_padding: int = 100  # added to both numbers, so that a fragment's votes are not inflated
    signature_padding: int = 50
    length_power: float = 0.25  # mild, because a long protein often shares just one domain
    chance_votes: float = 0.5  # taken off each match's votes before they are weighed


class Matches(NamedTuple):
    votes: sparse.csr_array  # queries by training proteins: the best few
    expected: sparse.csr_array  # for the same cells: how many k-mers chance would share
    nearest: np.ndarray  # each query's training protein with the most votes
    shared_kmers: np.ndarray  # with that one


class Signatures:
    """Each training protein's signature: the k-mers by which its relatives find it."""

    def __init__(self, arrays: Arrays) -> None:
        self._postings = Postings(arrays)
        self.rules = unpack_record(arrays["rules"], Rules) if "rules" in arrays else Rules()

    def match(self, sequences: Sequence[str]) -> Matches:
        rules, sizes = self.rules, self._postings.sizes
        kmers = Kmers.of(sequences, rules.scheme)
        query, target, shared = self._postings.shared(kmers, rules.min_shared_kmers)
        query_size = _relative(kmers.counts, rules.typical_query, rules.query_padding)
        target_size = _relative(sizes, rules.typical_signature, rules.signature_padding)
        scale = (query_size[query] * target_size[target]) ** rules.length_power
        votes = (shared / scale).astype(np.float32)
        ranked = best_entries(query, target, votes, len(sequences), rules.max_relatives)
        kept, best = ranked[ranked >= 0], ranked[:, 0]
        cells, shape = (query[kept], target[kept]), (len(sequences), len(sizes))
        expected = (kmers.counts * self._chance_of_a_kmer(sequences))[query] * sizes[target]
        return Matches(
            sparse.csr_array((votes[kept], cells), shape=shape),
            sparse.csr_array((expected[kept], cells), shape=shape),
            picked(target, best, 0),
            picked(shared, best, 0).astype(np.int32),
        )

    def _chance_of_a_kmer(self, sequences: Sequence[str]) -> np.ndarray:
        """That two k-mers are the same, if both are drawn from this protein's residues."""
        scheme = self.rules.scheme
        counts = class_counts(sequences, scheme.alphabet)
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        return np.asarray((shares**2).sum(axis=1) ** scheme.pattern.count("1"))


def fit_signatures(sequences: Sequence[str]) -> Arrays:
    """A protein keeps the k-mers that most others have, since those last in other species too."""
    rules = Rules()
    kmers = Kmers.of_many(sequences, rules.scheme)
    _, which_kmer, counts = np.unique(kmers.kmer, return_inverse=True, return_counts=True)
    holders = counts[which_kmer]
    holders[holders > rules.max_holders] = 0
    order = np.lexsort((-holders, kmers.protein))
    kept = order[rank_in_group(kmers.protein[order]) < rules.signature_kmers]
    postings = Postings.build(
        kmers.kmer[kept], kmers.protein[kept], len(sequences), rules.max_holders
    )
    return postings.arrays | {"rules": pack_record(rules)}


def _relative(counts: np.ndarray, typical: float, padding: float) -> np.ndarray:
    return np.asarray((counts + padding) / (typical + padding))
