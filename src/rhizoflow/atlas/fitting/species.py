"""A reference species, with what is derived from it alone. The nested fits share these."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from rhizoflow.atlas.fitting.traits import Expression, class_weights
from rhizoflow.atlas.reference import SPECIFIC, ReferenceSpecies
from rhizoflow.features.composition import composition
from rhizoflow.homology.kmers import chunks
from rhizoflow.homology.nearest import GeneIndex


class PreparedSpecies:
    def __init__(self, source: ReferenceSpecies, family_numbers: Mapping[str, int]) -> None:
        self.source, self.name = source, source.name
        self.family_count = len(family_numbers)
        self._family_of = {gene: family_numbers[name] for gene, name in source.families.items()}
        self.genes = sorted(source.sequences)
        self.sequences = [source.sequences[gene] for gene in self.genes]
        self.sequence_families = self._families(self.genes)

    def _families(self, genes: Iterable[str]) -> np.ndarray:
        return np.array([self._family_of.get(gene, -1) for gene in genes], dtype=np.int32)

    @cached_property
    def index(self) -> GeneIndex:
        return GeneIndex.build(self.genes, self.sequences)

    @cached_property
    def composition(self) -> np.ndarray:
        return np.vstack([composition(self.sequences[chunk]) for chunk in chunks(self.sequences)])

    @cached_property
    def expression(self) -> Expression:
        return Expression.of(self.source)

    @cached_property
    def expression_families(self) -> np.ndarray:
        return self._families(self.expression.labels.index)

    @cached_property
    def labelled(self) -> np.ndarray:
        """The positions in `genes` of those that have expression."""
        return np.flatnonzero(pd.Index(self.genes).isin(self.expression.labels.index))

    @cached_property
    def labels(self) -> pd.Series:
        """Of the `labelled` genes."""
        return self.expression.labels.loc[[self.genes[position] for position in self.labelled]]

    @cached_property
    def family_masses(self) -> np.ndarray:
        """Families by 2: the training weight of their specific members, and of the others."""
        in_family = self.expression_families >= 0
        labels = self.expression.labels.to_numpy()[in_family]
        family, weights = self.expression_families[in_family], class_weights(labels)
        classes = (labels == SPECIFIC, labels != SPECIFIC)
        return np.column_stack(
            [np.bincount(family, weights * members, self.family_count) for members in classes]
        )
