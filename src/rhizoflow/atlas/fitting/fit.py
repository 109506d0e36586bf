"""Fitting a whole atlas. Each species' training rows rest on the other species alone."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.measured import (
    measured_scores,
    measured_weights,
    table_pairs,
)
from rhizoflow.atlas.fitting.relatives import fit_relatives
from rhizoflow.atlas.fitting.species import PreparedSpecies
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, class_weights
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import BETWEEN, ELSEWHERE, SPECIFIC, ReferenceSpecies
from rhizoflow.homology.kmers import chunks
from rhizoflow.io.store.arrays import Arrays, linear, nested, pack_names

FALSE_CALLS = 0.03  # in the worst training species, which leaves room under 5% for a new one


def fit_atlas(reference: Sequence[ReferenceSpecies]) -> AtlasModel:
    """It takes a complete species, and besides it one with sequences and one with expression."""
    family_names = sorted({name for source in reference for name in source.families.values()})
    numbers = {name: number for number, name in enumerate(family_names)}
    species = [PreparedSpecies(source, numbers) for source in reference]
    complete = [member for member in species if member.source.is_complete]
    measured = [member for member in species if member.source.tables]

    evidence = [_evidence_from_others(member, species) for member in complete]
    labels = [member.labels.to_numpy() for member in complete]
    regression = _regression(evidence, labels)
    inferred = {
        member.name: pd.Series(linear(rows, regression), member.labels.index)
        for member, rows in zip(complete, evidence, strict=True)
    }
    pairs = [table_pairs(member.source.tables, inferred[member.name]) for member in complete]
    weights = measured_weights([pair for of_species in pairs for pair in of_species])

    prevalence = np.mean([np.mean(of_species == SPECIFIC) for of_species in labels])
    prior = logit(prevalence)
    regression[-1] += prior
    negatives = [inferred[member.name][member.labels == ELSEWHERE] for member in complete]
    threshold = prior + max(scores.quantile(1 - FALSE_CALLS) for scores in negatives)
    arrays = fit_relatives(species).arrays | {
        "species": pack_names([member.name for member in measured]),
        "families/names": pack_names(family_names),
        "regression": regression,
        "measured_weights": weights,
        "prevalence": np.array([prevalence]),
        "threshold": np.array([threshold]),
        **nested("families", _family_members(measured)),
    }
    for member in complete:
        log_odds = prior + measured_scores(member.source.tables, inferred[member.name], weights)
        arrays |= nested(f"values/{member.name}", _gene_values(member, log_odds))
    contiguous = {name: np.ascontiguousarray(values) for name, values in arrays.items()}
    return AtlasModel(contiguous)


def _evidence_from_others(
    member: PreparedSpecies, species: Sequence[PreparedSpecies]
) -> np.ndarray:
    relatives = fit_relatives([other for other in species if other is not member])
    sequences = [member.sequences[position] for position in member.labelled]
    return np.vstack([relatives.find(sequences[chunk]).evidence for chunk in chunks(sequences)])


def _regression(evidence: Sequence[np.ndarray], labels: Sequence[np.ndarray]) -> np.ndarray:
    """Weights that give a log odds ratio, calibrated among all genes."""
    features, specific = np.vstack(evidence), np.concatenate(labels) == SPECIFIC
    training = np.concatenate([class_weights(of_species) for of_species in labels])
    weights = logistic_weights(features, specific, training, penalty=100)
    all_genes = np.concatenate([class_weights(of_species, between=1) for of_species in labels])
    scores = linear(features, weights)[:, None]
    slope, intercept = logistic_weights(scores, specific, all_genes, penalty=1)
    weights *= slope
    weights[-1] += intercept - logit(TRAINING_PREVALENCE)
    return weights


def _family_members(measured: Sequence[PreparedSpecies]) -> Arrays:
    """Families by species, to be shown."""
    counts, specific, percentiles = [], [], []
    for member in measured:
        family, every_family = member.expression_families, range(member.family_count)
        is_specific = (member.expression.labels == SPECIFIC).groupby(family)
        preference = member.expression.traits["preference"].groupby(family)
        counts.append(is_specific.size().reindex(every_family, fill_value=0))
        specific.append(is_specific.sum().reindex(every_family, fill_value=0))
        percentiles.append(100 * preference.mean().reindex(every_family))
    return {
        "measured": np.column_stack(counts).astype(np.uint16),
        "specific": np.column_stack(specific).astype(np.uint16),
        "percentile": np.column_stack(percentiles).astype(np.float16),
    }


def _gene_values(member: PreparedSpecies, log_odds: pd.Series) -> Arrays:
    # No sequence can tell identical genes apart, so they share a score.
    log_odds = log_odds.reindex(member.genes).groupby(np.array(member.sequences, dtype=object))
    preference = member.expression.traits["preference"].reindex(member.genes)
    labels = member.expression.labels.reindex(member.genes, fill_value=BETWEEN)
    return {
        "log_odds": log_odds.transform("mean").to_numpy(np.float32),
        "percentile": (100 * preference).to_numpy(np.float16),
        "label": labels.to_numpy(np.int8),
        "known": pd.Index(member.genes).isin(list(member.source.known_genes)),
    }
