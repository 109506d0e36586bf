"""What an atlas is built from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

SPECIFIC, ELSEWHERE, BETWEEN = 1, 0, -1


@dataclass(frozen=True)
class ExpressionTable:
    """Genes by tissues, in a unit near to transcripts per million. NaN is not measured."""

    genes: Sequence[str]
    target: np.ndarray  # the columns of the tissue that the atlas predicts
    other: np.ndarray
    labels: np.ndarray  # by this table alone: SPECIFIC, ELSEWHERE or BETWEEN


@dataclass(frozen=True)
class ReferenceSpecies:
    """It may have sequences alone, or expression alone. All its parts name genes alike."""

    name: str
    sequences: Mapping[str, str] = field(default_factory=dict)
    families: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[ExpressionTable] = ()
    known_genes: Collection[str] = ()  # shown as evidence, and no part of any score

    @property
    def is_complete(self) -> bool:
        """With both sequences and expression, it can be scored and judged."""
        return bool(self.sequences and self.tables)
