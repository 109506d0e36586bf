"""A fitted atlas. Scoring needs numpy and scipy.sparse alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rhizoflow.atlas.reference import BETWEEN, SPECIFIC
from rhizoflow.atlas.relatives import NEIGHBOURS, Found, Relatives
from rhizoflow.atlas.result import AtlasScores, Basis
from rhizoflow.homology.kmers import chunks
from rhizoflow.homology.nearest import CONFIDENT_HITS
from rhizoflow.homology.postings import picked
from rhizoflow.io.store.arrays import Arrays, linear, unpack_names
from rhizoflow.parallel import map_in_threads

SAME_GENE = 0.9  # of k-mers in common: about two differences in a hundred residues
SHOWN_NEIGHBOURS = 3
_NEAR = 0.5  # of the strength of the nearest gene in the same species
_BASES = np.array([Basis.COMPOSITION.value, Basis.RELATIVES.value, Basis.MEASURED.value], object)


@dataclass(frozen=True)
class _Neighbours:
    """Proteins by species by neighbours, without the matches that may be chance."""

    name: np.ndarray
    strength: np.ndarray
    log_odds: np.ndarray  # from the gene's own measurements, else NaN
    percentile: np.ndarray
    label: np.ndarray
    known: np.ndarray


class AtlasModel:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays: Arrays = dict(arrays)
        self.relatives = Relatives(arrays)
        self.species = tuple(unpack_names(arrays["species"]))  # those with expression
        self.nearest_species = tuple(self.relatives.indexes)  # those with sequences too
        self._family_names = np.array(unpack_names(arrays["families/names"]), dtype=object)
        self._gene_names = {
            species: np.array(index.genes, dtype=object)
            for species, index in self.relatives.indexes.items()
        }

    @property
    def prevalence(self) -> float:
        """The share of specific genes that the probabilities assume."""
        return float(self.arrays["prevalence"][0])

    @property
    def threshold(self) -> float:
        """The log-odds above which a protein is called."""
        return float(self.arrays["threshold"][0])

    def score(self, sequences: Sequence[str], threads: int = 1) -> AtlasScores:
        """Of cleaned sequences. A protein's result does not depend on the others."""
        batches = (sequences[chunk] for chunk in chunks(sequences))
        return AtlasScores.joined(list(map_in_threads(self._score_chunk, batches, threads)))

    def _score_chunk(self, sequences: Sequence[str]) -> AtlasScores:
        found = self.relatives.find(sequences)
        family = found.placement.best
        neighbours = self._neighbours(found)

        # The closer the nearest measured gene, the more its own measurements count.
        has_expression = ~np.isnan(neighbours.log_odds)
        strength = _of_strongest(neighbours.strength, neighbours, has_expression, 0)
        share = np.minimum(strength / SAME_GENE, 1) ** 2
        measured = _of_strongest(neighbours.log_odds, neighbours, has_expression, 0)
        inferred = linear(found.evidence, self.arrays["regression"])
        log_odds = share * measured + (1 - share) * inferred

        is_measured = strength >= SAME_GENE
        has_relative = (family >= 0) | neighbours.strength.any(axis=(1, 2))
        is_near = neighbours.strength >= _NEAR * neighbours.strength[:, :, :1]
        is_same_gene = has_expression & is_measured[:, None, None]
        return AtlasScores(
            log_odds=log_odds,
            probability=np.exp(-np.logaddexp(0, -log_odds)),
            call=log_odds > self.threshold,
            basis=_BASES[has_relative.astype(int) + is_measured],
            measured_gene=_of_strongest(neighbours.name, neighbours, is_same_gene, ""),
            measured_label=_of_strongest(neighbours.label, neighbours, is_same_gene, BETWEEN),
            known_gene=_of_strongest(neighbours.name, neighbours, neighbours.known & is_near, ""),
            family=picked(self._family_names, family, ""),
            species=self.species,
            members_measured=picked(self.arrays["families/measured"], family, 0),
            members_specific=picked(self.arrays["families/specific"], family, 0),
            members_percentile=picked(self.arrays["families/percentile"], family, np.nan),
            nearest_species=self.nearest_species,
            nearest_gene=neighbours.name[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_strength=neighbours.strength[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_percentile=neighbours.percentile[:, :, :SHOWN_NEIGHBOURS].copy(),
            nearest_specific=neighbours.label[:, :, :SHOWN_NEIGHBOURS] == SPECIFIC,
        )

    def _neighbours(self, found: Found) -> _Neighbours:
        family = found.placement.best[:, None]
        genes, strengths = {}, []
        for species, nearest in found.nearest.items():
            in_family = self.relatives.of_genes(species, "family", nearest.gene, -1) == family
            credible = (nearest.hits >= CONFIDENT_HITS) | (in_family & (family >= 0))
            order = np.argsort(~credible, axis=1, kind="stable")
            genes[species] = np.take_along_axis(np.where(credible, nearest.gene, -1), order, 1)
            strengths.append(np.take_along_axis(nearest.strength * credible, order, 1))

        def values(name: str, missing: float) -> np.ndarray:
            columns = [
                self.relatives.of_genes(species, name, genes[species], missing) for species in genes
            ]
            return np.stack(columns, axis=1)

        names = [picked(self._gene_names[species], genes[species], "") for species in genes]
        return _Neighbours(
            name=np.stack(names, axis=1),
            strength=np.stack(strengths, axis=1),
            log_odds=values("log_odds", np.nan).astype(np.float64),
            percentile=values("percentile", np.nan),
            label=values("label", BETWEEN),
            known=values("known", False),
        )


def _of_strongest(
    values: np.ndarray, neighbours: _Neighbours, eligible: np.ndarray, missing: float | str
) -> np.ndarray:
    """For each protein, the value of its strongest eligible neighbour in any species."""
    proteins, species, _ = values.shape
    strength = (neighbours.strength * eligible).reshape(proteins, species * NEIGHBOURS)
    positions = np.arange(proteins) * strength.shape[1] + strength.argmax(axis=1)
    return picked(values.ravel(), np.where(strength.any(axis=1), positions, -1), missing)
