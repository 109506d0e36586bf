"""All of a run that is not computing features or fitting, against release 0.1.0.

The run has every stage: families, PSSMs, a language model, a network and the controls. Its
overhead is its time less what its jobs report for their features and fits.
"""

import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.common import SCRATCH, Result, real_proteins, timed
from benchmarks.projects import TINY_NETWORK, make_project, run_workflow
from benchmarks.release import released_environment
from rhizoflow.io.fasta import write_fasta

SIZES = (300, 3000)
CONFIG = {
    "dataset": {"positives": "positives.fasta", "negatives": "negatives.fasta"},
    "model": TINY_NETWORK,
    "training": {"max_epochs": 2},
    "embedding": {"model": "tiny-esm"},
    "pssm": {"database": "database.fasta"},
    "protocol": {"resamples": 1},
}
_TIME_OF_WORK = re.compile(r"done in (\d+):(\d+):(\d+)")


def _spans_of_work(folder: Path) -> Iterator[tuple[float, float]]:
    """A job's last line says how long its features or fits took, to the second."""
    for log in folder.glob("logs/fill_*/*.log"):
        if found := _TIME_OF_WORK.search(log.read_text()):
            hours, minutes, seconds = map(int, found.groups())
            end = log.stat().st_mtime
            yield end - (3600 * hours + 60 * minutes + seconds), end


def _run(folder: Path, environment: Mapping[str, str] | None) -> dict[str, float]:
    shutil.rmtree(folder / "logs", ignore_errors=True)
    seconds, _ = timed(lambda: run_workflow(folder, environment))
    work = reached = 0.0
    for start, end in sorted(_spans_of_work(folder)):  # jobs can run side by side
        work += max(0, end - max(start, reached))
        reached = max(reached, end)
    return {"whole": round(seconds, 1), "overhead": round(seconds - work, 1)}


def _runs(environment: Mapping[str, str] | None) -> dict[str, dict[str, float]]:
    folder, runs = SCRATCH / "overhead", {}
    for size in SIZES:
        added, *sequences = real_proteins(size + 1)
        make_project(folder, sequences[: size // 4], sequences[size // 4 :], CONFIG)
        write_fasta(folder / "database.fasta", enumerate(sequences[:20]))
        runs[f"{size}"] = _run(folder, environment)
        with (folder / "positives.fasta").open("a") as positives:
            positives.write(f">added\n{added}\n")
        runs[f"{size}, and one more"] = _run(folder, environment)
    return runs


def run() -> Result:
    """The row has the largest overhead."""
    ours, environment = _runs(None), released_environment()
    released = _runs(environment) if environment else {}
    baseline = max((one["overhead"] for one in released.values()), default=None)
    seconds = max(one["overhead"] for one in ours.values())
    details = {"ours": ours, "released": released}
    return Result(baseline, seconds, None, details)
