"""PSSMs from the real PSI-BLAST."""

import logging
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rhizoflow.features.blosum import blosum62
from rhizoflow.features.pssm.ascii import read_pssm
from rhizoflow.features.pssm.database import Index
from rhizoflow.features.pssm.prefilter import find_candidates
from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.store.shelves import Entry
from rhizoflow.parallel import map_in_threads

log = logging.getLogger(__name__)

# A batch shows no progress during its prefilter, and a crash loses that. But each batch pays for
# MMseqs2's k-mers, which are far slower to list than to load.
_BATCH_A_THREAD, _BATCH_A_THREAD_WITHOUT_KMERS = 150, 500
_AHEAD = 32  # one search can take as long as thirty others, and must not hold them up


class Pssm(NamedTuple):
    scores: np.ndarray  # L x 20
    has_hits: bool  # without hits, the scores are BLOSUM62 rows

    @property
    def entry(self) -> Entry:
        return {"values": self.scores, "has_hits": np.array(self.has_hits)}


def compute_pssms(
    sequences: Sequence[str],
    index: Index,
    iterations: int = 3,
    evalue: float = 0.001,
    threads: int = 1,
) -> Iterator[Pssm]:
    """A matrix for each sequence, in order. An index with clusters selects the fast engine."""

    def search(task: tuple[str, np.ndarray | None]) -> Pssm:
        return _search(*task, index, iterations, evalue)

    if index.clusters is None:
        yield from map_in_threads(
            search, ((sequence, None) for sequence in sequences), threads, _AHEAD
        )
        return
    size = threads * (_BATCH_A_THREAD if index.kmers else _BATCH_A_THREAD_WITHOUT_KMERS)
    for start in range(0, len(sequences), size):
        batch = sequences[start : start + size]
        log.info(f"PSSMs: prefiltering {len(batch):,} proteins with MMseqs2")
        candidates = find_candidates(batch, index, threads)
        yield from map_in_threads(search, zip(batch, candidates, strict=True), threads, _AHEAD)


def _search(
    sequence: str, candidates: np.ndarray | None, index: Index, iterations: int, evalue: float
) -> Pssm:
    without_hits = Pssm(blosum62(sequence), has_hits=False)
    if candidates is not None and not len(candidates):
        return without_hits
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "index").symlink_to(index.blast.absolute())
        write_fasta(scratch / "query.fasta", [("query", sequence)])
        restriction: tuple[object, ...] = ()
        if candidates is not None:
            np.savetxt(scratch / "candidates", candidates, fmt="%d")
            restriction = ("-gilist", "candidates", "-dbsize", index.residues)
        # PSI-BLAST reports the matrix that its last round searched with, so that round is skipped.
        report = programs.run(
            "psiblast",
            *("-query", "query.fasta", "-db", "index/db", "-evalue", evalue, *restriction),
            *("-num_iterations", iterations - 1, "-save_pssm_after_last_round", "-save_each_pssm"),
            *("-out_ascii_pssm", "pssm", "-outfmt", "6 evalue"),
            cwd=scratch,
        )
        matrices = sorted(scratch.glob("pssm.*"), key=lambda path: int(path.suffix[1:]))
        if "CONVERGED" in report and len(matrices) > 1:
            matrices.pop()  # a full search stops here, before it builds this one
        if not matrices:
            return without_hits
        described, scores = read_pssm(matrices[-1])
    if described != sequence:
        raise RuntimeError(f"PSI-BLAST wrote a matrix for another sequence than {sequence[:30]}.")
    return Pssm(scores, has_hits=True)
