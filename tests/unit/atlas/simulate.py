import numpy as np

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
