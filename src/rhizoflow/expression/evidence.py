"""What a column's numbers say about it, whatever its heading."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

ENOUGH_GENES = 20  # fewer show nothing

_GENES_SAMPLED = 2000
_RELATED = 0.3  # in rank. Real organs reach 0.7, since most genes are high or low in all of them
_NEAR = 0.5  # of the usual distance between tissues. Replicates are nearer
_FAR = 0.75  # and two samples of one organ are seldom further apart
_TWOFOLD = np.log(2)  # what the typical gene of two replicates does not differ by
_SHARED = 0.3  # of a root's own genes. Other roots mostly share more, and other organs up to 0.2


class Evidence:
    def __init__(self, values: np.ndarray) -> None:
        """`values` are genes by columns. A sample is taken, of rows without gaps if it can be."""
        is_whole = ~np.isnan(values).any(axis=1)
        rows = np.flatnonzero(is_whole | (is_whole.sum() < 5 * ENOUGH_GENES))
        self._values = np.nan_to_num(values[rows[:: len(rows) // _GENES_SAMPLED + 1]])
        self.is_enough = len(self._values) >= ENOUGH_GENES

    @cached_property
    def _correlations(self) -> np.ndarray:
        return np.asarray(pd.DataFrame(self._values).rank().corr().fillna(0))

    @cached_property
    def _distances(self) -> np.ndarray:
        """The root mean square of each two columns' log ratios. NaN if there are too few genes."""
        logs = np.log1p(np.maximum(self._values, 0))
        products = logs.T @ logs / (len(logs) if self.is_enough else np.nan)
        squares = np.diag(products)[:, None] + np.diag(products) - 2 * products
        return np.asarray(np.sqrt(np.maximum(squares, 0)))

    @cached_property
    def is_of_any_genes(self) -> bool:
        """Not of a few or of chosen ones, whose distribution tells nothing."""
        return self.is_enough and self._relatedness(range(self._values.shape[1])) > _RELATED

    def largest_first(self) -> list[int]:
        return [int(column) for column in np.argsort(-self._values.sum(axis=0))]

    def of_a_sum(self, column: int, tissues: Sequence[int]) -> str:
        """Every tissue is below each other one for some genes. A sum or an upper bound is not."""
        own, others = self._values[:, [column]], self._values[:, tissues]
        well_above = ((own > 1.5 * others) & (others > 0)).sum(axis=0)
        is_ever_below = (own < others - _rounding(own)).any(axis=0)
        is_bound = (~is_ever_below & (well_above >= ENOUGH_GENES)).any()
        return "it is never below one of the other columns" if is_bound else ""

    def against_tissue(self, column: int, tissues: Sequence[int]) -> str:
        """What shows that it is not a tissue as those others are, if anything does."""
        own, others = self._values[:, [column]], self._values[:, tissues]
        if not tissues:
            return ""
        if (own < 0).any() and (others >= 0).all():
            return "it alone has negative values"
        fractions = (others % 1 != 0).sum(axis=0)
        if not (own % 1).any() and (fractions > min(ENOUGH_GENES, len(own) / 2)).all():
            return "it alone has only whole numbers"
        usual = self._relatedness(tissues) if self.is_enough else 0
        if usual > _RELATED and np.median(self._correlations[column, tissues]) < usual / 2:
            return "it does not follow the other columns"
        is_above, is_below = own > others + _rounding(own), own < others - _rounding(own)
        fair_share = len(own) / len(tissues)
        if fair_share >= 10 and is_below.any() and is_above.all(axis=1).sum() < fair_share / 50:
            return "it is the highest for hardly any gene"  # as a mean or an error is
        return self.of_a_sum(column, tissues)

    def are_alike(self, columns: Sequence[int]) -> bool:
        """Whether all are as near to each other as replicates."""
        most = np.minimum(_NEAR * self._distance_to_rest(columns), _TWOFOLD)
        return bool((_pairs(self._distances, columns) < most).all())

    def pairs_unlike(self, columns: Sequence[int]) -> np.ndarray:
        """For each two of them, whether they are as far apart as organs."""
        least = np.maximum(_FAR * self._distance_to_rest(columns), _TWOFOLD)
        return np.asarray(_pairs(self._distances, columns) > least)

    def is_like_targets(self, column: int, targets: Sequence[int], rivals: Sequence[int]) -> bool:
        """Whether it is high, too, for the genes that the targets have and the rivals lack."""
        values = np.maximum(self._values, 0) + 1
        folds = values / values[:, rivals].max(axis=1, keepdims=True, initial=1)
        own = folds[folds[:, targets].max(axis=1) >= 4, column]
        return bool(rivals) and len(own) >= ENOUGH_GENES / 2 and (own >= 2).mean() > _SHARED

    def _relatedness(self, columns: Sequence[int]) -> float:
        return float(np.median(_pairs(self._correlations, columns))) if len(columns) > 1 else 0

    def _distance_to_rest(self, columns: Sequence[int]) -> float:
        between = np.delete(self._distances[columns], columns, axis=1)
        return float(np.median(between)) if between.size else np.nan


def _rounding(values: np.ndarray) -> np.ndarray:
    return np.asarray(0.06 + 0.01 * np.abs(values))


def _pairs(square: np.ndarray, columns: Sequence[int]) -> np.ndarray:
    return np.asarray(square[np.ix_(columns, columns)][np.triu_indices(len(columns), 1)])


def has_gaps_of_a_join(values: np.ndarray, is_blank: np.ndarray) -> bool:
    """A study leaves the same genes blank in all its columns, and they are ordinary in the other.

    Genes that are blank for being unexpressed are mostly low elsewhere, and differ by column.
    """
    counts = is_blank.sum(axis=0)
    for column in np.flatnonzero(np.minimum(counts, len(values) - counts) >= ENOUGH_GENES):
        blank = is_blank[:, column]
        is_mate = (is_blank == blank[:, None]).all(axis=0)
        elsewhere = pd.DataFrame(values[:, ~is_mate]).mean(axis=1)
        is_study = is_mate.sum() > 1 or not counts.min()
        if is_study and 0.5 < elsewhere[blank].median() / elsewhere[~blank].median() < 2:
            return True
    return False
