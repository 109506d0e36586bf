"""What the benchmarks share: their proteins, their scratch folder and their result."""

import multiprocessing
import os
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from rhizoflow.dataset.splits import rank
from rhizoflow.io.fasta import read_fasta
from rhizoflow.locations import RESOURCES, cache_folder

T = TypeVar("T")

THREADS = int(os.environ.get("RHIZOFLOW_BENCH_THREADS", 2))
SCRATCH = Path(os.environ.get("RHIZOFLOW_BENCH_FOLDER") or cache_folder() / "benchmarks")
SMALL_ESM = "facebook/esm2_t6_8M_UR50D"


class Result(NamedTuple):
    baseline_seconds: float | None
    seconds: float
    agreement: float | None
    details: dict[str, object]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = time.perf_counter()
    value = work()
    return time.perf_counter() - started, value


def _with_peak(function: Callable[..., T], *arguments: object) -> tuple[T, int]:
    return function(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def in_fresh_process(function: Callable[..., T], *arguments: object) -> tuple[T, int]:
    """The function's value, and the peak memory of a process that ran nothing else, in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def data_folder() -> Path | None:
    folder = os.environ.get("RHIZOFLOW_DATA")
    return Path(folder) if folder else None


def sample(paths: list[Path], count: int, longest: int = 1000) -> list[str]:
    sequences = {r.sequence for path in paths for r in read_fasta(path) if not r.problem}
    short_enough = (sequence for sequence in sequences if len(sequence) <= longest)
    return sorted(short_enough, key=lambda sequence: rank(sequence, "benchmark"))[:count]


def class_files() -> list[Path]:
    """Positives and negatives: the paper's if RHIZOFLOW_DATA has them, else the example's."""
    if data := data_folder():
        return [data / "root/positives.fasta", data / "root/negatives.fasta.gz"]
    return [RESOURCES / "example/positives.fasta", RESOURCES / "example/negatives.fasta"]


def real_proteins(count: int) -> list[str]:
    more = [] if data_folder() else [RESOURCES / "example/homologues.fasta.gz"]
    return sample(class_files() + more, count)
