"""The plan that a dry run prints."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from rhizoflow.cli.run_output import TEXT_WIDTH
from rhizoflow.cli.stage_lines import STAGE_TITLES
from rhizoflow.hardware import available_cores
from rhizoflow.workflow.costs import Cost, in_turn
from rhizoflow.workflow.dry_run.downloads import Download, due_downloads
from rhizoflow.workflow.dry_run.due import DueJobs
from rhizoflow.workflow.dry_run.project import PlannedProject
from rhizoflow.workflow.dry_run.stages import Work, due_work, fits_of_each_part, other_work

_CORES_LIKE_A_GPU = 200  # a guess, for float32 on the CPU against float16 on a data-centre GPU
_MOST_DOWNLOADS_NAMED = 5
_ROW = "{:<15}{:>17}{:>9}{:>10}{:>11}{:>9}{:>9}"


def plan_text(due: DueJobs) -> str:
    project = PlannedProject(due)
    work, downloads = due_work(project), due_downloads(project)
    other = other_work(project)
    every_cost = [*(stage.cost for stage in work.values()), other]
    total = in_turn(every_cost)
    cores = min(due.cores or available_cores(), available_cores())
    in_bfloat16 = total.bfloat16_seconds is not None and _uses_bfloat16(due.config.precision)

    lines = [*_download_lines(downloads), *_table(work, other, cores, in_bfloat16), ""]
    # Most of the bookkeeping is one job after another.
    seconds = (total.seconds(in_bfloat16) - other.core_seconds) / cores + other.core_seconds / 1.5
    memory = max(cost.peak_mb(cores) for cost in every_cost)
    disk = total.disk_mb + sum(download.megabytes or 0 for download in downloads)
    paragraphs = [
        f"In all: about {_duration(seconds)} on {cores} of this machine's cores"
        f"{', in bfloat16' if in_bfloat16 else ''}, with {_size(memory)} of memory and "
        f"{_size(disk)} of disk.",
        *_cheaper_targets(project, in_bfloat16),
        *(f"Assumed: {assumption}." for assumption in project.assumptions),
        "Time and memory are scaled from measured runs. GPU time is a guess: none was measured.",
    ]
    wrapper = textwrap.TextWrapper(TEXT_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    lines += [wrapper.fill(text) for text in paragraphs]
    return "\n".join(lines)


def _uses_bfloat16(precision: str) -> bool:
    from rhizoflow.compute import has_bfloat16_instructions  # slow to import

    return precision != "float32" and has_bfloat16_instructions()


def _download_lines(downloads: Sequence[Download]) -> list[str]:
    if not downloads:
        return []
    named, rest = downloads[:_MOST_DOWNLOADS_NAMED], downloads[_MOST_DOWNLOADS_NAMED:]
    if rest:
        sizes = [download.megabytes for download in rest]
        megabytes = None if None in sizes else sum(filter(None, sizes))
        named = [*named, Download(f"{len(rest)} more", megabytes)]
    rows = [
        f"{'size unknown' if megabytes is None else _size(megabytes):>14}  {name}"
        for name, megabytes in named
    ]
    return ["To download:", *rows, ""]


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
    for stage, (unit, to_do, stored, cost) in work.items():
        counts = f"{to_do:,} {unit}", f"{stored:,}"
        yield _ROW.format(STAGE_TITLES[stage], *counts, *cells(cost)).rstrip()
    yield _ROW.format("All else", "", "", *cells(other))


def _cheaper_targets(project: PlannedProject, in_bfloat16: bool) -> list[str]:
    if len(project.parts) < 2 or "fits" not in project.due.stages:
        return []
    seconds = {part: cost.seconds(in_bfloat16) for part, cost in fits_of_each_part(project).items()}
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
