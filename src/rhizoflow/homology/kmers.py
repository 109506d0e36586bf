"""Proteins as sets of k-mers: spaced 7-mers in a reduced alphabet, which homologues share."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from rhizoflow.io.store.arrays import starts_run

GROUPS = ("LM", "IV", "FY", "W", "C", "A", "ST", "G", "P", "ED", "QKR", "NH")
PATTERN = "1101101011"
KMER_BITS = 25
KMER_SPACE = 1 << KMER_BITS
CHUNK_RESIDUES = 250_000  # bounds memory, and keeps a chunk's arrays in the processor's cache

_OFFSETS = [offset for offset, mark in enumerate(PATTERN) if mark == "1"]
_UNKNOWN = len(GROUPS)
_GROUP_OF = np.full(256, _UNKNOWN, dtype=np.uint8)
for _number, _group in enumerate(GROUPS):
    _GROUP_OF[list(_group.encode())] = _number
# Multiplying by the golden ratio scatters the k-mers, so the lowest are a fair sample of them all.
_SCATTER = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class Kmers:
    """The distinct k-mers of some proteins, sorted by protein and then by k-mer."""

    protein: np.ndarray
    kmer: np.ndarray
    counts: np.ndarray  # of each protein
    checksums: np.ndarray  # of each protein, since different sequences can spell the same k-mers

    @classmethod
    def of(cls, sequences: Sequence[str]) -> Self:
        # No k-mer can span a spacer as long as the pattern, so none joins two proteins.
        spacer = "X" * len(PATTERN)
        text = (spacer.join(sequences) + spacer).encode("ascii", "replace")
        letters = _GROUP_OF.take(np.frombuffer(text, dtype=np.uint8))
        positions = len(letters) - len(PATTERN)
        kmers = np.zeros(positions, dtype=np.uint32)
        known = np.ones(positions, dtype=bool)
        for offset in _OFFSETS:
            column = letters[offset : offset + positions]
            kmers *= len(GROUPS)
            kmers += column
            known &= column != _UNKNOWN
        kmers += 1  # or a run of leucines would be k-mer 0, and in every sample
        kmers *= _SCATTER
        kmers >>= 32 - KMER_BITS

        spans = [len(sequence) + len(spacer) for sequence in sequences]
        owners = np.repeat(np.arange(len(sequences)) << KMER_BITS, spans)[:positions]
        keys = np.sort((owners | kmers)[known])
        keys = keys[starts_run(keys)]
        protein = (keys >> KMER_BITS).astype(np.int32)
        kmer = (keys & (KMER_SPACE - 1)).astype(np.int32)
        checksums = np.array([zlib.crc32(sequence.encode()) for sequence in sequences], np.uint32)
        return cls(protein, kmer, np.bincount(protein, minlength=len(sequences)), checksums)

    @classmethod
    def of_many(cls, sequences: Sequence[str]) -> Self:
        """The same as `of`, in far less memory for a whole proteome."""
        parts = [(chunk.start, cls.of(sequences[chunk])) for chunk in chunks(sequences)]
        return cls(
            np.concatenate([kmers.protein + start for start, kmers in parts]),
            np.concatenate([kmers.kmer for _, kmers in parts]),
            np.concatenate([kmers.counts for _, kmers in parts]),
            np.concatenate([kmers.checksums for _, kmers in parts]),
        )


def chunks(sequences: Sequence[str]) -> Iterator[slice]:
    """Runs of about `CHUNK_RESIDUES`. No sequences make one empty run."""
    start = residues = 0
    for index, sequence in enumerate(sequences):
        if residues >= CHUNK_RESIDUES:
            yield slice(start, index)
            start, residues = index, 0
        residues += len(sequence) + 100  # a protein has a cost of its own, however short
    yield slice(start, len(sequences))
