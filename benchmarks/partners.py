"""Ranking partners with the shipped pair model: 10 million pairs, after embedding.

The embeddings are random values of the real shapes, and serve for timing only.
"""

import shutil
import subprocess
import sys

import numpy as np

from benchmarks.common import SCRATCH, THREADS, Result, timed
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.recipes import language_recipe
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.sequences import AMINO_ACIDS, sequence_key
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_PAIR_MODEL
from rhizoflow.models.folder import load_pair_model

PROTEOME, CANDIDATES = 27_416, 365


def run() -> Result:
    folder, random = SCRATCH / "partners", np.random.default_rng(0)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    sequences = ["".join(row) for row in random.choice(list(AMINO_ACIDS), (PROTEOME, 50))]
    write_fasta(folder / "proteome.fasta", ((f"P{n}", own) for n, own in enumerate(sequences)))
    (folder / "shortlist.txt").write_text("".join(f"P{n}\n" for n in range(CANDIDATES)))
    for feature in load_pair_model(SHIPPED_PAIR_MODEL).spec.features:
        weights = find_weights(feature.model)
        store = Store(folder / "store")
        with store.writer(language_recipe(feature, weights, "float32", store)) as writer:
            for sequence in sequences:
                values = random.standard_normal(weights.width, dtype=np.float32)
                writer.add(sequence_key(sequence), {"values": values})
    arguments = (
        "-m rhizoflow predict-pairs --shortlist shortlist.txt --proteins proteome.fasta "
        f"--store store -o edges.tsv --threads {THREADS}"
    )
    seconds, _ = timed(
        lambda: subprocess.run([sys.executable, *arguments.split()], cwd=folder, check=True)
    )
    return Result(None, seconds, None, {"pairs": PROTEOME * CANDIDATES})
