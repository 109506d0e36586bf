"""`rhizoflow predict` on a whole proteome, against DIAMOND's mere search of the same references."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import SCRATCH, THREADS, Result, data_folder, timed
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.io.fasta import write_fasta
from rhizoflow.locations import RESOURCES

FEW = 100
WHEAT_SIZED = 300_000
REPEATS = 3


def _proteins(path: Path, supported: Path | None = None) -> list[str]:
    genes = read_proteome(path).genes
    names = supported.read_text().split() if supported else genes
    return [genes[name].protein.sequence for name in names if not genes[name].protein.problem]


def real_proteomes() -> list[list[str]]:
    """Arabidopsis first. Cabbage is in the model too, and would only slow DIAMOND down."""
    if not (data := data_folder()):
        return [_proteins(RESOURCES / "example/homologues.fasta.gz")]
    return [
        _proteins(data / "root/arabidopsis_proteome.fasta.gz"),
        _proteins(data / "root/maize_proteome.fasta.gz", data / "root/maize_supported_genes.txt"),
        _proteins(data / "atlas/rice/proteome.fasta.gz"),
    ]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int  # at the peak


def measured(command: list[str], environment: Mapping[str, str] | None = None) -> Usage:
    """Of a whole process, which runs in the scratch folder."""
    # A child's peak counts its parent's at the fork, so a small process has to start it.
    report = "import os, sys; pid = os.spawnvp(os.P_NOWAIT, sys.argv[1], sys.argv[1:]); "
    report += "_, status, used = os.wait4(pid, 0); "
    report += "print(status, used.ru_utime + used.ru_stime, used.ru_maxrss // 1024)"
    wrapped = [sys.executable, "-S", "-c", report, *command]
    seconds, output = timed(
        lambda: subprocess.check_output(wrapped, cwd=SCRATCH, env=environment, text=True)
    )
    status, cpu_seconds, megabytes = output.split()[-3:]
    assert status == "0", command
    return Usage(seconds, float(cpu_seconds), int(megabytes))


def _predict(name: str, sequences: list[str], repeats: int) -> Usage:
    write_fasta(SCRATCH / f"{name}.fasta", ((f"gene{n}", text) for n, text in enumerate(sequences)))
    arguments = f"-m rhizoflow predict {name}.fasta -o {name}.tsv --threads {THREADS}".split()
    return sorted(measured([sys.executable, *arguments]) for _ in range(repeats))[repeats // 2]


def _diamond(reference: list[str]) -> float | None:
    if not shutil.which("diamond"):
        print("There is no baseline without DIAMOND (Debian's diamond-aligner).", file=sys.stderr)
        return None
    write_fasta(SCRATCH / "reference.fasta", enumerate(reference))
    options = ["--db", "reference", "--threads", str(THREADS), "--quiet"]
    measured(["diamond", "makedb", "--in", "reference.fasta", *options])
    return measured(["diamond", "blastp", "-q", "proteome.fasta", "-o", "hits.tsv", *options])[0]


def run() -> Result:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    proteomes = real_proteomes()
    query, reference = proteomes[0], [sequence for proteome in proteomes for sequence in proteome]
    seconds, _, megabytes = _predict("proteome", query, REPEATS)
    few_seconds = _predict("few", query[:FEW], REPEATS).seconds
    # Each round of copies loses one more first residue, so that no sequence is merely repeated.
    many = [reference[n % len(reference)][n // len(reference) % 9 :] for n in range(WHEAT_SIZED)]
    many_seconds, _, many_megabytes = _predict("many", many, 1)
    details: dict[str, object] = {
        "proteins": len(query),
        "reference proteins": len(reference),
        "peak MB": megabytes,
        f"seconds for {FEW}": few_seconds,
        f"seconds for {WHEAT_SIZED}": many_seconds,
        f"peak MB for {WHEAT_SIZED}": many_megabytes,
    }
    return Result(_diamond(reference), seconds, None, details)
