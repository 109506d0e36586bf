"""The partners of 100 candidates in a whole proteome, from the FASTA file to the edges.

The baseline is release 0.1.0, taken from the repository's history. It embeds the whole proteome,
which takes hours, so it is timed on a sample and extrapolated by residues.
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
from rhizoflow.io.fasta import write_fasta
from rhizoflow.locations import RESOURCES

CANDIDATES = 100
SAMPLE = 150
REPEATS = 3
FOLDER = SCRATCH / "partners"


def _seconds(fasta: Path, candidates: Sequence[Isoform], environment: Mapping[str, str]) -> float:
    (FOLDER / "shortlist.txt").write_text("".join(f"{protein.id}\n" for protein in candidates))
    (FOLDER / "edges.tsv").unlink(missing_ok=True)
    options = f"--shortlist shortlist.txt -o edges.tsv --threads {THREADS}".split()
    command = [sys.executable, "-m", "rhizoflow", "predict-pairs", "--proteins", fasta, *options]
    return timed(lambda: subprocess.run(command, cwd=FOLDER, env=environment, check=True))[0]


def _released_seconds(proteins: Sequence[Isoform], environment: Mapping[str, str]) -> float:
    """Its start-up, and its time for a sample scaled to all the residues."""

    def on_sample(count: int) -> float:
        sample = proteins[:count]
        write_fasta(FOLDER / "sample.fasta", ((protein.id, protein.sequence) for protein in sample))
        return _seconds(FOLDER / "sample.fasta", sample[:CANDIDATES], environment)

    on_sample(2)  # it may have to download its language model
    start_up, sampled = on_sample(2), on_sample(SAMPLE)
    lengths = [len(protein.sequence) for protein in proteins]
    return start_up + (sampled - start_up) * sum(lengths[2:]) / sum(lengths[2:SAMPLE])


def run() -> Result:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    fasta = RESOURCES / "pair-example/proteins.fasta"
    if data := data_folder():
        fasta = (data / "root/arabidopsis_proteome.fasta.gz").resolve()
    usable = (protein for protein in read_proteome(fasta).isoforms if not protein.problem)
    proteins = sorted(usable, key=lambda protein: rank(protein.key, "benchmark"))
    seconds = median(_seconds(fasta, proteins[:CANDIDATES], os.environ) for _ in range(REPEATS))
    environment = released_environment()
    baseline = _released_seconds(proteins, environment) if environment else None
    details = {"proteins": len(proteins), "baseline": f"extrapolated from {SAMPLE} proteins"}
    return Result(baseline, seconds, None, details)
