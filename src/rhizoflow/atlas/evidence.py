"""Summing up the expression of a protein's relatives in a few numbers, for the final regression."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rhizoflow.homology.index import Relatives
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import linear


@dataclass(frozen=True)
class Weighting:
    """A relative weighs (closeness / half) ** power, beside a prior of weight 1."""

    half: float  # the closeness at which it counts as much as the prior
    power: float  # the higher, the more the closest relative counts alone

    def of(self, closeness: np.ndarray) -> np.ndarray:
        return np.asarray((closeness / self.half) ** self.power)

    def mean(self, values: np.ndarray, closeness: np.ndarray) -> np.ndarray:
        """Over the second axis, without NaN, and drawn towards 0 by the prior."""
        is_present, weights = ~np.isnan(values), self.of(closeness)
        sums = np.einsum("pn,pnv->pv", weights, np.where(is_present, values, 0))
        return np.asarray(sums / (np.einsum("pn,pnv->pv", weights, is_present) + 1))


# What is kept of a reference gene's expression, in the order of `EvidenceConstants.ordinary_gene`.
GENE_TRAITS = ("transfer", "specific", "tau", "target_level")


@dataclass(frozen=True)
class EvidenceConstants:
    """An atlas records these, so that a change to a default alters no stored model."""

    # Families weigh by their support, which is about 1 at the border of chance.
    own_family: Weighting = Weighting(0.8, 4)  # steep: the best candidate decides
    related_families: Weighting = Weighting(1, 1.5)  # gentle: the superfamily has a say
    placement: Weighting = Weighting(1.2, 3)  # how surely any family fits
    # Genes weigh by the share of k-mers in common, which is 0.04 where 63% of letters agree.
    any_homologue: Weighting = Weighting(0.04, 2)
    close_homologue: Weighting = Weighting(0.25, 4)  # where 82% do, as in close orthologues
    chance_hits: float = 1.5  # a gene is trusted only for its hits beyond these...
    trusted_hits: float = 2  # ...and by two thirds with this many more
    ordinary_gene: tuple[float, ...] = (0.0, 0.07, 0.5, 0.5)  # the prior's traits
    log_floor: float = 0.02  # added to a share before its logarithm, so that 0 is no outlier
    composition_limit: float = 2  # in log-odds: a straight line misjudges an odd protein
    same_gene: float = 0.9  # of k-mers in common: about two differences in a hundred residues
    near_paralogue: float = 0.5  # of the strength of the nearest gene in the same species


def expression_evidence(
    relatives: Relatives,
    composition: np.ndarray,
    scores: Mapping[str, np.ndarray],
    constants: EvidenceConstants,
) -> np.ndarray:
    """Proteins by features. `scores` has what an atlas knows of its families and genes."""
    support = relatives.placement.support
    family_scores = picked(scores["families/score"], relatives.placement.family, 0)[..., None]
    unplaced = 1 / (1 + constants.placement.of(support[:, 0]))
    by_composition = linear(composition, scores["composition"])
    limit = constants.composition_limit
    return np.column_stack(
        [
            constants.own_family.mean(family_scores, support),
            constants.related_families.mean(family_scores, support),
            *_gene_evidence(relatives, scores, constants),
            unplaced,
            # Composition differs between lineages, so it speaks only where relatives do not.
            unplaced * np.clip(by_composition, -limit, limit),
        ]
    )


def of_homologues(
    relatives: Relatives,
    values: Mapping[str, np.ndarray],
    ordinary: np.ndarray,
    constants: EvidenceConstants,
    weightings: Sequence[Weighting],
) -> list[np.ndarray]:
    """For each weighting, a mean of the nearest genes' `values` drawn towards `ordinary`."""
    nearest = {name: found for name, found in relatives.nearest.items() if name in values}
    closeness = _closeness(relatives, nearest, constants)
    of_genes = [picked(values[name], found.gene, np.nan) for name, found in nearest.items()]
    none = np.zeros((len(closeness), 0, len(ordinary)), np.float16)
    deviations = np.hstack([none, *of_genes]) - ordinary
    return [weighting.mean(deviations, closeness) + ordinary for weighting in weightings]


def _closeness(
    relatives: Relatives, species: Iterable[str], constants: EvidenceConstants
) -> np.ndarray:
    """Proteins by the nearest genes of all these species: strength, as far as it can be trusted."""
    columns = [np.zeros((len(relatives.placement.best), 0))]
    for found in map(relatives.nearest.__getitem__, species):
        beyond_chance = np.maximum(found.hits - constants.chance_hits, 0)
        columns.append(found.strength * (1 - np.exp(-beyond_chance / constants.trusted_hits)))
    return np.hstack(columns)


def _gene_evidence(
    relatives: Relatives, scores: Mapping[str, np.ndarray], constants: EvidenceConstants
) -> list[np.ndarray]:
    ordinary = np.array(constants.ordinary_gene)
    traits = {species: scores[f"values/{species}/traits"] for species in relatives.nearest}
    weightings = constants.any_homologue, constants.close_homologue
    any_homologue, close_homologue = of_homologues(
        relatives, traits, ordinary, constants, weightings
    )
    _, specific, tau, target_level = any_homologue.T
    close_transfer, _, close_tau, _ = close_homologue.T
    closest = _closeness(relatives, relatives.nearest, constants).max(axis=1, initial=0)
    conservation = np.log(closest + constants.log_floor)
    specificity = np.log(specific + constants.log_floor)
    return [conservation, specificity, tau, target_level, close_transfer, close_tau]
