"""Rebuild resources/example: Arabidopsis proteins of roots against those of leaves.

python tools/make_example.py SWISSPROT_FOLDER TAIR10_PROTEOME.fasta EXPRESSION.tsv...

The folder is what tools/swissprot.sh writes. That Swiss-Prot has accessions alone, so the proteome
tells which entry is which locus. A table has a row a locus, and one column each of root and leaf.
"""

import gzip
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from rhizoflow.dataset.splits import rank
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.io import programs
from rhizoflow.io.fasta import stream_fasta, write_fasta
from rhizoflow.locations import RESOURCES

EXAMPLE = RESOURCES / "example"
MIN_EXPRESSION = 5
FOLD_CHANGE = 10
LONGEST = 400
OF_THE_PROTEOME = 400
HOMOLOGUES_EACH = 8


def specific_loci(tables: Sequence[pd.DataFrame], organ: str, other_organ: str) -> set[str]:
    """Those that every table finds in the one organ and hardly in the other."""
    by_table = []
    for table in tables:
        here, there = (table.filter(like=name).squeeze("columns") for name in (organ, other_organ))
        by_table.append(set(table.index[(here >= MIN_EXPRESSION) & (here >= FOLD_CHANGE * there)]))
    return set.intersection(*by_table)


def homologues(queries: dict[str, str], swissprot: Path) -> set[str]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_fasta(scratch / "queries.fasta", queries.items())
        programs.run(
            "mmseqs",
            *("easy-search", "queries.fasta", swissprot.resolve(), "hits.tsv", "tmp"),
            *("-s", 4, "--max-accept", HOMOLOGUES_EACH, "--format-output", "target"),
            *("--threads", os.cpu_count()),
            cwd=scratch,
        )
        return set((scratch / "hits.tsv").read_text().split())


def main(folder: Path, tair10: Path, *expression: Path) -> None:
    sequences = {record.id: record.sequence for record in stream_fasta(folder / "swissprot.fasta")}
    # Of two identical entries, the first accession stays.
    entry_of = {sequences[accession]: accession for accession in sorted(sequences, reverse=True)}
    accession_of = {
        locus: entry_of[gene.protein.sequence]
        for locus, gene in read_proteome(tair10).genes.items()
        if gene.protein.sequence in entry_of and len(gene.protein.sequence) <= LONGEST
    }
    tables = [pd.read_csv(path, sep="\t", index_col=0) for path in expression]
    drawn = sorted(accession_of, key=lambda locus: rank(locus, "example"))[:OF_THE_PROTEOME]
    chosen: dict[str, str] = {}
    for name, loci in (
        ("positives", specific_loci(tables, "root", "leaf")),
        ("negatives", specific_loci(tables, "leaf", "root")),
        ("proteome", set(drawn)),
    ):
        accessions = sorted({accession_of[locus] for locus in loci & accession_of.keys()})
        print(f"{name}: {len(accessions):,} proteins")
        proteins = {accession: sequences[accession] for accession in accessions}
        write_fasta(EXAMPLE / f"{name}.fasta", proteins.items())
        chosen |= proteins
    found = sorted(homologues(chosen, folder / "swissprot.fasta"))
    text = "".join(f">{accession}\n{sequences[accession]}\n" for accession in found)
    (EXAMPLE / "homologues.fasta.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
