"""Fitting a whole atlas. Each species' training rows rest on the other species alone."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.evidence import EvidenceConstants, expression_evidence
from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.measured import measured_scores, measured_weights, table_pairs
from rhizoflow.atlas.fitting.scores import fit_scores
from rhizoflow.atlas.fitting.searches import Searches, Without
from rhizoflow.atlas.fitting.species import MeasuredSpecies, SequencedSpecies
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, class_weights
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import BETWEEN, ELSEWHERE, SPECIFIC, ReferenceSpecies
from rhizoflow.io.store.arrays import Arrays, linear, nested, pack_names, pack_record
from rhizoflow.parallel import Threads, map_in_threads

FALSE_CALLS = 0.03  # in the worst training species, which leaves room under 5% for a new one


def measured_species(
    reference: Sequence[ReferenceSpecies], searches: Searches, threads: Threads = 1
) -> list[MeasuredSpecies]:
    def prepare(source: ReferenceSpecies) -> MeasuredSpecies:
        return MeasuredSpecies(source, searches.family_numbers)

    return list(map_in_threads(prepare, (each for each in reference if each.tables), threads))


def fit_atlases(
    measured: Sequence[MeasuredSpecies],
    searches: Searches,
    wanted: Sequence[Without],
    threads: Threads = 1,
) -> dict[Without, AtlasModel]:
    """Each takes a complete species, and besides it one with sequences and one with expression."""

    def members(without: Without) -> list[MeasuredSpecies]:
        return [species for species in measured if species.name not in without]

    def scores_of(without: Without) -> Arrays:
        return fit_scores(members(without), searches.sequenced, searches.of_set[without])

    def atlas(without: Without) -> AtlasModel:
        return _fit(members(without), searches, without, scores)

    sets = [each for each in searches.of_set if any(without <= each for without in wanted)]
    scores = dict(zip(sets, map_in_threads(scores_of, sets, threads), strict=True))
    return dict(zip(wanted, map_in_threads(atlas, wanted, threads), strict=True))


def _fit(
    measured: Sequence[MeasuredSpecies],
    searches: Searches,
    without: Without,
    scores: Mapping[Without, Arrays],
) -> AtlasModel:
    constants = EvidenceConstants()
    complete = [member for member in measured if member.source.is_complete]
    evidence = []
    for member in complete:
        others = without | {member.name}
        relatives = searches.of_set[others].relatives[member.name]
        composition = searches.sequenced[member.name].composition
        rows = expression_evidence(relatives, composition, scores[others], constants)
        evidence.append(rows[member.labelled])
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
    threshold = prior + max(each.quantile(1 - FALSE_CALLS) for each in negatives)
    arrays = scores[without] | {
        "constants": pack_record(constants),
        "species": pack_names([member.name for member in measured]),
        "families/names": pack_names(list(searches.family_numbers)),
        "regression": regression,
        "measured_weights": weights,
        "prevalence": np.array([prevalence]),
        "threshold": np.array([threshold]),
        **nested("index", searches.of_set[without].index),
        **nested("families", _family_members(measured)),
    }
    for member in complete:
        log_odds = prior + measured_scores(member.source.tables, inferred[member.name], weights)
        values = _gene_values(member, searches.sequenced[member.name], log_odds)
        arrays |= nested(f"values/{member.name}", values)
        if new_ids := member.source.knowledge.new_ids:
            genes = searches.sequenced[member.name].genes
            arrays[f"new_ids/{member.name}"] = pack_names(
                [new_ids.get(gene, gene) for gene in genes]
            )
    return AtlasModel({name: np.ascontiguousarray(values) for name, values in arrays.items()})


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


def _family_members(measured: Sequence[MeasuredSpecies]) -> Arrays:
    """Families by species, to be shown."""
    counts, specific, percentiles = [], [], []
    for member in measured:
        family, every_family = member.families, range(member.family_count)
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


def _gene_values(
    member: MeasuredSpecies, sequenced: SequencedSpecies, log_odds: pd.Series
) -> Arrays:
    genes, sequences = sequenced.genes, sequenced.proteome.sequences
    # No sequence can tell identical genes apart, so they share a score.
    log_odds = log_odds.reindex(genes).groupby(np.array(sequences, dtype=object))
    preference = member.expression.traits["preference"].reindex(genes)
    labels = member.expression.labels.reindex(genes, fill_value=BETWEEN)
    return {
        "log_odds": log_odds.transform("mean").to_numpy(np.float32),
        "percentile": (100 * preference).to_numpy(np.float16),
        "label": labels.to_numpy(np.int8),
        "known": pd.Index(genes).isin(list(member.source.known_genes)),
    }
