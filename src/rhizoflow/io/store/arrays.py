"""Plain named arrays: the only form in which an atlas is stored."""

import json
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

Arrays = dict[str, np.ndarray]


def nested(prefix: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    return {f"{prefix}/{name}": values for name, values in arrays.items()}


def part(prefix: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    """The inverse of `nested`."""
    start = f"{prefix}/"
    return {
        name.removeprefix(start): values
        for name, values in arrays.items()
        if name.startswith(start)
    }


def pack_names(names: Sequence[str]) -> np.ndarray:
    return np.frombuffer(zlib.compress(json.dumps(list(names)).encode()), dtype=np.uint8)


def unpack_names(packed: np.ndarray) -> list[str]:
    return list(json.loads(zlib.decompress(packed.tobytes())))


def rank_in_group(sorted_groups: np.ndarray) -> np.ndarray:
    """0, 1, 2, ... along each run of equal values."""
    starts = np.flatnonzero(starts_run(sorted_groups))
    lengths = np.diff(starts, append=len(sorted_groups))
    return np.asarray(np.arange(len(sorted_groups)) - np.repeat(starts, lengths))


def starts_run(values: np.ndarray) -> np.ndarray:
    """Where a value differs from the one before it."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def linear(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The last weight is the intercept. Unlike BLAS, this sums a row alike in any batch."""
    return np.asarray((features * weights[:-1]).sum(axis=1) + weights[-1])
