"""The partners of 100 candidates in a whole proteome, from the FASTA file to the edges.

The baseline is the last release, taken from the repository's history.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

from benchmarks.common import SCRATCH, THREADS, Result, data_folder, timed
from benchmarks.release import released_environment
from rhizoflow.dataset.splits import rank
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.locations import RESOURCES

CANDIDATES = 100
REPEATS = 3
FOLDER = SCRATCH / "partners"


def _seconds(fasta: Path, candidates: Sequence[Isoform], environment: Mapping[str, str]) -> float:
    (FOLDER / "shortlist.txt").write_text("".join(f"{protein.id}\n" for protein in candidates))
    (FOLDER / "edges.tsv").unlink(missing_ok=True)
    options = f"--shortlist shortlist.txt -o edges.tsv --threads {THREADS}".split()
    command = [sys.executable, "-m", "rhizoflow", "predict-pairs", "--proteins", fasta, *options]
    return timed(lambda: subprocess.run(command, cwd=FOLDER, env=environment, check=True))[0]


def run() -> Result:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    fasta = RESOURCES / "pair-example/proteins.fasta"
    if data := data_folder():
        fasta = (data / "root/arabidopsis_proteome.fasta.gz").resolve()
    usable = (protein for protein in read_proteome(fasta).isoforms if not protein.problem)
    proteins = sorted(usable, key=lambda protein: rank(protein.key, "benchmark"))

    def seconds_in(environment: Mapping[str, str]) -> float:
        return median(_seconds(fasta, proteins[:CANDIDATES], environment) for _ in range(REPEATS))

    released = released_environment()
    baseline = seconds_in(released) if released else None
    return Result(baseline, seconds_in(os.environ), None, {"proteins": len(proteins)})
