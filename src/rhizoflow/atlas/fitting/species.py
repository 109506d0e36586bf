"""A reference species, with what is derived from it alone. All fits share these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from rhizoflow.atlas.fitting.traits import SpeciesTraits, class_weights
from rhizoflow.atlas.reference import SPECIFIC, ReferenceSpecies
from rhizoflow.features.composition import composition
from rhizoflow.homology.index import IndexConstants, IndexedProteome
from rhizoflow.homology.kmers import Kmers, chunks
from rhizoflow.homology.nearest import GeneIndex


@dataclass(frozen=True)
class SequencedSpecies:
    """Its sequences and families. It holds no label."""

    genes: list[str]
    proteome: IndexedProteome
    composition: np.ndarray

    @classmethod
    def of(
        cls, source: ReferenceSpecies, numbers: Mapping[str, int], constants: IndexConstants
    ) -> Self:
        genes = sorted(source.sequences)
        sequences = [source.sequences[gene] for gene in genes]
        index = None
        if source.is_complete:
            kmers = Kmers.of_many(sequences, constants.kmers)
            index = GeneIndex.build(genes, kmers, constants.genes)
        proteome = IndexedProteome(source.name, sequences, _families(source, genes, numbers), index)
        shares = np.vstack([composition(sequences[chunk]) for chunk in chunks(sequences)])
        return cls(genes, proteome, shares)


class MeasuredSpecies:
    """Its expression, by gene and by family."""

    def __init__(self, source: ReferenceSpecies, numbers: Mapping[str, int]) -> None:
        self.source, self.name, self.family_count = source, source.name, len(numbers)
        self.expression = SpeciesTraits.of(source)
        self.families = _families(source, self.expression.labels.index, numbers)
        self.family_masses = self._family_masses()
        sequenced = pd.Index(sorted(source.sequences))
        # The genes that have both a sequence and expression, as positions among the sequences.
        self.labelled = np.flatnonzero(sequenced.isin(self.expression.labels.index))
        self.labels = self.expression.labels.loc[sequenced[self.labelled]]

    def _family_masses(self) -> np.ndarray:
        """Families by 2: the training weight of their specific members, and of the others."""
        in_family = self.families >= 0
        labels = self.expression.labels.to_numpy()[in_family]
        family, weights = self.families[in_family], class_weights(labels)
        classes = (labels == SPECIFIC, labels != SPECIFIC)
        return np.column_stack(
            [np.bincount(family, weights * members, self.family_count) for members in classes]
        )


def places_of(source: ReferenceSpecies) -> pd.DataFrame:
    """The genes that have a place, in order along each chromosome."""
    places, columns = source.knowledge.places, {"chromosome": str, "start": int, "end": int}
    table = pd.DataFrame(list(places.values()), list(places), list(columns)).astype(columns)
    return table.sort_values(list(columns), kind="stable")


def _families(
    source: ReferenceSpecies, genes: Iterable[str], numbers: Mapping[str, int]
) -> np.ndarray:
    return np.array([numbers.get(source.families.get(gene, ""), -1) for gene in genes], np.int32)
