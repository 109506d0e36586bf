"""Rebuild resources/atlas-example: simulated species, from the proteins of tests/data/proteins."""

import gzip

import numpy as np
import pandas as pd

from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.sequences import AMINO_ACIDS
from rhizoflow.locations import RESOURCES, WORKFLOW

FOLDER = RESOURCES / "atlas-example"
TISSUES = ["root", "leaf", "stem", "flower", "seed"]
SPECIES = {"a": (True, 2), "b": (True, 1), "c": (True, 0), "d": (False, 1)}  # proteome, tables
LONGEST = 300
MUTATED = 0.12

generator = np.random.default_rng(1)


def mutated(sequence: str) -> str:
    letters = np.array(list(sequence[:LONGEST]))
    sites = generator.random(len(letters)) < MUTATED
    letters[sites] = generator.choice(list(AMINO_ACIDS), sites.sum())
    return "".join(letters)


def main() -> None:
    files = [WORKFLOW / f"tests/data/proteins/{name}.fasta" for name in ("positives", "negatives")]
    ancestors = [record.sequence for path in files for record in read_fasta(path)]
    shape = (len(ancestors), len(TISSUES))
    # On a log2 scale. Half of the families prefer one tissue.
    ancestral = generator.normal(3.5, 1.5, (len(ancestors), 1)) + np.zeros(shape)
    ancestral += 4 * (generator.integers(2 * len(TISSUES), size=(len(ancestors), 1)) == range(5))
    orthogroups = {"Orthogroup": [f"OG{number:07}" for number in range(len(ancestors))]}
    for letter, (has_proteome, tables) in SPECIES.items():
        name = f"simulated_{letter}"
        genes = [f"SIM{letter.upper()}{number:05}" for number in range(len(ancestors))]
        orthogroups[name] = genes
        if has_proteome:
            records = zip(genes, map(mutated, ancestors), strict=True)
            text = "".join(f">{gene}\n{sequence}\n" for gene, sequence in records)
            (FOLDER / f"{name}.fasta.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
        true_levels = ancestral + generator.normal(0, 1, shape)
        for number in range(1, tables + 1):
            levels = 2 ** (true_levels + generator.normal(0, 0.4, shape))
            table = pd.DataFrame(levels, pd.Index(genes, name="gene"), TISSUES)
            table.to_csv(FOLDER / f"{name}_{number}.tsv", sep="\t", float_format="%.1f")
    pd.DataFrame(orthogroups).to_csv(FOLDER / "Orthogroups.tsv", sep="\t", index=False)


if __name__ == "__main__":
    main()
