"""Rebuild the proteins of `rhizoflow example`, from the folder of tools/swissprot.sh.

python tools/make_prediction_example.py SWISSPROT_FOLDER TAIR10_PROTEOME.fasta

That Swiss-Prot has accessions alone, so the proteome tells which entry is which locus.
"""

import csv
import gzip
import sys
from pathlib import Path

from rhizoflow.genes.proteome import read_proteome
from rhizoflow.io.fasta import stream_fasta
from rhizoflow.locations import EXAMPLE_PROTEINS

GENES = Path(__file__).with_name("example_genes.tsv")


def main(folder: Path, tair10: Path) -> None:
    with GENES.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    genes = read_proteome(tair10).genes
    locus_of = {genes[row["gene"]].protein.sequence: row["gene"] for row in rows}
    swissprot = stream_fasta(folder / "swissprot.fasta")
    identical = [entry for entry in swissprot if entry.sequence in locus_of]
    identical.sort(key=lambda entry: entry.id, reverse=True)  # of two, the first accession stays
    entries = {locus_of[entry.sequence]: entry for entry in identical}
    records = [
        f">{row['gene']} | Symbols: {row['symbol']} | {row['description']} | UniProtKB {entry.id}\n"
        f"{entry.sequence}\n"
        for row in rows
        if (entry := entries.get(row["gene"]))
    ]
    EXAMPLE_PROTEINS.write_bytes(gzip.compress("".join(sorted(records)).encode(), mtime=0))
    print(f"{len(records)} of {len(rows)} genes have an identical entry in Swiss-Prot")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
