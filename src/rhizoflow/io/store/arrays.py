"""Plain named arrays, the only form in which an index or its scores are stored."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from pydantic import TypeAdapter

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Rows = TypeVar("Rows", bound="DataclassInstance")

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


def pack_record(record: object) -> np.ndarray:
    """A dataclass, such as the constants that made the arrays beside it."""
    return np.frombuffer(TypeAdapter(type(record)).dump_json(record), dtype=np.uint8)


def unpack_record(packed: np.ndarray, record_type: type[T]) -> T:
    return TypeAdapter(record_type).validate_json(packed.tobytes())


def joined_rows(parts: Sequence[Rows]) -> Rows:
    """Of dataclasses whose arrays all have a row for each item. Other fields are the first's."""
    arrays = [name for name, value in vars(parts[0]).items() if isinstance(value, np.ndarray)]
    joined = {name: np.concatenate([vars(each)[name] for each in parts]) for name in arrays}
    return replace(parts[0], **joined)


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
