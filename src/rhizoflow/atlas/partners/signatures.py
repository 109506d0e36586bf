"""Finding a protein's relatives among the training proteins, by the words that they share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rhizoflow.atlas.arrays import rank_in_group
from rhizoflow.atlas.postings import Postings, at_least, best_entries
from rhizoflow.atlas.words import Words

_WORDS_PER_PROTEIN = 280
_MAX_HOLDERS = 200
_MIN_HITS = 2
_MAX_RELATIVES = 50
_TYPICAL_QUERY_WORDS, _TYPICAL_SIGNATURE_WORDS = 400, 240


def build_signatures(sequences: Sequence[str]) -> Postings:
    """A protein keeps the words that most others have, since those last in other species too."""
    words = Words.of_many(sequences)
    _, which_word, counts = np.unique(words.word, return_inverse=True, return_counts=True)
    holders = counts[which_word]
    holders[holders > _MAX_HOLDERS] = 0
    order = np.lexsort((-holders, words.protein))
    kept = order[rank_in_group(words.protein[order]) < _WORDS_PER_PROTEIN]
    return Postings.build(words.word[kept], words.protein[kept], len(sequences), _MAX_HOLDERS)


def count_votes(signatures: Postings, sequences: Sequence[str]) -> sparse.csr_array:
    """Queries by training proteins: the best few counts of shared words, corrected for length."""
    words = Words.of(sequences)
    query, target, hits = at_least(signatures.votes(words), _MIN_HITS)
    query_size = (words.counts[query] + 100) / (_TYPICAL_QUERY_WORDS + 100)
    target_size = (signatures.sizes[target] + 50) / (_TYPICAL_SIGNATURE_WORDS + 50)
    votes = (hits / (query_size * target_size) ** 0.25).astype(np.float32)
    best = best_entries(query, target, votes, len(sequences), _MAX_RELATIVES)
    best = best[best >= 0]
    shape = (len(sequences), len(signatures.sizes))
    return sparse.csr_array((votes[best], (query[best], target[best])), shape=shape)
