"""Finding a protein's relatives among the training proteins, by the k-mers that they share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import Kmers
from rhizoflow.homology.postings import Postings, at_least, best_entries
from rhizoflow.io.store.arrays import rank_in_group

_KMERS_PER_PROTEIN = 280
_MAX_HOLDERS = 200
_MIN_HITS = 2
_MAX_RELATIVES = 50
_TYPICAL_QUERY_KMERS, _TYPICAL_SIGNATURE_KMERS = 400, 240


def build_signatures(sequences: Sequence[str]) -> Postings:
    """A protein keeps the k-mers that most others have, since those last in other species too."""
    kmers = Kmers.of_many(sequences)
    _, which_kmer, counts = np.unique(kmers.kmer, return_inverse=True, return_counts=True)
    holders = counts[which_kmer]
    holders[holders > _MAX_HOLDERS] = 0
    order = np.lexsort((-holders, kmers.protein))
    kept = order[rank_in_group(kmers.protein[order]) < _KMERS_PER_PROTEIN]
    return Postings.build(kmers.kmer[kept], kmers.protein[kept], len(sequences), _MAX_HOLDERS)


def count_votes(signatures: Postings, sequences: Sequence[str]) -> sparse.csr_array:
    """Queries by training proteins: the best few counts of shared k-mers, corrected for length."""
    kmers = Kmers.of(sequences)
    query, target, hits = at_least(signatures.votes(kmers), _MIN_HITS)
    query_size = (kmers.counts[query] + 100) / (_TYPICAL_QUERY_KMERS + 100)
    target_size = (signatures.sizes[target] + 50) / (_TYPICAL_SIGNATURE_KMERS + 50)
    votes = (hits / (query_size * target_size) ** 0.25).astype(np.float32)
    best = best_entries(query, target, votes, len(sequences), _MAX_RELATIVES)
    best = best[best >= 0]
    shape = (len(sequences), len(signatures.sizes))
    return sparse.csr_array((votes[best], (query[best], target[best])), shape=shape)
