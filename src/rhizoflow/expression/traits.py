"""A gene's expression as numbers that mean the same in every table and species."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rhizoflow.expression.table import preference

_EXPRESSED = 2  # per million: below it, ratios between tissues are noise
# About 7% of expressed genes prefer one organ clearly. The step there is softened over this width.
_SPECIFIC_PERCENTILE, _SPECIFIC_WIDTH = 0.93, 0.025


def traits_of(genes: Sequence[str], target: np.ndarray, other: np.ndarray) -> pd.DataFrame:
    """From genes by tissues. Percentiles are among the expressed genes, and NaN for the rest."""
    every_tissue = pd.DataFrame(np.hstack([target, other]), genes)
    highest, in_target = every_tissue.max(axis=1), pd.DataFrame(target, genes).max(axis=1)

    def percentile(values: pd.Series) -> pd.Series:
        return values.where(highest >= _EXPRESSED).rank(pct=True)

    logs = np.log2(every_tissue + 1)
    shortfall = 1 - logs.div(logs.max(axis=1), axis=0)
    preferred = percentile(pd.Series(preference(target, other), genes))
    return pd.DataFrame(
        {
            "preference": preferred,
            "specific": 1 / (1 + np.exp((_SPECIFIC_PERCENTILE - preferred) / _SPECIFIC_WIDTH)),
            "over_mean": percentile(
                (in_target + 1) / (pd.DataFrame(other, genes).mean(axis=1) + 1)
            ),
            "tau": percentile(shortfall.mean(axis=1)),  # Yanai's index of tissue specificity
            "level": percentile(highest),
            "target_level": percentile(in_target),
            "expressed": (highest >= _EXPRESSED).astype(float),
        }
    )
