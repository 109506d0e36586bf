"""The plan that a dry run prints."""

import textwrap
from collections.abc import Collection, Iterator, Mapping

from rhizoflow.cli.run_output import TEXT_WIDTH
from rhizoflow.cli.stage_lines import STAGE_TITLES
from rhizoflow.errors import some_of
from rhizoflow.hardware import available_cores
from rhizoflow.workflow.costs import Cost, in_turn
from rhizoflow.workflow.dry_run.project import PlannedProject
from rhizoflow.workflow.dry_run.work import DueWork, Work
from rhizoflow.workflow.project import Project

_CORES_LIKE_A_GPU = 200  # a guess, for float32 on the CPU against float16 on a data-centre GPU
_MOST_DOWNLOADS_NAMED = 2
_ROW = "{:<15}{:>17}{:>9}{:>10}{:>11}{:>9}{:>9}"


def plan_text(project: PlannedProject, stages: Collection[str], most_cores: int | None) -> str:
    due = DueWork(project, stages)
    work, downloads = due.by_stage(), due.downloads()
    other = due.of_all_else(work["fits"].to_do + work["fits"].stored if "fits" in work else 0)
    every_cost = [*(stage.cost for stage in work.values()), other]
    total = in_turn(every_cost)
    cores = min(most_cores or available_cores(), available_cores())
    in_bfloat16 = total.bfloat16_seconds is not None and _uses_bfloat16(project.config.precision)

    lines = [*_download_lines(downloads), *_table(work, other, cores, in_bfloat16), ""]
    # Most of the bookkeeping is one job after another.
    seconds = (total.seconds(in_bfloat16) - other.core_seconds) / cores + other.core_seconds / 1.5
    memory = max(cost.peak_mb(cores) for cost in every_cost)
    disk = total.disk_mb + sum(filter(None, downloads.values()))
    paragraphs = [
        f"In all: about {_duration(seconds)} on {cores} of this machine's cores"
        f"{', in bfloat16' if in_bfloat16 else ''}, with {_size(memory)} of memory and "
        f"{_size(disk)} of disk.",
        *(_cheaper_targets(project, due, in_bfloat16) if "fits" in work else ()),
        *(f"Assumed: {assumption}." for assumption in project.assumptions),
        "Time and memory are scaled from measured runs. GPU time is a guess: none was measured.",
    ]
    wrapper = textwrap.TextWrapper(TEXT_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    lines += [wrapper.fill(text) for text in paragraphs]
    return "\n".join(lines)


def _uses_bfloat16(precision: str) -> bool:
    from rhizoflow.compute import has_bfloat16_instructions  # slow to import

    return precision != "float32" and has_bfloat16_instructions()


def _download_lines(downloads: Mapping[str, int | None]) -> list[str]:
    rows = [f"{_size(size):>9}  {name}" for name, size in downloads.items() if size]
    if others := [name for name, size in downloads.items() if not size]:
        rows.append(f"{'unknown':>9}  {some_of(others, _MOST_DOWNLOADS_NAMED)}")
    return ["To download:", *rows, ""] if rows else []


def _table(work: Mapping[str, Work], other: Cost, cores: int, in_bfloat16: bool) -> Iterator[str]:
    def cells(cost: Cost) -> list[str]:
        if not cost.core_seconds:
            return [""] * 4
        on_gpu = cost.core_seconds / _CORES_LIKE_A_GPU
        return [
            _duration(cost.seconds(in_bfloat16)),
            "" if cost.bfloat16_seconds is None else _duration(on_gpu),
            _size(cost.peak_mb(cores)),
            _size(cost.disk_mb),
        ]

    yield _ROW.format("", "to do", "stored", "one core", "or a GPU", "memory", "disk")
    for stage, due in work.items():
        counts = f"{due.to_do:,} {due.unit}", f"{due.stored:,}"
        yield _ROW.format(STAGE_TITLES[stage], *counts, *cells(due.cost)).rstrip()
    yield _ROW.format("All else", "", "", *cells(other))


def _cheaper_targets(project: Project, due: DueWork, in_bfloat16: bool) -> list[str]:
    if len(project.parts) < 2:
        return []
    seconds = {
        part: due.of_fits(Project(project.config, [part]).experiments).cost.seconds(in_bfloat16)
        for part in project.parts
    }
    if not any(seconds.values()):
        return []
    cheapest_first = sorted(seconds, key=lambda part: seconds[part])
    listed = ", ".join(f"{part} {_duration(seconds[part])}" for part in cheapest_first)
    return [
        f"Each part is a cheaper target, with the same features. Its fits on one core: {listed}."
    ]


def _duration(seconds: float) -> str:
    if seconds < 1:
        return "<1 s"
    if seconds < 100:
        return f"{seconds:.0f} s"
    if seconds < 6000:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:,.{1 if seconds < 36_000 else 0}f} h"


def _size(megabytes: float) -> str:
    if megabytes < 1:
        return "<1 MB"
    return f"{megabytes:.0f} MB" if megabytes < 1000 else f"{megabytes / 1000:,.1f} GB"
