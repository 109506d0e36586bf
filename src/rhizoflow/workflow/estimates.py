"""The threads, memory and time that a job asks for. Snakemake calls these by name."""

import math
from pathlib import Path
from typing import Protocol

from rhizoflow.io.files.atomic import read_json_if_whole
from rhizoflow.workflow.costs import Cost, of_grouping
from rhizoflow.workflow.shards import Shard

# A local job takes the cores that there are. profiles/slurm asks for fewer.
MANY_THREADS = 16
_SMALL_JOB_SECONDS = 3
_THREADS = 4  # as in profiles/slurm
# A node may be slow, and a killed job waits in the queue again.
_TIME_MARGIN, _MEMORY_MARGIN = 4, 1.5
_SPARE_MB = 3500  # CUDA's libraries alone take most of that
_START_MINUTES = 10
_RESIDUES_A_BYTE = 0.65  # in the file of the records that are to be grouped
_LONGEST_GPU_MINUTES = 240  # estimates are for CPUs, and a retry keeps what was done


class FillInput(Protocol):
    shard: str


def threads(cost: Cost) -> int:
    """A small job is mostly its start-up, so it leaves the other cores to other jobs."""
    return 1 if cost.core_seconds < _SMALL_JOB_SECONDS else MANY_THREADS


def memory(cost: Cost) -> int:
    return math.ceil(_SPARE_MB + _MEMORY_MARGIN * cost.peak_mb(_THREADS))


def minutes(cost: Cost) -> int:
    return math.ceil(_START_MINUTES + _TIME_MARGIN * cost.core_seconds / _THREADS / 60)


def gpu_minutes(cost: Cost) -> int:
    return min(minutes(cost), _LONGEST_GPU_MINUTES)


def of_grouping_records(homology: str, records: Path) -> Cost:
    """Snakemake also asks before the file is written."""
    size = records.stat().st_size if records.exists() else 0
    return of_grouping(homology, _RESIDUES_A_BYTE * size)


def _read(path: str) -> Cost:
    """Never cached: Snakemake also asks before the plan is made anew, under the same names."""
    shard = read_json_if_whole(Path(path), Shard)
    return shard.cost if shard else Cost(core_seconds=0, memory_mb=0)


def shard_threads(wildcards: object, input: FillInput) -> int:
    return threads(_read(input.shard))


def shard_memory(wildcards: object, input: FillInput, attempt: int) -> int:
    return memory(_read(input.shard)) * attempt


def shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    return minutes(_read(input.shard)) * attempt


def gpu_shard_minutes(wildcards: object, input: FillInput, attempt: int) -> int:
    return gpu_minutes(_read(input.shard)) * attempt
