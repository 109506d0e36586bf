"""What an atlas, and each control, says of a species that had no part in it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.measured import table_pairs
from rhizoflow.atlas.fitting.traits import class_weights
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import SPECIFIC, ReferenceSpecies
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY, LENGTH_ONLY
from rhizoflow.features.composition import composition
from rhizoflow.io.store.arrays import Arrays, linear, nested, pack_names

_BASELINE_COLUMNS = {COMPOSITION_ONLY: slice(0, 20), LENGTH_ONLY: slice(-1, None)}


def judged_genes(species: ReferenceSpecies) -> list[str]:
    return sorted(species.labels.keys() & species.sequences.keys())


def score_left_out(model: AtlasModel, species: ReferenceSpecies, threads: int) -> Arrays:
    """For its `judged_genes`, and then for each ordered pair of its tables."""
    genes = judged_genes(species)
    scores = model.score([species.sequences[gene] for gene in genes], threads)
    arrays = {
        "log_odds": scores.log_odds,
        "threshold": np.array([model.threshold]),
        "basis": pack_names(scores.basis.tolist()),
        "family": pack_names(scores.family.tolist()),
    }
    # As if it were a reference species with one table, and the other were a new experiment.
    prior = logit(model.prevalence)
    inferred = pd.Series(scores.log_odds - prior, genes)
    for number, pair in enumerate(table_pairs(species.tables, inferred)):
        log_odds = prior + linear(pair.features.to_numpy(), model.arrays["measured_weights"])
        values = {"genes": pack_names(pair.features.index), "labels": pair.labels}
        arrays |= nested(f"pair{number}", values | {"log_odds": log_odds})
    return arrays


def baseline_scores(training: Sequence[ReferenceSpecies], left_out: ReferenceSpecies) -> Arrays:
    """Log-odds of logistic regressions on crude features, by the control's name."""

    def features_of(species: ReferenceSpecies) -> np.ndarray:
        return composition([species.sequences[gene] for gene in judged_genes(species)])

    complete = [species for species in training if species.is_complete]
    labels = [
        np.array([species.labels[gene] for gene in judged_genes(species)]) for species in complete
    ]
    features, scored = np.vstack(list(map(features_of, complete))), features_of(left_out)
    specific = np.concatenate(labels) == SPECIFIC
    weights = np.concatenate(list(map(class_weights, labels)))
    return {
        name: linear(
            scored[:, columns], logistic_weights(features[:, columns], specific, weights, 1)
        )
        for name, columns in _BASELINE_COLUMNS.items()
    }


def with_shuffled_expression(species: ReferenceSpecies, seed: int) -> ReferenceSpecies:
    """Each gene gets another's rows in every table, and so its label."""
    genes = sorted(species.labels)
    order = np.random.default_rng([seed, *species.name.encode()]).permutation(len(genes))
    new_name = {gene: genes[position] for gene, position in zip(genes, order, strict=True)}
    return replace(
        species,
        tables=[
            replace(table, genes=[new_name[gene] for gene in table.genes])
            for table in species.tables
        ],
        labels={new_name[gene]: label for gene, label in species.labels.items()},
    )
