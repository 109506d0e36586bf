"""The overhead of a rerun after one protein is added, against the last release.

The run has every stage: families, PSSMs, a language model, a network and the controls. Its
overhead is its time less what its jobs report for their features and fits. The first runs are not
timed, so they take every shortcut that leaves the rerun the same work.
"""

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.common import SCRATCH, Result, data_folder, real_proteins, sample, timed
from benchmarks.projects import TINY_NETWORK, make_project, run_workflow
from benchmarks.release import released_environment
from rhizoflow.io.fasta import read_fasta, write_fasta

SIZE, LARGE_SIZE = 3000, 30_000
CONFIG = {
    "dataset": {"positives": "positives.fasta", "negatives": "negatives.fasta"},
    "model": TINY_NETWORK,
    "training": {"max_epochs": 1},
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


def _finished_project(folder: Path, sequences: Sequence[str]) -> None:
    make_project(folder, sequences[: len(sequences) // 4], sequences[len(sequences) // 4 :], CONFIG)
    write_fasta(folder / "database.fasta", enumerate(sequences[:20]))
    finds_nothing = folder / "bin/psiblast"  # what the stored PSSMs hold is nothing to a rerun
    finds_nothing.parent.mkdir()
    finds_nothing.write_text("#!/bin/sh\n")
    finds_nothing.chmod(0o755)
    run_workflow(folder, os.environ | {"PATH": f"{finds_nothing.parent}:{os.environ['PATH']}"})


def _rerun(folder: Path, environment: Mapping[str, str] | None = None) -> dict[str, float]:
    """The new protein has a relative, so that the search for its family has most to do."""
    relative = next(iter(read_fasta(folder / "positives.fasta"))).sequence
    with (folder / "positives.fasta").open("a") as positives:
        positives.write(f">added\n{relative[5:]}\n")
    shutil.rmtree(folder / "logs", ignore_errors=True)
    seconds, _ = timed(lambda: run_workflow(folder, environment))
    work = reached = 0.0
    for start, end in sorted(_spans_of_work(folder)):  # jobs can run side by side
        work += max(0, end - max(start, reached))
        reached = max(reached, end)
    return {"whole": round(seconds, 1), "overhead": round(seconds - work, 1)}


def run() -> Result:
    """The row has the smaller size. The larger one needs RHIZOFLOW_DATA."""
    ours, released = SCRATCH / "overhead", SCRATCH / "overhead-released"
    _finished_project(ours, real_proteins(SIZE))
    shutil.rmtree(released, ignore_errors=True)
    shutil.copytree(ours, released, ignore=shutil.ignore_patterns(".snakemake", "work", "results"))
    own, baseline = _rerun(ours), None
    details: dict[str, object] = {f"{SIZE:,} proteins": own}
    if environment := released_environment():
        run_workflow(released, environment)
        details[f"{SIZE:,} with the last release"] = theirs = _rerun(released, environment)
        baseline = theirs["overhead"]
    if data := data_folder():
        proteomes = [data / f"root/{name}_proteome.fasta.gz" for name in ("arabidopsis", "maize")]
        _finished_project(ours, sample(proteomes, LARGE_SIZE))
        details[f"{LARGE_SIZE:,} proteins"] = _rerun(ours)
    return Result(baseline, own["overhead"], None, details)
