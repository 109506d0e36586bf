"""The expression scores of families and genes, from one set of species."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import logit

from rhizoflow.atlas.evidence import GENE_TRAITS
from rhizoflow.atlas.fitting.family_scores import family_scores, family_summary, transfer_scores
from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.searches import Search
from rhizoflow.atlas.fitting.species import MeasuredSpecies, SequencedSpecies
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, class_weights
from rhizoflow.atlas.reference import SPECIFIC
from rhizoflow.features.composition import COMPOSITION_WIDTH
from rhizoflow.io.store.arrays import Arrays

_COMPOSITION_PENALTY = 300  # strong, since composition differs between lineages


def fit_scores(
    measured: Sequence[MeasuredSpecies], sequenced: Mapping[str, SequencedSpecies], search: Search
) -> Arrays:
    """What `expression_evidence` reads."""
    complete = [species for species in measured if species.name in sequenced]
    transfers = {
        species: transfer_scores(species, [other for other in measured if other is not species])
        for species in measured
    }
    summaries = [family_summary(species, transfers[species]) for species in measured]
    scores = family_scores(measured, summaries, search.affinities, search.family_composition)
    arrays = {
        "composition": _composition_weights(complete, sequenced),
        "families/score": scores.astype(np.float32),
    }
    for species in complete:
        traits = species.expression.traits.assign(transfer=transfers[species])
        traits = traits.reindex(sequenced[species.name].genes)[list(GENE_TRAITS)]
        arrays[f"values/{species.name}/traits"] = traits.to_numpy(np.float16)
    return arrays


def _composition_weights(
    complete: Sequence[MeasuredSpecies], sequenced: Mapping[str, SequencedSpecies]
) -> np.ndarray:
    """They give a log odds ratio, which is 0 where no species has both sequences and labels."""
    if not complete:
        return np.zeros(COMPOSITION_WIDTH + 1)
    labels = [species.labels.to_numpy() for species in complete]
    weights = logistic_weights(
        np.vstack([sequenced[species.name].composition[species.labelled] for species in complete]),
        np.concatenate(labels) == SPECIFIC,
        np.concatenate([class_weights(of_species) for of_species in labels]),
        _COMPOSITION_PENALTY,
    )
    weights[-1] -= logit(TRAINING_PREVALENCE)
    return weights
