"""Proteins as sets of words: spaced 7-mers in a reduced alphabet, which homologues share."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from rhizoflow.atlas.arrays import starts_run

GROUPS = ("LM", "IV", "FY", "W", "C", "A", "ST", "G", "P", "ED", "QKR", "NH")
PATTERN = "1101101011"
WORD_BITS = 25
WORD_SPACE = 1 << WORD_BITS
CHUNK_RESIDUES = 250_000  # bounds memory, and keeps a chunk's arrays in the processor's cache

_OFFSETS = [offset for offset, mark in enumerate(PATTERN) if mark == "1"]
_UNKNOWN = len(GROUPS)
_GROUP_OF = np.full(256, _UNKNOWN, dtype=np.uint8)
for _number, _group in enumerate(GROUPS):
    _GROUP_OF[list(_group.encode())] = _number
# Multiplying by the golden ratio scatters the words, so the lowest are a fair sample of them all.
_SCATTER = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class Words:
    """The distinct words of some proteins, sorted by protein and then by word."""

    protein: np.ndarray
    word: np.ndarray
    counts: np.ndarray  # of each protein
    checksums: np.ndarray  # of each protein, since different sequences can spell the same words

    @classmethod
    def of(cls, sequences: Sequence[str]) -> Self:
        # No word can span a spacer as long as the pattern, so none joins two proteins.
        spacer = "X" * len(PATTERN)
        text = (spacer.join(sequences) + spacer).encode("ascii", "replace")
        letters = _GROUP_OF.take(np.frombuffer(text, dtype=np.uint8))
        positions = len(letters) - len(PATTERN)
        words = np.zeros(positions, dtype=np.uint32)
        known = np.ones(positions, dtype=bool)
        for offset in _OFFSETS:
            column = letters[offset : offset + positions]
            words *= len(GROUPS)
            words += column
            known &= column != _UNKNOWN
        words += 1  # or a run of leucines would be word 0, and in every sample
        words *= _SCATTER
        words >>= 32 - WORD_BITS

        spans = [len(sequence) + len(spacer) for sequence in sequences]
        owners = np.repeat(np.arange(len(sequences)) << WORD_BITS, spans)[:positions]
        keys = np.sort((owners | words)[known])
        keys = keys[starts_run(keys)]
        protein = (keys >> WORD_BITS).astype(np.int32)
        word = (keys & (WORD_SPACE - 1)).astype(np.int32)
        checksums = np.array([zlib.crc32(sequence.encode()) for sequence in sequences], np.uint32)
        return cls(protein, word, np.bincount(protein, minlength=len(sequences)), checksums)

    @classmethod
    def of_many(cls, sequences: Sequence[str]) -> Self:
        """The same as `of`, in far less memory for a whole proteome."""
        parts = [(chunk.start, cls.of(sequences[chunk])) for chunk in chunks(sequences)]
        return cls(
            np.concatenate([words.protein + start for start, words in parts]),
            np.concatenate([words.word for _, words in parts]),
            np.concatenate([words.counts for _, words in parts]),
            np.concatenate([words.checksums for _, words in parts]),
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
