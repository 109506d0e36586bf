"""The plan that a dry run prints."""

import textwrap
from argparse import Namespace
from collections.abc import Collection, Iterator, Mapping, Sequence

from rhizoflow.cli.run_output import TEXT_WIDTH
from rhizoflow.cli.stage_lines import STAGE_TITLES
from rhizoflow.errors import some_of
from rhizoflow.hardware import available_cores
from rhizoflow.workflow.costs import CASE_STUDY, Cost, in_turn
from rhizoflow.workflow.dry_run.cluster import JobRequest, requests
from rhizoflow.workflow.dry_run.project import PlannedProject
from rhizoflow.workflow.dry_run.work import DueWork, Work
from rhizoflow.workflow.project import Project

_MOST_DOWNLOADS_NAMED = 2
_ROW = "{:<15}{:>17}{:>9}{:>10}{:>11}{:>9}{:>9}"
_REQUEST_ROW = "{:<12}{:<16}{:>6}{:>7}{:>6}{:>10}{:>9}{:>12}{:>11}"


def plan_text(project: PlannedProject, stages: Collection[str], options: Namespace) -> str:
    """`options` are Snakemake's."""
    due = DueWork(project, stages)
    work, downloads, grouping = due.by_stage(), due.downloads(), due.of_grouping()
    fits = work["fits"].to_do + work["fits"].stored if "fits" in work else 0
    bookkeeping = due.of_bookkeeping(fits)
    other = in_turn([*grouping.values(), bookkeeping])
    every_cost = [*(stage.cost for stage in work.values()), other]
    total = in_turn(every_cost)
    disk = _size(total.disk_mb + sum(filter(None, downloads.values())))
    is_local = options.executor in (None, "local")
    in_bfloat16 = is_local and total.bfloat16_seconds is not None and _uses_bfloat16(project)
    cores = min(options.cores or available_cores(), available_cores())

    lines = [*_download_lines(downloads), *_table(work, other, cores, in_bfloat16), ""]
    if is_local:
        # Most of the bookkeeping is one job after another.
        serial = bookkeeping.core_seconds
        seconds = (total.seconds(in_bfloat16) - serial) / cores + serial / 1.5
        memory = _size(max(cost.peak_mb(cores) for cost in every_cost))
        in_all = (
            f"about {_duration(seconds)} on {cores} of this machine's cores"
            f"{', in bfloat16' if in_bfloat16 else ''}, with {memory} of memory and {disk} of disk"
        )
    else:
        jobs = [*grouping.items()]
        jobs += [
            (f"fill_{job.kind}", job.cost) for one in work.values() for job in one.jobs if job.kind
        ]
        jobs += [("case_study", CASE_STUDY)] * ("case_study" in project.due_rules)
        asked = sorted(requests(jobs, options))
        lines += _request_table(asked)
        in_all = (
            f"{len(jobs):,} jobs, about {_hours(sum(one.gpu_seconds for one in asked))} GPU hours "
            f"and {_hours(sum(one.core_seconds for one in asked))} core hours, and {disk} of disk. "
            f"This host's own share is about {_duration(bookkeeping.core_seconds)}, with "
            f"{_size(bookkeeping.memory_mb)} of memory"
        )
    paragraphs = [
        f"In all: {in_all}.",
        *(_cheaper_targets(project, due, in_bfloat16) if "fits" in work else ()),
        *(f"Assumed: {assumption}." for assumption in project.assumptions),
        "Time and memory are scaled from measured runs. GPU time is a guess: none was measured.",
    ]
    wrapper = textwrap.TextWrapper(TEXT_WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    lines += [wrapper.fill(text) for text in paragraphs]
    return "\n".join(lines)


def _uses_bfloat16(project: Project) -> bool:
    from rhizoflow.compute import has_bfloat16_instructions  # slow to import

    return project.config.precision != "float32" and has_bfloat16_instructions()


def _download_lines(downloads: Mapping[str, int | None]) -> list[str]:
    rows = [f"{_size(size):>9}  {name}" for name, size in downloads.items() if size]
    if others := [name for name, size in downloads.items() if not size]:
        rows.append(f"{'unknown':>9}  {some_of(others, _MOST_DOWNLOADS_NAMED)}")
    return ["To download:", *rows, ""] if rows else []


def _table(work: Mapping[str, Work], other: Cost, cores: int, in_bfloat16: bool) -> Iterator[str]:
    def cells(cost: Cost) -> list[str]:
        if not cost.core_seconds:
            return [""] * 4
        return [
            _duration(cost.seconds(in_bfloat16)),
            "" if cost.bfloat16_seconds is None else _duration(cost.gpu_seconds),
            _size(cost.peak_mb(cores)),
            _size(cost.disk_mb),
        ]

    yield _ROW.format("", "to do", "stored", "one core", "or a GPU", "memory", "disk")
    for stage, due in work.items():
        counts = f"{due.to_do:,} {due.unit}", f"{due.stored:,}"
        yield _ROW.format(STAGE_TITLES[stage], *counts, *cells(due.cost)).rstrip()
    yield _ROW.format("All else", "", "", *cells(other))


def _request_table(asked: Sequence[JobRequest]) -> Iterator[str]:
    yield f"{'':<34}{'the largest job asks for':^32}{'all are expected to use':>23}"
    headings = "partition", "rule", "jobs", "cores", "GPUs", "memory", "time"
    yield _REQUEST_ROW.format(*headings, "core hours", "GPU hours")
    for one in asked:
        each = one.threads, one.gpus or "", _size(one.memory_mb), _duration(60 * one.minutes)
        use = _hours(one.core_seconds), _hours(one.gpu_seconds) if one.gpus else ""
        yield _REQUEST_ROW.format(one.partition, one.rule, f"{one.jobs:,}", *each, *use).rstrip()
    yield ""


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


def _hours(seconds: float) -> str:
    return "<0.1" if 0 < seconds < 360 else f"{seconds / 3600:,.1f}"


def _size(megabytes: float) -> str:
    if megabytes < 1:
        return "<1 MB"
    return f"{megabytes:.0f} MB" if megabytes < 1000 else f"{megabytes / 1000:,.1f} GB"
