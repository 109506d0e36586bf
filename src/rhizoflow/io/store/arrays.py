"""Plain named arrays, the only form in which an index or its scores are stored."""

import io
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np
from pydantic import TypeAdapter

T = TypeVar("T")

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


def pack_names(names: Sequence[str], level: int = zlib.Z_DEFAULT_COMPRESSION) -> np.ndarray:
    return np.frombuffer(zlib.compress(json.dumps(list(names)).encode(), level), dtype=np.uint8)


def unpack_names(packed: np.ndarray) -> list[str]:
    return list(json.loads(zlib.decompress(packed.tobytes())))


def pack_record(record: object) -> np.ndarray:
    """A dataclass, such as the constants that made the arrays beside it."""
    return np.frombuffer(TypeAdapter(type(record)).dump_json(record), dtype=np.uint8)


def unpack_record(packed: np.ndarray, record_type: type[T]) -> T:
    return TypeAdapter(record_type).validate_json(packed.tobytes())


def pack_bytes(table: np.ndarray) -> np.ndarray:
    """A table of signed bytes, compressed column by column."""
    stored = io.BytesIO()
    np.save(stored, np.asfortranarray(table))
    return np.frombuffer(zlib.compress(stored.getvalue()), dtype=np.uint8)


def unpack_bytes(packed: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.load(io.BytesIO(zlib.decompress(packed.tobytes()))))


def joined_rows(parts: Sequence[T]) -> T:
    """Of records in which every array, at any depth, has a row for each item."""
    return cast(T, _combined(parts, np.concatenate))


def taken_rows(record: T, rows: np.ndarray | slice) -> T:
    return cast(T, _combined([record], lambda arrays: arrays[0][rows]))


def _combined(parts: Sequence[Any], combine: Callable[[Sequence[np.ndarray]], np.ndarray]) -> Any:
    """Dataclasses and dicts are entered. What is no array is taken from the first part."""
    first = parts[0]
    if isinstance(first, np.ndarray):
        return combine(parts)
    if isinstance(first, dict):
        return {name: _combined([each[name] for each in parts], combine) for name in first}
    if is_dataclass(first) and not isinstance(first, type):
        return replace(first, **_combined(list(map(vars, parts)), combine))
    return first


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
