"""What a stage wants of the store, and the shards in which it computes what is missing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from rhizoflow.hardware import Allowance
from rhizoflow.io.files.atomic import read_json
from rhizoflow.io.store.shelves import Recipe, Store
from rhizoflow.workflow.costs import Cost
from rhizoflow.workflow.records import ExternalFeature

T = TypeVar("T")

MAX_SHARDS = 1000


class Shard(BaseModel):
    """One job's work. A stage's subclasses say what is to be done."""

    kind: str  # the rule `fill_{kind}` runs it
    cost: Cost


class Wanted(NamedTuple):
    recipe: Recipe
    keys: list[str]


@dataclass
class Plan:
    wanted: list[Wanted] = field(default_factory=list)
    shards: list[Shard] = field(default_factory=list)
    shared: BaseModel | None = None  # what all its shards read, written once
    external: dict[str, ExternalFeature] = field(default_factory=dict)  # goes into the receipt


@dataclass(frozen=True)
class FillJob:
    shard_file: Path
    store: Store
    allowance: Allowance

    @property
    def kind(self) -> str:
        return self.shard_file.stem.rpartition("-")[0]

    def shard(self, shard_type: type[T]) -> T:
        return read_json(self.shard_file, shard_type)

    def shared(self, shared_type: type[T]) -> T:
        return read_json(self.shard_file.with_name("shared.json"), shared_type)


def cut(values: Sequence[T], size: int, of_total: int = 0) -> Iterator[Sequence[T]]:
    """Even runs of at most `size`, unless the stage would then have too many shards."""
    size = max(size, math.ceil(max(of_total, len(values)) / MAX_SHARDS))
    count = math.ceil(len(values) / size)
    for number in range(count):
        yield values[len(values) * number // count : len(values) * (number + 1) // count]
