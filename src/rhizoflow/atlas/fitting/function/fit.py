"""The score for function of an atlas: what a model stores of it, and its held-out scores."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rhizoflow.atlas.fitting.function.folds import FOLDS, Fit, KnownGenes, Variant
from rhizoflow.atlas.fitting.function.genes import GeneDescriber
from rhizoflow.atlas.fitting.searches import WHOLE, Searches
from rhizoflow.atlas.fitting.species import MeasuredSpecies
from rhizoflow.atlas.fitting.traits import mean_of_measured
from rhizoflow.atlas.function.features import HIDDEN, MISSING, OWN_TRAITS, matrix_of, own_columns
from rhizoflow.atlas.function.model import GAIN_STEP, FunctionConstants
from rhizoflow.atlas.function.scoring import (
    CONTROL,
    FAMILIES_HELD_OUT,
    NEW_SPECIES,
    OF_ONE_SPECIES,
    SCORE,
    WITH_EXPRESSION,
    Network,
    over_views,
)
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reasons import GO_WORDS
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import (
    Arrays,
    nested,
    pack_bytes,
    pack_names,
    pack_record,
    taken_rows,
)
from rhizoflow.parallel import Threads, map_in_threads

_ONE_GENE_IN = 3  # is sample enough for percentiles
_BEYOND = 3  # in the units of a raw score, which are those of a natural logarithm


class FittedFunction(NamedTuple):
    model: Arrays
    held_out: Arrays  # under SPECIES/EVALUATION/SCORE, for all of that species' sequences


def fit_function(
    reference: Sequence[ReferenceSpecies],
    measured: Sequence[MeasuredSpecies],
    searches: Searches,
    seed: int,
    threads: Threads = 1,
) -> FittedFunction:
    """A labelled species' genes keep their held-out scores, so no gene profits from its label."""
    known, variant = KnownGenes(reference, measured, searches, seed, threads), Variant()
    go = {view: [known.go_scores(view, [fold]) for fold in range(FOLDS)] for view in known.labels}
    families = np.arange(known.families.count)
    go_scores = {
        view: np.stack([scores for scores, _ in by_fold])[known.family_folds, families]
        for view, by_fold in go.items()
    }

    def of_fold(fold: int | None) -> Arrays:
        if fold is None:
            return _of_all_labels(known, measured, searches, go_scores, variant)
        return _held_out(known, fold, {view: go[view][fold][0] for view in go}, variant)

    model, *by_fold = map_in_threads(of_fold, [None, *range(FOLDS)], threads)
    held_out = {name: np.sum([each[name] for each in by_fold], axis=0) for name in by_fold[0]}
    for name, labels in known.labels.items():
        gains, score = (
            held_out.pop(f"{name}/gains"),
            held_out[f"{name}/{FAMILIES_HELD_OUT}/{SCORE}"],
        )
        model |= nested(f"genes/{name}", _stored_scores(score, gains) | {"labels": labels})
    weights = np.sum([[each for _, each in by_fold] for by_fold in go.values()], axis=0)
    model |= nested("facts", _facts(known, searches, weights))
    return FittedFunction(model, held_out)


def _held_out(known: KnownGenes, fold: int, go_scores: Arrays, variant: Variant) -> Arrays:
    """Values for the genes of one fold, and 0 for the rest."""
    reference, portable = known.fit_reference([fold], variant), known.fit_portable([fold], variant)
    arrays = {}
    for name, genes in known.describers.items():
        labels = known.hiding([fold], [name])  # a crop's user has the other species' labels too
        rows = labels[name] == HIDDEN
        codes = reference.scale.codes(matrix_of(genes.as_reference(labels))[rows])
        score, gains = reference.scorer.explained(
            codes, picked(go_scores[name], genes.family[rows], 0)
        )
        found = {
            "gains": gains,
            f"{FAMILIES_HELD_OUT}/{SCORE}": score,
            f"{FAMILIES_HELD_OUT}/{CONTROL}": reference.scorer.learner(codes)[:, 0],
        }
        columns, go = genes.as_new_species(labels), picked(go_scores[name], genes.placed[rows], 0)
        own_traits = {NEW_SPECIES: genes.own_traits * np.nan, WITH_EXPRESSION: genes.own_traits}
        for evaluation, traits in own_traits.items():
            codes = portable.scale.codes(matrix_of(columns + own_columns(traits))[rows])
            log_odds = portable.scorer.learner(codes)
            found[f"{evaluation}/{SCORE}"] = portable.scorer.joined(log_odds) + go
            found[f"{evaluation}/{CONTROL}"] = log_odds[:, 0]
        for kind, values in found.items():
            arrays[f"{name}/{kind}"] = np.zeros((len(rows), *values.shape[1:]), np.float32)
            arrays[f"{name}/{kind}"][rows] = values
    return arrays


def _of_all_labels(
    known: KnownGenes,
    measured: Sequence[MeasuredSpecies],
    searches: Searches,
    go_scores: Arrays,
    variant: Variant,
) -> Arrays:
    """What scores the species without labels: those of the atlas, and any other."""
    arrays = _stored_portable(known, known.fit_portable([], variant), searches, go_scores)
    unlabelled = [
        each for each in measured if each.source.is_complete and each not in known.species
    ]
    if not unlabelled:
        return arrays
    scale, scorer = known.fit_reference([], variant)
    for species in unlabelled:
        views = []
        for view in known.labels:
            genes = GeneDescriber(species, view, measured, searches, known.families)
            codes = scale.codes(matrix_of(genes.as_reference(known.labels)))
            views.append(scorer.explained(codes, picked(go_scores[view], genes.family, 0)))
        arrays |= nested(f"genes/{species.name}", _stored_scores(*over_views(views)))
    return arrays


def with_function(
    atlas: AtlasModel, function: FittedFunction, searches: Searches, threads: Threads = 1
) -> AtlasModel:
    """A new species' percentiles are among the atlas's own genomes, scored as if they were new."""
    arrays = atlas.arrays | nested("function", function.model)
    as_new = partial(_as_new_species, AtlasModel(arrays), searches)
    scores = np.concatenate(list(map_in_threads(as_new, atlas.index.genes, threads)))
    return AtlasModel(arrays | {"function/quantiles": _quantiles(scores)})


def _as_new_species(atlas: AtlasModel, searches: Searches, name: str) -> np.ndarray:
    sample = slice(None, None, _ONE_GENE_IN)
    relatives = taken_rows(searches.of_set[frozenset([name])].relatives[name], sample)
    composition = searches.sequenced[name].composition[sample]
    inputs = atlas.score_relatives(relatives, composition).function_inputs
    assert atlas.function
    assert inputs
    unmeasured = np.full((len(composition), len(OWN_TRAITS)), np.nan)
    every_gene = np.ones(len(composition), bool)
    return atlas.function.as_new_species(inputs, unmeasured, every_gene, OF_ONE_SPECIES)[0]


def _quantiles(score: np.ndarray) -> np.ndarray:
    """The ends are widened, so that scores beyond these still get different percentiles."""
    quantiles = np.quantile(score, np.linspace(0, 1, 1001))
    quantiles[[0, -1]] += -_BEYOND, _BEYOND
    return np.asarray(quantiles)


def _stored_scores(score: np.ndarray, gains: np.ndarray) -> Arrays:
    return {
        "score": score.astype(np.float32),
        "quantiles": _quantiles(score),
        "gains": pack_bytes(np.clip(np.rint(gains / GAIN_STEP), -127, 127).astype(np.int8)),
    }


def _stored_portable(known: KnownGenes, fit: Fit, searches: Searches, go_scores: Arrays) -> Arrays:
    (scale, scorer), families, whole = fit, known.families, searches.of_set[WHOLE]
    assert isinstance(scorer.learner, Network)
    arrays = {
        "views": pack_names(list(known.labels)),
        "constants": pack_record(FunctionConstants(scorer.studied_weight)),
        "topics": scorer.topics,
        "typical": scorer.typical,
        **nested("scale", vars(scale)),
        **nested("network", vars(scorer.learner)),
    }
    has_sequences = np.sum([members.sum(axis=1) for members in families.members.values()], axis=0)
    for view in known.labels:
        columns = families.label_free_columns(view, None, whole)
        table = matrix_of(columns + families.label_columns(view, known.labels, whole))
        codes = scale.codes(table, slice(table.shape[1]))
        codes[has_sequences == 0] = MISSING  # nothing is placed there, and so it takes no room
        stored = {"families": pack_bytes(codes), "go_score": go_scores[view].astype(np.float16)}
        arrays |= nested(f"views/{view}", stored)
    return arrays


def _facts(known: KnownGenes, searches: Searches, go_weights: np.ndarray) -> Arrays:
    """By family, what a reason may state. `go_weights` is folds by terms."""
    families = known.families
    known_members = families.counts(known.labels)[:, 0]
    expression = mean_of_measured(np.stack(list(families.expression.values())))
    worded = [term in GO_WORDS for term in families.terms]
    has_term = np.any([families.go_terms(view)[:, worded].toarray() for view in known.labels], 0)
    term_weights = has_term * go_weights[:, worded][known.family_folds]
    # The first column wins where no term speaks for the family.
    best_term = np.column_stack([np.zeros(families.count), term_weights]).argmax(axis=1) - 1
    return {
        "species": np.count_nonzero(families.sizes, axis=1).astype(np.uint16),
        "all_species": np.array([families.sizes.shape[1]]),
        "has_known_related": searches.of_set[WHOLE].affinities @ known_members > 0,
        "has_known_partner": families.partners() @ known_members > 0,
        "expression": expression[:, :2].astype(np.float16),
        "go_term": best_term.astype(np.int8),
        "go_terms": pack_names([term for term in families.terms if term in GO_WORDS]),
    }
