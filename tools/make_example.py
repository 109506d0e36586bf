"""Rebuild resources/example from the folder that tools/swissprot.sh writes.

python tools/make_example.py SWISSPROT_FOLDER
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path

from rhizoflow.dataset.splits import rank
from rhizoflow.io import programs
from rhizoflow.io.fasta import stream_fasta, write_fasta
from rhizoflow.locations import RESOURCES

ROOT_TERMS = {
    "GO:0048364",  # root development
    "GO:0010015",  # root morphogenesis
    "GO:0048527",  # lateral root development
    "GO:0010102",  # lateral root morphogenesis
    "GO:0010311",  # lateral root formation
    "GO:0080022",  # primary root development
    "GO:0048765",  # root hair cell differentiation
    "GO:0048766",  # root hair initiation
    "GO:0048767",  # root hair elongation
    "GO:0048768",  # root hair cell tip growth
    "GO:0010053",  # root epidermal cell differentiation
    "GO:0010054",  # trichoblast differentiation
    "GO:0010082",  # regulation of root meristem growth
    "GO:0048829",  # root cap development
}
SHOOT_TERMS = {
    "GO:0048366",  # leaf development
    "GO:0009965",  # leaf morphogenesis
    "GO:0010150",  # leaf senescence
    "GO:0009908",  # flower development
    "GO:0009909",  # regulation of flower development
    "GO:0009555",  # pollen development
    "GO:0009846",  # pollen germination
    "GO:0009860",  # pollen tube growth
    "GO:0048316",  # seed development
    "GO:0009793",  # embryo development ending in seed dormancy
}
POSITIVES, NEGATIVES = 130, 170
LONGEST = 450
HOMOLOGUES_EACH = 8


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


def main(folder: Path) -> None:
    sequences = {record.id: record.sequence for record in stream_fasta(folder / "swissprot.fasta")}
    root, shoot = [], []
    for line in (folder / "go_process.tsv").read_text().splitlines():
        accession, terms = line.split("\t")
        has_root, has_shoot = (
            bool(own & set(terms.split(","))) for own in (ROOT_TERMS, SHOOT_TERMS)
        )
        if has_root != has_shoot and len(sequences[accession]) <= LONGEST:
            (root if has_root else shoot).append(accession)
    print(f"{len(root)} root and {len(shoot)} other proteins qualify")

    example = RESOURCES / "example"
    chosen: dict[str, str] = {}
    for name, accessions, count in (
        ("positives", root, POSITIVES),
        ("negatives", shoot, NEGATIVES),
    ):
        drawn = sorted(sorted(accessions, key=lambda a: rank(a, "example"))[:count])
        write_fasta(example / f"{name}.fasta", ((a, sequences[a]) for a in drawn))
        chosen |= {accession: sequences[accession] for accession in drawn}
    found = sorted(homologues(chosen, folder / "swissprot.fasta"))
    text = "".join(f">{accession}\n{sequences[accession]}\n" for accession in found)
    (example / "homologues.fasta.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
