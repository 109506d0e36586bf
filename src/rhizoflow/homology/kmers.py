"""Proteins as sets of k-mers: spaced 7-mers in a reduced alphabet, which homologues share."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from rhizoflow.io.store.arrays import starts_run

KMER_BITS = 25  # the width of a stored k-mer, which is part of the format
KMER_SPACE = 1 << KMER_BITS
CHUNK_RESIDUES = 250_000  # bounds memory, and keeps a chunk's arrays in the processor's cache
# Multiplying by the golden ratio scatters the k-mers, so the lowest are a fair sample of them all.
_SCATTER = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class KmerScheme:
    """How a sequence is read as k-mers. An index records its own, and is searched with that."""

    alphabet: tuple[str, ...]  # each letter stands for residues that often replace each other
    pattern: str  # 1 is read and 0 is skipped, so that one change spoils fewer k-mers in a row


# That of the indexes which were stored without one. It must never change.
SPACED_7_MERS = KmerScheme(
    ("LM", "IV", "FY", "W", "C", "A", "ST", "G", "P", "ED", "QKR", "NH"), "1101101011"
)


@dataclass(frozen=True)
class Kmers:
    """The distinct k-mers of some proteins, sorted by protein and then by k-mer."""

    protein: np.ndarray
    kmer: np.ndarray
    counts: np.ndarray  # of each protein
    checksums: np.ndarray  # of each protein, since different sequences can spell the same k-mers

    @classmethod
    def of(cls, sequences: Sequence[str], scheme: KmerScheme = SPACED_7_MERS) -> Self:
        # No k-mer can span a spacer as long as the pattern, so none joins two proteins.
        spacer = "X" * len(scheme.pattern)
        letters = letters_of(spacer.join(sequences) + spacer, scheme.alphabet)
        positions = len(letters) - len(scheme.pattern)
        kmers = np.zeros(positions, dtype=np.uint32)
        known = np.ones(positions, dtype=bool)
        for offset, mark in enumerate(scheme.pattern):
            if mark == "1":
                column = letters[offset : offset + positions]
                kmers *= len(scheme.alphabet)
                kmers += column
                known &= column != len(scheme.alphabet)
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
    def of_many(cls, sequences: Sequence[str], scheme: KmerScheme = SPACED_7_MERS) -> Self:
        """The same as `of`, in far less memory for a whole proteome."""
        parts = [(chunk.start, cls.of(sequences[chunk], scheme)) for chunk in chunks(sequences)]
        return cls(
            np.concatenate([kmers.protein + start for start, kmers in parts]),
            np.concatenate([kmers.kmer for _, kmers in parts]),
            np.concatenate([kmers.counts for _, kmers in parts]),
            np.concatenate([kmers.checksums for _, kmers in parts]),
        )


def letters_of(residues: str, alphabet: Sequence[str]) -> np.ndarray:
    """Each residue's position in the alphabet, or the alphabet's length if it has none."""
    table = bytearray([len(alphabet)] * 256)
    for letter, members in enumerate(alphabet):
        for member in members.encode():
            table[member] = letter
    return np.frombuffer(residues.encode("ascii", "replace").translate(table), dtype=np.uint8)


def chunks(sequences: Sequence[str]) -> Iterator[slice]:
    """Runs of about `CHUNK_RESIDUES`. No sequences make one empty run."""
    start = residues = 0
    for index, sequence in enumerate(sequences):
        if residues >= CHUNK_RESIDUES:
            yield slice(start, index)
            start, residues = index, 0
        residues += len(sequence) + 100  # a protein has a cost of its own, however short
    yield slice(start, len(sequences))
