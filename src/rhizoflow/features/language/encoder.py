"""Running a language model over proteins of any length, in batches that fit in memory."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import torch

from rhizoflow.compute import Compute, in_batches, is_out_of_memory
from rhizoflow.errors import UserError
from rhizoflow.parallel import map_in_threads

log = logging.getLogger(__name__)

WINDOW = 1022  # what ESM-2 was trained on; it also bounds ProtT5's quadratic memory
OVERLAP = 128
# On a CPU, a batch that stays in the cache beats a larger one.
CPU_BATCH_RESIDUES = 700
GPU_BATCH_RESIDUES = 32_000


class Encoding(NamedTuple):
    states: dict[int, np.ndarray]  # L x width for each requested layer, counted from 1
    contacts: np.ndarray | None  # L x L probabilities

    @property
    def is_finite(self) -> bool:
        arrays = (*self.states.values(), self.contacts)
        return all(np.isfinite(values).all() for values in arrays if values is not None)


class Encoder(ABC):
    def __init__(self, compute: Compute) -> None:
        self.compute = compute
        self.batch_residues = GPU_BATCH_RESIDUES if compute.on_gpu else CPU_BATCH_RESIDUES

    @abstractmethod
    def encode_batch(self, sequences: Sequence[str]) -> list[Encoding]:
        """One forward pass over sequences that each fit the model's window."""

    def encode(self, sequences: Iterable[str]) -> Iterator[Encoding]:
        """An encoding for every cleaned sequence, in order."""
        batches = in_batches(sequences, self.batch_residues)
        for encodings in map_in_threads(self._encode_whole, batches, self.compute.workers):
            yield from encodings

    def _encode_whole(self, sequences: list[str]) -> list[Encoding]:
        starts = [cut_windows(len(sequence)) for sequence in sequences]
        windows = [
            sequence[start : start + WINDOW]
            for sequence, cuts in zip(sequences, starts, strict=True)
            for start in cuts
        ]
        batches = in_batches(windows, self.batch_residues)
        parts = (part for batch in batches for part in self._encode_or_halve(batch))
        return [_stitch(list(islice(parts, len(cuts))), cuts) for cuts in starts]

    def _encode_or_halve(self, batch: list[str]) -> list[Encoding]:
        try:
            with torch.inference_mode():
                encodings = self.encode_batch(batch)
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            if len(batch) == 1:
                raise MemoryError(
                    f"One protein of {len(batch[0]):,} residues does not fit in memory."
                ) from error
        else:
            if not all(encoding.is_finite for encoding in encodings):
                raise UserError("The language model overflowed. Set `precision: float32`.")
            return encodings
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        self.batch_residues = min(self.batch_residues, sum(map(len, batch)) // 2)
        log.info(f"Out of memory: going on with batches of {self.batch_residues:,} residues")
        middle = len(batch) // 2
        return self._encode_or_halve(batch[:middle]) + self._encode_or_halve(batch[middle:])


def cut_windows(length: int) -> list[int]:
    """Evenly spaced starts of windows that overlap by at least `OVERLAP` residues."""
    if length <= WINDOW:
        return [0]
    steps = math.ceil((length - WINDOW) / (WINDOW - OVERLAP))
    return [step * (length - WINDOW) // steps for step in range(steps + 1)]


def _stitch(parts: list[Encoding], starts: list[int]) -> Encoding:
    """Take each residue from the window in which it is most central."""
    if len(parts) == 1:
        return parts[0]
    length = starts[-1] + WINDOW
    borders = [0, *((left + WINDOW + right) // 2 for left, right in pairwise(starts)), length]
    kept = [
        (part, slice(left - start, right - start))
        for part, start, (left, right) in zip(parts, starts, pairwise(borders), strict=True)
    ]
    states = {
        layer: np.concatenate([part.states[layer][rows] for part, rows in kept])
        for layer in parts[0].states
    }
    if parts[0].contacts is None:
        return Encoding(states, None)
    contacts = np.zeros((length, length), dtype=np.float32)
    for part, start in zip(parts, starts, strict=True):
        assert part.contacts is not None
        block = contacts[start : start + WINDOW, start : start + WINDOW]
        np.maximum(block, part.contacts, out=block)
    return Encoding(states, contacts)
