"""Related sequences: CD-HIT's clusters and MMseqs2's families.

Both take sequences by key and return, for each key, the key that names its group. The programs
see numbers in a fixed order, never a user's IDs.
"""

import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rhizoflow.io import programs
from rhizoflow.io.fasta import write_fasta

FAMILY_COVERAGE = 0.5
# MMseqs2 aligns only a query's 300 best candidates, which depends on the other sequences. A least
# score does not. This one passes as many at 30,000 proteins, and cost 1 link in 1,792 at 3,000.
_LEAST_UNGAPPED_SCORE = 30
# Significance changes with the dataset's size, so links are kept far beyond it and judged on use.
_LOOSE_EVALUE = 10
_MOST_CHANCE_HITS = 0.01  # MMseqs2's E-value of 0.001, without its correction for short sequences
_MOST_TO_ALIGN_WITH_ALL = 30  # about then, two searches by k-mers become the quicker way


class Link(NamedTuple):
    """Two sequences that are similar enough, over enough of both, to be of one family."""

    query: str
    target: str
    bits: int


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


def family_links(
    sequences: Mapping[str, str], known: Collection[str], identity: float, threads: int
) -> list[Link]:
    """Those of an all-against-all search, but for the links among the `known` keys."""
    old = {key: sequence for key, sequence in sequences.items() if key in known}
    new = {key: sequence for key, sequence in sequences.items() if key not in known}
    if not new:
        return []
    if old and len(new) <= _MOST_TO_ALIGN_WITH_ALL:
        near = new | {key: old[key] for key in _aligned_with(new, old, threads)}
        links = _search(near, near, identity, threads) if len(near) > 1 else []
        return [link for link in links if link.query in new or link.target in new]
    # A search can find a pair from one side only, so the old ones must look at the new ones too.
    links = _search(new, sequences, identity, threads)
    return links + (_search(old, new, identity, threads) if old else [])


def families(sequences: Mapping[str, str], links: Iterable[Link]) -> dict[str, str]:
    """Connected components of the significant links, each named by its smallest key.

    A greedy clustering would leave related pairs in different clusters; components do not.
    """
    residues = sum(map(len, sequences.values()))
    smaller = {key: key for key in sequences}

    def name_of(key: str) -> str:
        while smaller[key] != key:
            smaller[key] = smaller[smaller[key]]  # which shortens the next walk
            key = smaller[key]
        return key

    for query, target, bits in links:
        if len(sequences[query]) * residues * 2.0**-bits <= _MOST_CHANCE_HITS:
            first, second = sorted((name_of(query), name_of(target)))
            smaller[second] = first
    return {key: name_of(key) for key in sequences}


def _search(
    queries: Mapping[str, str], targets: Mapping[str, str], identity: float, threads: int
) -> list[Link]:
    """Whether it finds a pair depends on those two sequences alone, so searches add up."""
    with _scratch_with(queries, targets) as scratch:
        programs.run(
            "mmseqs",
            *("easy-search", "queries", "targets", "hits", "tmp", "--dbtype", 1),
            *("--min-seq-id", identity, "-c", FAMILY_COVERAGE, "-s", 5.7, "-k", 5),
            *("--max-seqs", len(targets), "--min-ungapped-score", _LEAST_UNGAPPED_SCORE),
            *("-e", _LOOSE_EVALUE, "--format-output", "query,target,bits", "--threads", threads),
            cwd=scratch,
        )
        hits = [map(int, line.split()) for line in (scratch / "hits").read_text().splitlines()]
    query_keys, target_keys = list(queries), list(targets)
    links = (Link(query_keys[query], target_keys[target], bits) for query, target, bits in hits)
    return [link for link in links if link.query != link.target]


def _aligned_with(queries: Mapping[str, str], targets: Mapping[str, str], threads: int) -> set[str]:
    """The targets that could be linked to a query, from either side. It aligns every pair."""
    every_pair = "--min-ungapped-score", 0, "-e", "inf", "--max-seqs", len(targets)
    databases = "queries.db", "targets.db"
    with _scratch_with(queries, targets) as scratch:
        for name in ("queries", "targets"):
            programs.run("mmseqs", "createdb", name, f"{name}.db", "--dbtype", 1, cwd=scratch)
        for module, *arguments in (
            ("ungappedprefilter", "pairs", *every_pair),
            ("align", "pairs", "aligned", "-e", _LOOSE_EVALUE, "--comp-bias-corr", 0),
            ("createtsv", "aligned", "hits"),
        ):
            programs.run(
                "mmseqs", module, *databases, *arguments, "--threads", threads, cwd=scratch
            )
        lines = (scratch / "hits").read_text().splitlines()
    keys = list(targets)
    return {keys[int(line.split()[1])] for line in lines}


@contextmanager
def _scratch_with(queries: Mapping[str, str], targets: Mapping[str, str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        write_fasta(Path(name, "queries"), enumerate(queries.values()))
        write_fasta(Path(name, "targets"), enumerate(targets.values()))
        yield Path(name)
