"""Finding a protein's relatives, and summing up their expression in a few numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from rhizoflow.features.composition import composition
from rhizoflow.homology.families import FamilyIndex, Placement
from rhizoflow.homology.kmers import Kmers
from rhizoflow.homology.nearest import GeneIndex, Nearest
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import Arrays, linear, part, unpack_names

NEIGHBOURS = 8  # in each species
# What is kept of a reference gene's expression, each with its value for an ordinary gene.
GENE_TRAITS = {"transfer": 0.0, "specific": 0.07, "tau": 0.5, "target_level": 0.5}
_COMPOSITION_LIMIT = 2  # in log-odds: a straight line says absurd things of an odd protein


@dataclass(frozen=True)
class Found:
    placement: Placement
    nearest: dict[str, Nearest]  # by species
    evidence: np.ndarray  # proteins by the inputs of the final regression


class Relatives:
    """The part of an atlas that can be built without a species, to score that species' genes."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self.families = FamilyIndex(part("families/words", arrays))
        self.indexes = {
            species: GeneIndex(part(f"genes/{species}", arrays))
            for species in unpack_names(arrays["nearest_species"])
        }

    def of_genes(self, species: str, name: str, genes: np.ndarray, missing: float) -> np.ndarray:
        """One of the values that are kept for each reference gene."""
        return picked(self.arrays[f"values/{species}/{name}"], genes, missing)

    def find(self, sequences: Sequence[str]) -> Found:
        """For one chunk of proteins."""
        kmers = Kmers.of(sequences)
        nearest = {name: index.nearest(kmers, NEIGHBOURS) for name, index in self.indexes.items()}
        placement = self.families.place(kmers, self._gene_votes(nearest, len(sequences)))
        family_scores = picked(self.arrays["families/score"], placement.family, 0)[..., None]
        unplaced = 1 / (1 + (placement.support[:, 0] / 1.2) ** 3)
        by_composition = linear(composition(sequences), self.arrays["composition"])
        evidence = [
            _weighted_mean(family_scores, (placement.support / 0.8) ** 4),  # its own family
            _weighted_mean(family_scores, placement.support**1.5),  # and the related ones
            self._gene_evidence(nearest, len(sequences)),
            unplaced,
            # Composition differs between lineages, so it speaks only where relatives do not.
            unplaced * np.clip(by_composition, -_COMPOSITION_LIMIT, _COMPOSITION_LIMIT),
        ]
        return Found(placement, nearest, np.column_stack(evidence))

    def _gene_votes(self, nearest: Mapping[str, Nearest], proteins: int) -> sparse.csr_array:
        """In each species, a family has the hits of its nearest member, less one for chance."""
        shape = (proteins, len(self.arrays["families/score"]))
        votes = sparse.csr_array(shape, dtype=np.float32)
        for species, found in nearest.items():
            family = self.of_genes(species, "family", found.gene, -1)
            repeats = np.tril(family[:, :, None] == family[:, None, :], k=-1).any(axis=2)
            voting = (family >= 0) & ~repeats
            cells = (np.nonzero(voting)[0], family[voting])
            votes += sparse.csr_array((found.hits[voting] - 1, cells), shape, dtype=np.float32)
        return votes

    def _gene_evidence(self, nearest: Mapping[str, Nearest], proteins: int) -> np.ndarray:
        ordinary = np.array(list(GENE_TRAITS.values()))
        closeness = np.zeros((proteins, 1))
        deviations = np.zeros((proteins, 1, len(ordinary)))
        for species, found in nearest.items():
            trust = 1 - np.exp(-np.maximum(found.hits - 1.5, 0) / 2)
            closeness = np.hstack([closeness, found.strength * trust])
            traits = self.of_genes(species, "traits", found.gene, np.nan)
            deviations = np.hstack([deviations, traits - ordinary])
        any_homologue = _weighted_mean(deviations, (closeness / 0.04) ** 2) + ordinary
        close_homologue = _weighted_mean(deviations, (closeness / 0.25) ** 4) + ordinary
        _, specific, tau, target_level = any_homologue.T
        close_transfer, _, close_tau, _ = close_homologue.T
        conservation = np.log(closeness.max(axis=1) + 0.02)
        return np.column_stack(
            [conservation, np.log(specific + 0.02), tau, target_level, close_transfer, close_tau]
        )


def _weighted_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Over the second axis, without NaN, and drawn towards 0 by a prior of weight 1."""
    weights = weights[..., None] * ~np.isnan(values)
    return np.asarray((weights * np.nan_to_num(values)).sum(axis=1) / (weights.sum(axis=1) + 1))
