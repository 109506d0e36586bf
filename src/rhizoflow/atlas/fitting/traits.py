"""A gene's expression as numbers that mean the same in every table and species."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from rhizoflow.atlas.reference import BETWEEN, SPECIFIC, MeasuredTable, ReferenceSpecies

EXPRESSED = 2
TRAINING_PREVALENCE = 0.1  # every species is weighted to it, however strict its tables are
_SPECIFIC_PERCENTILE = 0.93
_FULL_WEIGHT = 20_000  # genes: a larger proteome does not get a larger say


def traits_of(table: MeasuredTable) -> pd.DataFrame:
    """Percentiles are among the table's expressed genes, and NaN for the rest."""
    target_columns = pd.DataFrame(table.target, index=table.genes)
    other_columns = pd.DataFrame(table.other, index=table.genes)
    target, other = target_columns.max(axis=1), other_columns.max(axis=1)
    highest = np.fmax(target, other)

    def percentile(values: pd.Series) -> pd.Series:
        return values.where(highest >= EXPRESSED).rank(pct=True)

    logs = np.log2(pd.concat([target_columns, other_columns], axis=1) + 1)
    shortfall = 1 - logs.div(logs.max(axis=1), axis=0)
    log_ratio = np.log2((target + 1) / (other + 1))
    preference = percentile(log_ratio)
    return pd.DataFrame(
        {
            "preference": preference,
            "specific": expit((preference - _SPECIFIC_PERCENTILE) / 0.025),
            "over_mean": percentile((target + 1) / (other_columns.mean(axis=1) + 1)),
            "tau": percentile(shortfall.mean(axis=1)),  # Yanai's index of tissue specificity
            "level": percentile(highest),
            "target_level": percentile(target),
            "expressed": (highest >= EXPRESSED).astype(float),
        }
    )


@dataclass(frozen=True)
class SpeciesTraits:
    """One species' tables together. Every part has the same genes, in sorted order."""

    labels: pd.Series
    traits: pd.DataFrame
    profiles: np.ndarray  # each tissue against the target, and the traits

    @classmethod
    def of(cls, species: ReferenceSpecies) -> Self:
        tables, labels = species.tables, pd.Series(species.labels).sort_index()
        traits = pd.concat(map(traits_of, tables)).groupby(level=0).mean()
        profiles = []
        for table in tables:
            logs = pd.DataFrame(np.log2(np.hstack([table.target, table.other]) + 1), table.genes)
            logs = logs.reindex(labels.index)
            target = logs.iloc[:, : table.target.shape[1]].max(axis=1)
            profiles += [logs.sub(target, axis=0), target]
        return cls(labels, traits, np.column_stack([*profiles, traits]))


def class_weights(labels: np.ndarray, between: float = 0.5) -> np.ndarray:
    """Genes between the classes count as negatives of weight `between`: a shortlist meets them."""
    specific = labels == SPECIFIC
    others = np.where(labels == BETWEEN, between, 1.0) * ~specific
    weights = TRAINING_PREVALENCE * specific / max(specific.sum(), 1)
    weights += (1 - TRAINING_PREVALENCE) * others / max(others.sum(), 1)
    return np.asarray(weights * min(len(labels), _FULL_WEIGHT))
