"""Finding a protein's relatives among the training proteins, by the k-mers that they share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import Kmers
from rhizoflow.homology.postings import Postings, at_least, best_entries
from rhizoflow.interactions.models.relatives.constants import Constants
from rhizoflow.io.store.arrays import rank_in_group


def build_signatures(sequences: Sequence[str], constants: Constants) -> Postings:
    """A protein keeps the k-mers that most others have, since those last in other species too."""
    kmers = Kmers.of_many(sequences)
    _, which_kmer, counts = np.unique(kmers.kmer, return_inverse=True, return_counts=True)
    holders = counts[which_kmer]
    holders[holders > constants.max_holders] = 0
    order = np.lexsort((-holders, kmers.protein))
    kept = order[rank_in_group(kmers.protein[order]) < constants.signature_kmers]
    return Postings.build(
        kmers.kmer[kept], kmers.protein[kept], len(sequences), int(constants.max_holders)
    )


def count_votes(
    signatures: Postings, sequences: Sequence[str], constants: Constants
) -> sparse.csr_array:
    """Queries by training proteins: the best few counts of shared k-mers, corrected for length."""
    kmers = Kmers.of(sequences)
    query, target, hits = at_least(signatures.votes(kmers), constants.min_shared_kmers)
    query_size = _relative(kmers.counts, constants.typical_query, constants.query_padding)
    target_size = _relative(signatures.sizes, constants.typical_target, constants.target_padding)
    sizes = query_size[query] * target_size[target]
    votes = (hits / sizes**constants.length_power).astype(np.float32)
    best = best_entries(query, target, votes, len(sequences), int(constants.max_relatives))
    best = best[best >= 0]
    shape = (len(sequences), len(signatures.sizes))
    return sparse.csr_array((votes[best], (query[best], target[best])), shape=shape)


def _relative(counts: np.ndarray, typical: float, padding: float) -> np.ndarray:
    return (counts + padding) / (typical + padding)
