import numpy as np

from rhizoflow.features.source import Feature, FeaturesInMemory
from rhizoflow.io.sequences import pair_key, sequence_key
from rhizoflow.models.spec import ModelSpec
from tests.unit.atlas.simulate import mutated, random_proteins

FAMILIES, MEMBERS = 40, 3
POOLED = Feature("pooled", "simulated", 1)
SPEC = ModelSpec("pair-relatives", (POOLED,))


def generation(seed, rate=0.1):
    """A new member of every family."""
    return mutated(random_proteins(FAMILIES, seed=0, length=120), rate, seed)


def partner_family(family):
    return family ^ 1


GENERATIONS = [generation(seed) for seed in range(1, MEMBERS + 1)]
FAMILY_OF = {sequence_key(text): n for texts in GENERATIONS for n, text in enumerate(texts)}
SEQUENCES = {sequence_key(text): text for texts in GENERATIONS for text in texts}


def interactions():
    """Each protein binds two of the three members of its partner family."""
    return {
        pair_key(sequence_key(texts[family]), sequence_key(other[partner_family(family)]))
        for texts, other in zip(GENERATIONS, [*GENERATIONS[1:], GENERATIONS[0]], strict=True)
        for family in range(FAMILIES)
    }


def features(more_sequences=(), embedded=SEQUENCES):
    """Only the proteins of `embedded` have an embedding."""
    generator = np.random.default_rng(0)
    centres = generator.normal(size=(FAMILIES, 24))
    values = {key: centres[n] + generator.normal(0, 0.2, 24) for key, n in FAMILY_OF.items()}
    sequences = SEQUENCES | {sequence_key(text): text for text in more_sequences}
    return FeaturesInMemory(sequences, {POOLED: {key: {"values": values[key]} for key in embedded}})
