"""What a command or a job may use. Stating it needs no torch."""

import atexit
import gc
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rhizoflow.compute import Compute

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 cost a sixth of a short run


@dataclass(frozen=True)
class Allowance:
    threads: int = 1
    precision: str = "auto"
    gpu_granted: bool = False  # by a cluster, so that a GPU which torch cannot use is a mistake
    allow_cpu_fallback: bool = False

    def compute(self, suits_bfloat16: bool = True) -> "Compute":
        from rhizoflow.compute import choose_compute

        return choose_compute(
            self.threads, self.precision, self.gpu_granted, self.allow_cpu_fallback, suits_bfloat16
        )


def available_cores() -> int:
    """Those of this process, which on a cluster are not all of the node's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)  # each takes its own batch, and memory must stay bounded


def collect_garbage_rarely() -> None:
    """Libraries, proteomes and tables are millions of small objects, and none is garbage."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the last collection, of torch's objects, would take a second
