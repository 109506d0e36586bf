"""Which targets, genes or families, hold each k-mer. About 2.5 bytes an entry; quick to load."""

import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from rhizoflow.homology.kmers import Kmers
from rhizoflow.io.store.arrays import Arrays, rank_in_group, starts_run


class Postings:
    """A sparse table of k-mers by targets. Its rows are found by counting bits, not by search."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)

    @classmethod
    def build(cls, kmer: np.ndarray, target: np.ndarray, targets: int, max_holders: int) -> Self:
        """From distinct pairs. A k-mer of more than `max_holders` tells little, and is dropped."""
        keys = np.sort(kmer.astype(np.int64) << 32 | target)
        holders = np.diff(np.flatnonzero(starts_run(keys >> 32)), append=len(keys))
        keys = keys[np.repeat(holders <= max_holders, holders)]
        kmer, target = keys >> 32, keys & 0xFFFFFFFF
        present = np.zeros((int(kmer.max(initial=0)) // 64 + 1) * 64, dtype=bool)
        present[kmer] = True
        sizes = np.bincount(target, minlength=targets)
        # The bits are sparse but never repeat, so a Huffman code is both smallest and quickest.
        compressor = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        packed = compressor.compress(np.packbits(present, bitorder="little").tobytes())
        return cls(
            {
                "present": np.frombuffer(packed + compressor.flush(), dtype=np.uint8),
                "opens_word": np.packbits(starts_run(kmer)),
                "target": target.astype(np.min_scalar_type(targets)),
                "sizes": sizes.astype(np.min_scalar_type(sizes.max(initial=0))),
            }
        )

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many k-mers each target holds."""
        return self.arrays["sizes"].astype(np.int64)

    @cached_property
    def _blocks(self) -> np.ndarray:
        """A bit for each possible k-mer, set if some target holds it."""
        return np.frombuffer(zlib.decompress(self.arrays["present"].tobytes()), dtype="<u8")

    @cached_property
    def _kmers_before(self) -> np.ndarray:
        in_block = np.bitwise_count(self._blocks)
        return np.asarray(np.cumsum(in_block, dtype=np.int32) - in_block)

    @cached_property
    def _starts(self) -> np.ndarray:
        """Where each k-mer's targets begin, and where the last one's end."""
        opens_kmer = np.unpackbits(self.arrays["opens_word"], count=len(self.arrays["target"]) + 1)
        opens_kmer[-1] = 1
        return np.flatnonzero(opens_kmer.view(bool)).astype(np.int32)

    @cached_property
    def _identity(self) -> sparse.csr_array:
        return sparse.eye_array(len(self.sizes), dtype=np.float32, format="csr")

    def _hits(self, kmers: Kmers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each found k-mer's protein and number of holders, and then all those holders in a row."""
        blocks = self._blocks
        in_range = np.flatnonzero(kmers.kmer < 64 * len(blocks))
        kmer = kmers.kmer.take(in_range)
        # Shifting leaves the k-mer's own bit on top, and those of the k-mers before it below.
        bits = blocks.take(kmer >> 6) << (63 - (kmer & 63)).astype(np.uint64)
        found = np.flatnonzero(bits >= 1 << 63)
        rows = self._kmers_before.take(kmer.take(found) >> 6) - 1
        rows += np.bitwise_count(bits.take(found))
        protein = kmers.protein.take(in_range.take(found))

        # numpy fetches scattered entries much sooner than a product with the whole table would.
        first = self._starts.take(rows)
        holders = self._starts.take(rows + 1) - first
        entries = np.repeat(first - np.cumsum(holders, dtype=np.int32) + holders, holders)
        entries += np.arange(len(entries), dtype=np.int32)
        return protein, holders, self.arrays["target"].take(entries)

    def shared(self, kmers: Kmers, least: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The protein, target and count wherever the two share `least` k-mers or more."""
        protein, holders, target = self._hits(kmers)
        targets = len(self.sizes)
        pair_type = np.min_scalar_type((len(kmers.counts) + 1) * targets)
        pairs = np.sort(np.repeat(protein.astype(pair_type) * targets, holders) + target)
        # Most pairs share just one, and so are dropped before anything is counted.
        later = pairs[least - 1 :]
        pairs, further = np.unique(later[later == pairs[: len(later)]], return_counts=True)
        return *np.divmod(pairs.astype(np.intp), targets), further + least - 1

    def votes(self, kmers: Kmers, sharing: float) -> sparse.csr_array:
        """Proteins by targets. A k-mer gives each of its holders 1 / holders ** `sharing`."""
        protein, holders, target = self._hits(kmers)
        weights = np.repeat(holders.astype(np.float32) ** -sharing, holders)
        first_kmers = np.searchsorted(protein, np.arange(len(kmers.counts) + 1))
        starts = np.append(0, np.cumsum(holders)).take(first_kmers).astype(np.int32)
        shape = (len(kmers.counts), len(self.sizes))
        single_votes = sparse.csr_array((weights, target.astype(np.int32), starts), shape)
        return single_votes @ self._identity  # which sums them without sorting

    def overlaps(self, sharing: float) -> sparse.coo_array:
        """Targets by targets: the votes that their k-mers give each other."""
        holders, target = np.diff(self._starts), self.arrays["target"].astype(np.int32)
        entries = np.ones(len(target), np.float32), target, self._starts
        table = sparse.csr_array(entries, (len(holders), len(self.sizes)))
        shared = table[np.flatnonzero(holders > 1)]
        weights = sparse.diags_array(holders[holders > 1] ** -sharing)
        return (shared.T @ (weights @ shared)).tocoo()


def best_entries(
    protein: np.ndarray, target: np.ndarray, score: np.ndarray, proteins: int, count: int
) -> np.ndarray:
    """Proteins by `count`: the positions of each one's best entries, best first, then -1."""
    order = np.lexsort((target, -score, protein))
    rank = rank_in_group(protein[order])
    kept = rank < count
    best = np.full((proteins, count), -1)
    best[protein[order[kept]], rank[kept]] = order[kept]
    return best


def picked(values: np.ndarray, positions: np.ndarray, missing: float | str) -> np.ndarray:
    """`values[positions]`, with `missing` where a position is -1."""
    result = np.full(positions.shape + values.shape[1:], missing, dtype=values.dtype)
    present = positions >= 0
    result[present] = values[positions[present]]
    return result
