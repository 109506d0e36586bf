"""Plain PSI-BLAST on all of Swiss-Prot against the fast engine, in seconds a protein."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import SCRATCH, THREADS, Result, real_proteins, timed
from rhizoflow.features.blosum import blosum62
from rhizoflow.features.pssm.ascii import read_pssm
from rhizoflow.features.pssm.database import Index, build_index, database_identity
from rhizoflow.features.pssm.search import compute_pssms
from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import WORKFLOW
from rhizoflow.parallel import map_in_threads

BASELINE_PROTEINS = 50
BATCH = 300


def plain_psiblast(sequence: str, index: Index) -> np.ndarray:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "index").symlink_to(index.blast.absolute())
        write_fasta(scratch / "query", [("query", sequence)])
        options = "-query query -db index/db -num_iterations 3 -evalue 0.001 -out_ascii_pssm pssm"
        programs.run("psiblast", *options.split(), "-outfmt", 6, cwd=scratch)
        return read_pssm(scratch / "pssm")[1] if (scratch / "pssm").exists() else blosum62(sequence)


def run() -> Result:
    swissprot = SCRATCH / "swissprot.fasta"
    if not swissprot.exists():
        subprocess.run([WORKFLOW / "tools/swissprot.sh", SCRATCH], check=True)
    store = Store(SCRATCH / "store")
    index = build_index(store, swissprot, database_identity(swissprot), True, THREADS)
    sequences = real_proteins(BATCH)
    compared = sequences[:BASELINE_PROTEINS]
    baseline_seconds, plain = timed(
        lambda: list(map_in_threads(lambda one: plain_psiblast(one, index), compared, THREADS, 50))
    )
    seconds, fast = timed(lambda: list(compute_pssms(sequences, index, threads=THREADS)))
    pairs = zip(plain, fast, strict=False)
    correlations = np.array([np.corrcoef(a.ravel(), b.scores.ravel())[0, 1] for a, b in pairs])
    return Result(
        baseline_seconds / len(compared),
        seconds / len(sequences),
        float(np.median(correlations)),
        {
            "share with r of 0.97 or more": float(np.mean(correlations >= 0.97)),
            "lowest r": np.sort(correlations)[:6].round(3).tolist(),
            "compared proteins without hits": sum(not b.has_hits for b in fast[: len(compared)]),
        },
    )
