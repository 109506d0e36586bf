"""Plan, fill and ready: how Snakemake keeps a stage of the store complete.

`plan` freezes what the store lacks into shards, a `fill` job computes one, and `ready` checks
the store and writes a receipt, on which later rules depend. The stamp ties the three together.
"""

import logging
import math
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from rhizoflow.errors import UserError
from rhizoflow.io.files import read_json, write_json
from rhizoflow.io.store import Recipe, Store
from rhizoflow.workflow.project import Project

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_SHARDS = 1000
CLUSTER_THREADS = 4  # what the estimates of memory and time assume
_START_MINUTES = 10
_LONGEST_GPU_MINUTES = 240  # estimates are for CPUs, and a retry keeps what was done


@dataclass
class Shard:
    kind: str  # the rule `fill_{kind}` runs it
    mem_mb: float
    core_seconds: float
    work: dict[str, Any]


@dataclass
class Plan:
    wanted: list[tuple[Recipe, list[str]]] = field(default_factory=list)
    shards: list[Shard] = field(default_factory=list)
    shared: dict[str, Any] = field(default_factory=dict)  # files beside the shards, by name
    about: dict[str, Any] = field(default_factory=dict)  # goes into the receipt


@dataclass(frozen=True)
class Grant:
    """What a fill job was given."""

    threads: int
    gpu: bool = False
    allow_cpu_fallback: bool = False


def cut(values: Sequence[T], size: int, of_total: int = 0) -> Iterator[Sequence[T]]:
    """Even runs of at most `size`, unless the stage would then have too many shards."""
    size = max(size, math.ceil(max(of_total, len(values)) / MAX_SHARDS))
    count = math.ceil(len(values) / size)
    return (values[len(values) * n // count : len(values) * (n + 1) // count] for n in range(count))


@cache
def current_stamp(plan: str, receipt: str) -> str:
    """The receipt's stamp while the store holds all that the last plan wanted, else a new one.

    Cached, because Snakemake asks again after the checkpoint and must get the same answer.
    """
    try:
        store, wanted = _read_wanted(Path(plan))
        if not any(store.shelf(recipe).lacking(keys) for recipe, keys in wanted):
            return str(read_json(Path(receipt))["stamp"])
    except FileNotFoundError:
        pass
    return uuid.uuid4().hex[:12]


def write_plan(stage: str, project: Project, stamp: str, folder: Path) -> None:
    plan: Plan = import_module(f"rhizoflow.workflow.plans.{stage}").plan(project)
    store = str(project.store.root)
    for name, content in plan.shared.items():
        write_json(folder / name, content, indent=None)
    names = [f"{shard.kind}-{number}" for number, shard in enumerate(plan.shards, start=1)]
    for name, shard in zip(names, plan.shards, strict=True):
        write_json(folder / f"{name}.json", vars(shard) | {"store": store}, indent=None)
    wanted = [(asdict(recipe), keys) for recipe, keys in plan.wanted]
    write_json(folder / "wanted.json", {"store": store, "wanted": wanted}, indent=None)
    summary = {"stage": stage, "stamp": stamp, "shards": names, "about": plan.about}
    write_json(folder / "plan.json", summary, indent=None)
    log.info(
        f"{stage}: {len(names)} job(s) to run" if names else f"{stage}: the store has everything"
    )


def planned_markers(folder: str) -> list[str]:
    plan = read_json(Path(folder, "plan.json"))
    return [f"{Path(folder).parent}/done/{plan['stamp']}/{name}" for name in plan["shards"]]


def fill(path: Path, grant: Grant) -> None:
    shard = read_json(path)
    module = import_module(f"rhizoflow.workflow.fills.{path.parents[1].name}")
    module.fill(shard["work"], Store(shard["store"]), path.parent, grant)


def write_receipt(folder: Path, receipt: Path) -> None:
    store, wanted = _read_wanted(folder)
    contents = {}
    for recipe, keys in wanted:
        shelf = store.shelf(recipe)
        if missing := shelf.lacking(keys):
            raise UserError(f"{shelf.folder} has lost {len(missing):,} entries. Run again.")
        contents[recipe.name] = asdict(recipe) | {"made_with": shelf.made_with(keys)}
    plan = read_json(folder / "plan.json")
    write_json(
        receipt, {key: plan[key] for key in ("stage", "stamp", "about")} | {"recipes": contents}
    )


def _read_wanted(folder: Path) -> tuple[Store, list[tuple[Recipe, list[str]]]]:
    saved = read_json(folder / "wanted.json")
    return Store(saved["store"]), [(Recipe(**recipe), keys) for recipe, keys in saved["wanted"]]


@cache
def _estimate(shard: str) -> tuple[float, float]:
    if not Path(shard).exists():  # a dry run, before the plan is made
        return 1000, 0
    saved = read_json(Path(shard))
    return saved["mem_mb"], saved["core_seconds"] / CLUSTER_THREADS / 60


def shard_memory(wildcards: Any, input: Any, attempt: int) -> int:
    return math.ceil(_estimate(input.shard)[0]) * attempt


def shard_minutes(wildcards: Any, input: Any, attempt: int) -> int:
    return math.ceil(_START_MINUTES + 2 * _estimate(input.shard)[1]) * attempt


def gpu_shard_minutes(wildcards: Any, input: Any, attempt: int) -> int:
    return min(shard_minutes(wildcards, input, 1), _LONGEST_GPU_MINUTES) * attempt
