"""Fitting the score for function without some families' labels, and scoring those families."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rhizoflow.atlas.fitting.function.families import FamilyKnowledge, Labels
from rhizoflow.atlas.fitting.function.genes import GeneDescriber
from rhizoflow.atlas.fitting.function.learners import (
    LEARNERS,
    ONE_UNSTUDIED_IN,
    MeanOf,
    fit_network,
    go_weights,
)
from rhizoflow.atlas.fitting.searches import Searches
from rhizoflow.atlas.fitting.species import MeasuredSpecies
from rhizoflow.atlas.function.features import (
    HIDDEN,
    KNOWN,
    MISSING,
    STUDIED,
    UNSTUDIED,
    Columns,
    Scale,
    matrix_of,
    own_columns,
    topics_of,
)
from rhizoflow.atlas.function.scoring import Scorer
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.dataset.splits import rank
from rhizoflow.parallel import Threads, map_in_threads

FOLDS = 5
_GO_WEIGHT = 0.6  # under 1, since the other features say part of the same
_ONE_STAND_IN_IN = 7  # about the share of studied genes in a model plant


@dataclass(frozen=True)
class Variant:
    """tools/choose_function_variant.py compares these on nested folds; the model card tells."""

    learners: tuple[str, ...] = tuple(LEARNERS)
    studied_weight: float = 0.75


class Fit(NamedTuple):
    scale: Scale
    scorer: Scorer


class KnownGenes:
    """The labelled species of an atlas, in folds of whole families."""

    def __init__(
        self,
        reference: Sequence[ReferenceSpecies],
        measured: Sequence[MeasuredSpecies],
        searches: Searches,
        seed: int,
        threads: Threads = 1,
    ) -> None:
        self.families = families = FamilyKnowledge(reference, measured, searches)
        self.species = [each for each in measured if each.source.teaches_function]
        self.labels = {each.name: _labels(each.source) for each in self.species}
        self.family_folds = _folds(searches.family_numbers, seed)
        self.folds = {each.name: _folds(each.source.groups(), seed) for each in self.species}
        describers = map_in_threads(
            lambda each: GeneDescriber(each, each.name, measured, searches, families),
            self.species,
            threads,
        )
        self.describers = {describer.name: describer for describer in describers}

    def hiding(self, folds: Collection[int], species: Collection[str]) -> Labels:
        is_hidden = {name: np.isin(self.folds[name], list(folds)) for name in species}
        return {
            name: np.where(is_hidden.get(name, False), HIDDEN, labels)
            for name, labels in self.labels.items()
        }

    def fit_reference(self, folds: Collection[int], variant: Variant) -> Fit:
        """For the atlas's own genes. No feature or target has any species' labels in `folds`."""
        labels = self.hiding(folds, self.labels)
        described = [self.describers[name].as_reference(labels) for name in labels]
        features, targets = _training_rows(described, list(labels.values()))
        scale = Scale.of(features)
        codes = scale.codes(features)
        learner = MeanOf([LEARNERS[name](codes, targets) for name in variant.learners])
        topics = topics_of(described[0])
        return Fit(scale, Scorer(learner, topics, _typical(codes), variant.studied_weight))

    def fit_portable(self, folds: Collection[int], variant: Variant) -> Fit:
        """For any species' genes, with their own expression and without it."""
        labels = self.hiding(folds, self.labels)
        described, of_rows = [], []
        for name, describer in self.describers.items():
            columns, traits = describer.as_new_species(labels), describer.own_traits
            described += [columns + own_columns(own) for own in (traits, traits * np.nan)]
            of_rows += [labels[name]] * 2
        features, targets = _training_rows(described, of_rows)
        scale = Scale.of(features)
        codes = scale.codes(features)
        network, topics = fit_network(codes, targets), topics_of(described[0])
        return Fit(scale, Scorer(network, topics, _typical(codes), variant.studied_weight))

    def go_scores(self, view: str, folds: Collection[int]) -> tuple[np.ndarray, np.ndarray]:
        """What each family's GO terms add to a score, and each term's weight."""
        terms, family = self.families.go_terms(view), self.describers[view].family
        if not terms.nnz:
            return np.zeros(terms.shape[0]), np.zeros(terms.shape[1])
        labels = self.hiding(folds, [view])[view]
        rows = (labels >= STUDIED) & (family >= 0)
        weights = _GO_WEIGHT * go_weights(terms[family[rows]], labels[rows] == KNOWN)
        return terms @ weights, weights


def _labels(species: ReferenceSpecies) -> np.ndarray:
    """Without a list of studied genes, some drawn ones stand in. The score means the same."""
    studied, known = set(species.knowledge.studied_genes), set(species.known_genes)
    genes = sorted(species.sequences)
    if not species.lists_studied_genes:
        studied = {gene for gene in genes if rank(gene, "studied")[0] % _ONE_STAND_IN_IN == 0}
    labels = [
        KNOWN if gene in known else STUDIED if gene in studied else UNSTUDIED for gene in genes
    ]
    return np.array(labels, dtype=np.int8)


def _folds(groups: Collection[str], seed: int) -> np.ndarray:
    return np.array([int.from_bytes(rank(name, f"{seed}/function")) % FOLDS for name in groups])


def _training_rows(
    described: Sequence[Columns], labels: Sequence[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    features, targets = [], []
    for turn, (columns, of_rows) in enumerate(zip(described, labels, strict=True)):
        is_drawn = (np.arange(len(of_rows)) + turn) % ONE_UNSTUDIED_IN == 0
        rows = np.flatnonzero((of_rows >= STUDIED) | (of_rows == UNSTUDIED) & is_drawn)
        features.append(matrix_of([(topic, block[rows]) for topic, block in columns]))
        targets.append(of_rows[rows])
    return np.vstack(features), np.concatenate(targets)


def _typical(codes: np.ndarray) -> np.ndarray:
    present = [column[column != MISSING] for column in np.ascontiguousarray(codes.T)]
    return np.array([np.median(each) if len(each) else 0 for each in present], dtype=np.int8)
