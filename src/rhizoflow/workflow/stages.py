"""Plan, fill and ready: how Snakemake keeps a stage of the store complete.

`plan` freezes what the store lacks into shards, a `fill` job computes one, and `ready` checks
the store and writes a receipt, on which later rules depend. The stamp ties the three together.
"""

import logging
import uuid
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from rhizoflow.errors import LostEntries, UserError
from rhizoflow.io.files.atomic import read_json, require_writable, write_json
from rhizoflow.io.store.shelves import Store
from rhizoflow.report.provenance import RecipeUsed
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import ExternalFeature, Receipt
from rhizoflow.workflow.shards import FillJob, Plan, Wanted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Jobs:
    """plan.json. It is small, since Snakemake reads it often."""

    stage: str
    stamp: str
    shards: list[str]


@dataclass(frozen=True)
class _Wants:
    """wanted.json."""

    store: Path
    wanted: list[Wanted]
    external: dict[str, ExternalFeature]


@cache
def current_stamp(plan: str, receipt: str) -> str:
    """The receipt's stamp while the store holds all that the last plan wanted, else a new one.

    Cached, because Snakemake asks again after the checkpoint and must get the same answer.
    """
    try:
        wants = read_json(Path(plan, "wanted.json"), _Wants)
        store = Store(wants.store)
        if not any(store.shelf(recipe).lacking(keys) for recipe, keys in wants.wanted):
            return read_json(Path(receipt), Receipt).stamp
    except (FileNotFoundError, UserError):
        pass  # nothing was planned yet, or another release planned it
    return uuid.uuid4().hex[:12]


def write_plan(stage: str, project: Project, stamp: str, folder: Path) -> None:
    plan: Plan = import_module(f"rhizoflow.workflow.plans.{stage}").plan(project)
    if plan.shards:
        require_writable(project.store.root)
    if plan.shared:
        write_json(folder / "shared.json", plan.shared, indent=None)
    names = [f"{shard.kind}-{number}" for number, shard in enumerate(plan.shards, start=1)]
    for name, shard in zip(names, plan.shards, strict=True):
        write_json(folder / f"{name}.json", shard, indent=None)
    wants = _Wants(project.store.root, plan.wanted, plan.external)
    write_json(folder / "wanted.json", wants, indent=None)
    write_json(folder / "plan.json", _Jobs(stage, stamp, names), indent=None)
    outcome = f"{len(names)} job(s) to run" if names else "the store has everything"
    costs = {name: shard.cost.core_seconds for name, shard in zip(names, plan.shards, strict=True)}
    log.info(f"{stage}: {outcome}", extra={"shard_costs": costs})


def planned_markers(folder: str) -> list[str]:
    jobs = read_json(Path(folder, "plan.json"), _Jobs)
    return [f"{Path(folder).parent}/done/{jobs.stamp}/{name}" for name in jobs.shards]


def fill(job: FillJob) -> None:
    stage = job.shard_file.parents[1].name
    import_module(f"rhizoflow.workflow.fills.{stage}").fill(job)


def write_receipt(folder: Path, receipt: Path) -> None:
    wants, jobs = read_json(folder / "wanted.json", _Wants), read_json(folder / "plan.json", _Jobs)
    store = Store(wants.store)
    recipes: dict[str, RecipeUsed] = {}
    for recipe, keys in wants.wanted:
        shelf = store.shelf(recipe)
        if missing := shelf.lacking(keys):
            raise LostEntries(shelf.folder, f"{len(missing):,} entries")
        for pack in shelf.packs_of(keys):
            pack.seal()
            made = recipe.at_precision(pack.made_with.get("precision"))
            unlisted = RecipeUsed(made.kind, made.settings, made.label, made_with=[])
            listed = recipes.setdefault(pack.path.parent.name, unlisted).made_with
            if pack.made_with not in listed:
                listed.append(pack.made_with)
    write_json(receipt, Receipt(jobs.stage, jobs.stamp, wants.external, recipes))
