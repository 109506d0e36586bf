"""The threads, memory and time that a fill job asks for. Snakemake calls these by name."""

import math
from pathlib import Path
from typing import Protocol

from rhizoflow.io.files.atomic import read_json_if_whole
from rhizoflow.workflow.costs import Cost
from rhizoflow.workflow.shards import Shard

# A local job takes the cores that there are. profiles/slurm asks for fewer.
MANY_THREADS = 16
_SMALL_JOB_SECONDS = 3
_THREADS = 4  # as in profiles/slurm
# A node may be slow, and a killed job waits in the queue again.
_TIME_MARGIN, _MEMORY_MARGIN = 4, 1.5
_SPARE_MB = 3500  # CUDA's libraries alone take most of that
_START_MINUTES = 10
_LONGEST_GPU_MINUTES = 240  # estimates are for CPUs, and a retry keeps what was done


class FillInput(Protocol):
    shard: str


def _read(path: str) -> Cost:
    """Never cached: Snakemake also asks before the plan is made anew, under the same names."""
    shard = read_json_if_whole(Path(path), Shard)
    return shard.cost if shard else Cost(core_seconds=0, memory_mb=0)


def shard_threads(wildcards: object, input: FillInput) -> int:
    """A small job is mostly its start-up, so it leaves the other cores to other jobs."""
    return 1 if _read(input.shard).core_seconds < _SMALL_JOB_SECONDS else MANY_THREADS


def shard_memory(wildcards: object, input: FillInput, attempt: int) -> int:
    return math.ceil(_SPARE_MB + _MEMORY_MARGIN * _read(input.shard).peak_mb(_THREADS)) * attempt


def shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    expected = _read(input.shard).core_seconds / _THREADS / 60
    return math.ceil(_START_MINUTES + _TIME_MARGIN * expected) * attempt


def gpu_shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    return min(shard_minutes(wildcards, input, 1), _LONGEST_GPU_MINUTES) * attempt
