"""Families from MMseqs2, for an atlas without orthogroups."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta

_COVERAGE = 0.5


def with_clustered_families(
    reference: Sequence[ReferenceSpecies], identity: float, threads: int
) -> list[ReferenceSpecies]:
    """Greedy clusters: in whole proteomes, connected components would chain into superfamilies."""
    sequences = sorted(
        {sequence for species in reference for sequence in species.sequences.values()}
    )
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_fasta(scratch / "in.fasta", enumerate(sequences))
        programs.run(
            "mmseqs",
            *("easy-cluster", "in.fasta", "out", "tmp", "--dbtype", 1, "--threads", threads),
            *("--min-seq-id", identity, "-c", _COVERAGE, "-s", 5.7, "--single-step-clustering", 1),
            *("-k", 5),
            cwd=scratch,
        )
        pairs = np.loadtxt(scratch / "out_cluster.tsv", dtype=int, ndmin=2).tolist()
    family_of = {sequences[member]: f"cluster{centre}" for centre, member in pairs}
    return [
        replace(
            species, families={gene: family_of[text] for gene, text in species.sequences.items()}
        )
        for species in reference
    ]
