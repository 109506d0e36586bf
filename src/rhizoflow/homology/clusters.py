"""Related sequences: CD-HIT's clusters and MMseqs2's families.

Both take sequences by key and return, for each key, the key that names its group. The programs
see numbers in a fixed order, never a user's IDs.
"""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import scipy

from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta

FAMILY_COVERAGE = 0.5


def cd_hit_clusters(sequences: Mapping[str, str], identity: float, threads: int) -> dict[str, str]:
    """Each key's representative, the longest sequence of its cluster."""
    keys = sorted(sequences, key=lambda key: (-len(sequences[key]), key))
    word_size = 2 + sum(identity >= threshold for threshold in (0.5, 0.6, 0.7))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_fasta(scratch / "in.fasta", enumerate(sequences[key] for key in keys))
        programs.run(
            "cd-hit",
            *("-i", "in.fasta", "-o", "out", "-c", identity, "-n", word_size),
            *("-d", 0, "-M", 0, "-T", threads),
            cwd=scratch,
        )
        clusters = (scratch / "out.clstr").read_text().split(">Cluster")
    representative = {key: key for key in keys}  # CD-HIT omits sequences of 10 residues or fewer
    for cluster in clusters:
        members = [int(number) for number in re.findall(r">(\d+)\.\.\.", cluster)]
        representative.update({keys[member]: keys[min(members)] for member in members})
    return representative


def mmseqs_families(sequences: Mapping[str, str], identity: float, threads: int) -> dict[str, str]:
    """Connected components of an all-against-all search, each named by its smallest key.

    A greedy clustering would leave related pairs in different clusters; components do not.
    """
    keys = sorted(sequences)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_fasta(scratch / "in.fasta", enumerate(sequences[key] for key in keys))
        programs.run(
            "mmseqs",
            *("easy-search", "in.fasta", "in.fasta", "hits.tsv", "tmp", "--dbtype", 1),
            *("--min-seq-id", identity, "-c", FAMILY_COVERAGE, "-s", 5.7, "-k", 5),
            *("--format-output", "query,target", "--add-self-matches", 1, "--threads", threads),
            cwd=scratch,
        )
        queries, targets = np.loadtxt(scratch / "hits.tsv", dtype=int, ndmin=2).T
    links = scipy.sparse.coo_array(
        (np.ones(len(queries)), (queries, targets)), shape=(len(keys), len(keys))
    )
    _, components = scipy.sparse.csgraph.connected_components(links, directed=False)
    names: dict[int, str] = {}
    for key, component in zip(keys, components, strict=True):
        names.setdefault(component, key)
    return {key: names[component] for key, component in zip(keys, components, strict=True)}
