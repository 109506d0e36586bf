"""The memory and time that a fill job asks a cluster for. Snakemake calls these by name."""

import math
from functools import cache
from pathlib import Path
from typing import Protocol

from rhizoflow.io.files import read_json
from rhizoflow.workflow.shards import CLUSTER_THREADS, Shard

_START_MINUTES = 10
_LONGEST_GPU_MINUTES = 240  # estimates are for CPUs, and a retry keeps what was done


class FillInput(Protocol):
    shard: str


@cache
def _read(shard: str) -> Shard:
    if not Path(shard).exists():  # a dry run, before the plan is made
        return Shard(kind="", mem_mb=1000, core_seconds=0)
    return read_json(Path(shard), Shard)


def shard_memory(wildcards: object, input: FillInput, attempt: int) -> int:
    return math.ceil(_read(input.shard).mem_mb) * attempt


def shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    expected = _read(input.shard).core_seconds / CLUSTER_THREADS / 60
    return math.ceil(_START_MINUTES + 2 * expected) * attempt


def gpu_shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    return min(shard_minutes(wildcards, input, 1), _LONGEST_GPU_MINUTES) * attempt
