"""Building the signatures and the scores of families and genes, from a given set of species."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.fitting.family_scores import family_scores, family_summary, transfer_scores
from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.species import PreparedSpecies
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, class_weights
from rhizoflow.atlas.reference import SPECIFIC
from rhizoflow.atlas.relatives import GENE_TRAITS, Relatives
from rhizoflow.features.composition import COMPOSITION_WIDTH
from rhizoflow.homology.families import FamilyIndex
from rhizoflow.io.store.arrays import nested, pack_names

# The k-mers that a family keeps. These set the size of a model, at about 2 bytes a k-mer.
_LEAST_KMERS = 30
_KMERS_PER_ROOT_OF_MEMBERS = 92


def fit_relatives(species: Sequence[PreparedSpecies]) -> Relatives:
    sequenced = [member for member in species if member.genes]
    measured = [member for member in species if member.source.tables]
    complete = [member for member in species if member.source.is_complete]
    transfers = {
        member.name: transfer_scores(member, [other for other in measured if other is not member])
        for member in measured
    }
    index = _family_index(sequenced, measured)
    summaries = [family_summary(member, transfers[member.name]) for member in measured]
    scores = family_scores(measured, summaries, index.affinities(), _family_composition(sequenced))
    arrays = {
        "nearest_species": pack_names([member.name for member in complete]),
        "composition": _composition_weights(complete),
        "families/score": scores.astype(np.float32),
        **nested("families/words", index.arrays),
    }
    for member in complete:
        traits = member.expression.traits.assign(transfer=transfers[member.name])
        traits = traits.reindex(member.genes)[list(GENE_TRAITS)]
        values = {"family": member.sequence_families, "traits": traits.to_numpy(np.float16)}
        arrays |= nested(f"genes/{member.name}", member.index.arrays)
        arrays |= nested(f"values/{member.name}", values)
    return Relatives(arrays)


def _family_index(
    sequenced: Sequence[PreparedSpecies], measured: Sequence[PreparedSpecies]
) -> FamilyIndex:
    sequences = [sequence for member in sequenced for sequence in member.sequences]
    family = np.concatenate([member.sequence_families for member in sequenced])
    species = np.repeat(range(len(sequenced)), [len(member.genes) for member in sequenced])
    members = np.flatnonzero(family >= 0)
    sizes = np.bincount(family[members], minlength=sequenced[0].family_count)
    # A family that was never measured says little, so it gets only the least.
    has_expression = np.any([member.family_masses.any(axis=1) for member in measured], axis=0)
    budget = _LEAST_KMERS + has_expression * _KMERS_PER_ROOT_OF_MEMBERS * np.sqrt(sizes)
    member_sequences = [sequences[position] for position in members]
    return FamilyIndex.build(member_sequences, family[members], species[members], budget)


def _family_composition(sequenced: Sequence[PreparedSpecies]) -> np.ndarray:
    genes = pd.DataFrame(np.vstack([member.composition for member in sequenced]))
    means = genes.groupby(np.concatenate([member.sequence_families for member in sequenced])).mean()
    return np.asarray(means.reindex(range(sequenced[0].family_count)))


def _composition_weights(complete: Sequence[PreparedSpecies]) -> np.ndarray:
    """They give a log odds ratio, which is 0 where no species has both sequences and labels."""
    if not complete:
        return np.zeros(COMPOSITION_WIDTH + 1)
    labels = [member.labels.to_numpy() for member in complete]
    weights = logistic_weights(
        np.vstack([member.composition[member.labelled] for member in complete]),
        np.concatenate(labels) == SPECIFIC,
        np.concatenate([class_weights(of_species) for of_species in labels]),
        penalty=300,
    )
    weights[-1] -= logit(TRAINING_PREVALENCE)
    return weights
