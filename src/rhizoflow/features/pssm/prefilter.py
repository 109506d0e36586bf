"""The fast engine: MMseqs2 picks the part of the database that PSI-BLAST has to search.

A search with the sequence and one with its profile mirror PSI-BLAST's two rounds. A third, one
profile ahead, catches the weak hits that MMseqs2 finds a round later than PSI-BLAST does. All
three run on cluster representatives, and the best clusters are then expanded to their members.
"""

import csv
import tempfile
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from rhizoflow.features.pssm.database import KMER_OPTIONS, Index, link_representatives
from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta

_UNMASKED = f"{KMER_OPTIONS} --comp-bias-corr 0"
_PLAIN_PROFILE = "--mask-profile 0 --comp-bias-corr 0"
_STEPS = (
    f"prefilter queries kmers found1 -s 7.5 --max-seqs 1000 {_UNMASKED}",
    "align queries targets found1 round1 -e 10 --max-rejected 300",
    f"result2profile queries targets round1 profile1 -e 0.001 --e-profile 0.001 {_PLAIN_PROFILE}",
    f"prefilter profile1 kmers round2 -s 7.5 --max-seqs 1200 {_UNMASKED}",
    # Only to make the next profile, for which the best hits are enough.
    "align profile1 targets round2 best2 -e 0.01 --comp-bias-corr 0 -a"
    " --max-accept 200 --max-rejected 100",
    f"result2profile profile1 targets best2 profile2 -e 0.01 --e-profile 0.01 {_PLAIN_PROFILE}",
    # Not aligned: PSI-BLAST rejects a candidate faster than MMseqs2 would align it.
    f"prefilter profile2 kmers round3 -s 9.5 --max-seqs 2000 {_UNMASKED}",
)
# PSI-BLAST traces about 1,050 hits a round. With fewer candidates, a large family's matrix changes.
_MEMBERS_TAKEN = {"round1": 1200, "round2": 1200, "round3": 3000}


def find_candidates(sequences: Sequence[str], index: Index, threads: int) -> list[np.ndarray]:
    """For each sequence, the numbers of the database entries that could shape its matrix."""
    assert index.clusters is not None
    membership = np.load(index.clusters / "members.npy")
    candidates = [np.empty(0, dtype=np.int32) for _ in sequences]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def mmseqs(command: str) -> None:
            programs.run("mmseqs", *command.split(), cwd=scratch)

        link_representatives(index.clusters, scratch)
        if index.kmers:
            link_representatives(index.kmers, scratch)
        # Without stored k-mers, each search lists them anew and finds the same.
        searched = "targets.idx" if index.kmers else "targets"
        write_fasta(scratch / "queries.fasta", enumerate(sequences))
        mmseqs("createdb queries.fasta queries --dbtype 1")
        for step in _STEPS:
            mmseqs(f"{step.replace('kmers', searched)} --threads {threads}")
        for result, limit in _MEMBERS_TAKEN.items():
            mmseqs(f"createtsv queries targets {result} hits.tsv --threads 1")
            with (scratch / "hits.tsv").open() as rows:
                for query, hits in groupby(csv.reader(rows, delimiter="\t"), key=itemgetter(0)):
                    best_first = np.array([int(hit[1]) for hit in hits], dtype=np.int32)
                    found = _expand(best_first, membership, limit)
                    candidates[int(query)] = np.union1d(candidates[int(query)], found)
    return candidates


def _expand(best_first: np.ndarray, membership: np.ndarray, limit: int) -> np.ndarray:
    """The members of the best clusters, up to the cluster that reaches `limit`."""
    representatives, members = membership
    starts = np.searchsorted(representatives, best_first, side="left")
    ends = np.searchsorted(representatives, best_first, side="right")
    taken = np.searchsorted(np.cumsum(ends - starts), limit) + 1
    spans = zip(starts[:taken], ends[:taken], strict=True)
    return np.concatenate([members[start:end] for start, end in spans])
