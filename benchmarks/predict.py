"""`rhizoflow predict` on a sample of a proteome, scaled to all of Arabidopsis."""

import os
import subprocess
import sys

from benchmarks.common import SCRATCH, THREADS, Result, data_folder, real_proteins, sample, timed
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.sequences import MAX_RESIDUES

SAMPLE = 200
ARABIDOPSIS_RESIDUES = 11_100_000


def run() -> Result:
    if data := data_folder():
        sequences = sample([data / "root/arabidopsis_proteome.fasta.gz"], SAMPLE, MAX_RESIDUES)
    else:
        sequences = real_proteins(SAMPLE)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    write_fasta(SCRATCH / "sample.fasta", enumerate(sequences))
    arguments = f"-m rhizoflow predict sample.fasta -o sample.tsv --threads {THREADS}"
    process = subprocess.Popen([sys.executable, *arguments.split()], cwd=SCRATCH)
    seconds, (_, status, usage) = timed(lambda: os.wait4(process.pid, 0))
    assert status == 0
    scale = ARABIDOPSIS_RESIDUES / sum(map(len, sequences))
    details = {"sample seconds": seconds, "peak MB": usage.ru_maxrss // 1024}
    return Result(None, seconds * scale, None, details)
