"""Rebuild resources/pair-example from the folder that tools/swissprot.sh writes.

python tools/make_pair_example.py SWISSPROT_FOLDER ARABIDOPSIS_PROTEOME.fasta

That copy of Swiss-Prot names no species, so the proteome tells which entries are Arabidopsis.
"""

import sys
from itertools import combinations
from pathlib import Path

import pandas as pd

from rhizoflow.dataset.splits import rank
from rhizoflow.io.fasta import stream_fasta, write_fasta
from rhizoflow.io.tables.results import write_table
from rhizoflow.locations import RESOURCES

COMPLEXES = {
    "GO:0005839": "proteasome core",
    "GO:0009522": "photosystem I",
    "GO:0009523": "photosystem II",
    "GO:0005747": "respiratory complex I",
    "GO:0005750": "respiratory complex III",
    "GO:0005753": "mitochondrial ATP synthase",
    "GO:0022625": "large ribosomal subunit",
    "GO:0022627": "small ribosomal subunit",
    "GO:0005665": "RNA polymerase II",
    "GO:0016592": "mediator",
    "GO:0005680": "anaphase-promoting complex",
    "GO:0005852": "initiation factor 3",
    "GO:0019005": "SCF ubiquitin ligase",
    "GO:0000786": "nucleosome",
    "GO:0000813": "ESCRT I",
    "GO:0000815": "ESCRT III",
    "GO:0009840": "Clp protease",
    "GO:0005742": "TOM translocase",
    "GO:0016602": "CCAAT-binding factor",
    "GO:0030126": "COPI coat",
}
COMPARTMENTS = {
    "GO:0005634": "nucleus",
    "GO:0009507": "chloroplast",
    "GO:0005739": "mitochondrion",
    "GO:0005829": "cytosol",
    "GO:0005886": "plasma membrane",
    "GO:0005768": "endosome",
}
LONGEST = 300
MEMBERS_EACH = 8


def main(folder: Path, proteome: Path) -> None:
    wanted = {r.sequence for r in stream_fasta(proteome) if len(r.sequence) <= LONGEST}
    records = stream_fasta(folder / "swissprot.fasta")
    sequences = {name: own for own, name in {r.sequence: r.id for r in records}.items()}
    lines = (line.split("\t") for line in (folder / "go_component.tsv").read_text().splitlines())
    terms = {name: own.split(",") for name, own in lines if sequences.get(name) in wanted}
    ranked = sorted(terms, key=lambda name: rank(name, "example"))
    pairs = []
    for term, name in COMPLEXES.items():
        members = [protein for protein in ranked if term in terms[protein]][:MEMBERS_EACH]
        pairs += [(*ends, name) for ends in combinations(sorted(members), 2)]
    used = sorted({protein for *ends, _ in pairs for protein in ends})
    places = [(p, name) for p in used for term, name in COMPARTMENTS.items() if term in terms[p]]

    example = RESOURCES / "pair-example"
    write_table(
        example / "pairs.tsv", pd.DataFrame(pairs, columns=["protein_a", "protein_b", "complex"])
    )
    write_table(example / "compartments.tsv", pd.DataFrame(places, columns=["id", "compartment"]))
    write_fasta(example / "proteins.fasta", ((name, sequences[name]) for name in used))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
