"""What an atlas, and each control, says of a species that had no part in it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.measured import table_pairs
from rhizoflow.atlas.fitting.searches import Searches
from rhizoflow.atlas.fitting.species import MeasuredSpecies
from rhizoflow.atlas.fitting.traits import class_weights
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import SPECIFIC, ReferenceSpecies
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY, LENGTH_ONLY, SHUFFLED
from rhizoflow.io.store.arrays import Arrays, linear, nested, pack_names
from rhizoflow.parallel import Threads

_BASELINE_COLUMNS = {COMPOSITION_ONLY: slice(0, 20), LENGTH_ONLY: slice(-1, None)}


def score_left_out(model: AtlasModel, species: MeasuredSpecies, searches: Searches) -> Arrays:
    """For its genes with a sequence and expression, and for each ordered pair of its tables."""
    relatives = searches.of_set[frozenset([species.name])].relatives[species.name]
    composition = searches.sequenced[species.name].composition
    of_all = model.score_relatives(relatives, composition)
    scores = of_all.take(species.labelled)
    arrays = {
        "log_odds": scores.log_odds,
        "log_odds_of_all": of_all.log_odds,
        "threshold": np.array([model.threshold]),
        "basis": pack_names(scores.basis.tolist()),
        "family": pack_names(scores.family.tolist()),
    }
    # As if it were a reference species with one table, and the other were a new experiment.
    prior = logit(model.prevalence)
    inferred = pd.Series(scores.log_odds - prior, species.labels.index)
    for number, pair in enumerate(table_pairs(species.source.tables, inferred)):
        log_odds = prior + linear(pair.features.to_numpy(), model.arrays["measured_weights"])
        values = {"genes": pack_names(pair.features.index), "labels": pair.labels}
        arrays |= nested(f"pair{number}", values | {"log_odds": log_odds})
    return arrays


def control_scores(
    measured: Sequence[MeasuredSpecies], searches: Searches, seed: int, threads: Threads
) -> dict[str, Arrays]:
    """Log-odds by left-out species, and by the control's name."""
    wanted = [without for without in searches.wanted if without]
    if not wanted:
        return {}
    sources = [with_shuffled_expression(species.source, seed) for species in measured]
    shuffled = fit_atlases(measured_species(sources, searches, threads), searches, wanted, threads)
    controls = {}
    for species in measured:
        if model := shuffled.get(frozenset([species.name])):
            log_odds = score_left_out(model, species, searches)["log_odds"]
            controls[species.name] = _baselines(measured, species, searches) | {SHUFFLED: log_odds}
    return controls


def _baselines(
    measured: Sequence[MeasuredSpecies], left_out: MeasuredSpecies, searches: Searches
) -> Arrays:
    """Logistic regressions on crude features."""

    def features_of(species: MeasuredSpecies) -> np.ndarray:
        return np.asarray(searches.sequenced[species.name].composition[species.labelled])

    complete = [each for each in measured if each.source.is_complete and each is not left_out]
    labels = [species.labels.to_numpy() for species in complete]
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
