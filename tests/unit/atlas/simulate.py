import numpy as np

from rhizoflow.atlas.reference import (
    BETWEEN,
    ELSEWHERE,
    SPECIFIC,
    MeasuredTable,
    ReferenceSpecies,
)

LETTERS = np.array(list("ARNDCQEGHILKMFPSTWYV"))


def random_proteins(count, seed, length=200):
    generator = np.random.default_rng(seed)
    return ["".join(generator.choice(LETTERS, length)) for _ in range(count)]


def mutated(sequences, rate, seed):
    generator = np.random.default_rng(seed)
    changed = []
    for sequence in sequences:
        letters = np.array(list(sequence))
        sites = generator.random(len(letters)) < rate
        letters[sites] = generator.choice(LETTERS, sites.sum())
        changed.append("".join(letters))
    return changed


def simulated_species(name, seed, families=120, tables=1, has_sequences=True):
    """One gene of each family. Every tenth family is specific, and the next one is silent."""
    generator = np.random.default_rng(seed)
    genes = [f"{name}{number:03}" for number in range(families)]
    is_specific = np.arange(families) % 10 == 0
    is_expressed = np.arange(families) % 10 != 1
    measured = []
    for _ in range(tables):
        values = generator.uniform(20, 60, (families, 4)) * is_expressed[:, None]
        values[:, 0] *= np.where(is_specific, 15, 0.3)
        labels = np.select([is_specific, is_expressed], [SPECIFIC, ELSEWHERE], BETWEEN)
        measured.append(MeasuredTable(genes, values[:, :1], values[:, 1:], labels))
    sequences = mutated(random_proteins(families, seed=0), 0.08, seed) if has_sequences else []
    return ReferenceSpecies(
        name,
        dict(zip(genes, sequences, strict=False)),
        {gene: f"family{number}" for number, gene in enumerate(genes)},
        measured,
        dict(zip(genes, measured[0].labels.tolist(), strict=True)) if measured else {},
    )
