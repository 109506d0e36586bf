"""A species' tables together, and the weights that make species count alike."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from rhizoflow.atlas.reference import BETWEEN, SPECIFIC, ReferenceSpecies
from rhizoflow.expression.traits import traits_of

TRAINING_PREVALENCE = 0.1  # every species is weighted to it, however strict its tables are
_FULL_WEIGHT = 20_000  # genes: a larger proteome does not get a larger say


@dataclass(frozen=True)
class SpeciesTraits:
    """One species' tables together. Every part has the same genes, in sorted order."""

    labels: pd.Series
    traits: pd.DataFrame
    profiles: np.ndarray  # each tissue against the target, and the traits
    centred: pd.DataFrame  # each tissue against the mean of its table

    @classmethod
    def of(cls, species: ReferenceSpecies) -> Self:
        tables, labels = species.tables, pd.Series(species.labels).sort_index()
        of_tables = [traits_of(table.genes, table.target, table.other) for table in tables]
        traits = pd.concat(of_tables).groupby(level=0).mean()
        profiles, centred = [], []
        for table in tables:
            logs = pd.DataFrame(np.log2(np.hstack([table.target, table.other]) + 1), table.genes)
            logs = logs.reindex(labels.index)
            target = logs.iloc[:, : table.target.shape[1]].max(axis=1)
            profiles += [logs.sub(target, axis=0), target]
            centred.append(logs.sub(logs.mean(axis=1), axis=0))
        return cls(labels, traits, np.column_stack([*profiles, traits]), pd.concat(centred, axis=1))


def mean_of_measured(values: np.ndarray) -> np.ndarray:
    """Over the first axis. Unlike `nanmean` it does not warn, which threads could not silence."""
    counts = np.count_nonzero(~np.isnan(values), axis=0)
    return np.asarray(np.nansum(values, axis=0) / np.where(counts, counts, np.nan))


def class_weights(labels: np.ndarray, between: float = 0.5) -> np.ndarray:
    """Genes between the classes count as negatives of weight `between`: a shortlist meets them."""
    specific = labels == SPECIFIC
    others = np.where(labels == BETWEEN, between, 1.0) * ~specific
    weights = TRAINING_PREVALENCE * specific / max(specific.sum(), 1)
    weights += (1 - TRAINING_PREVALENCE) * others / max(others.sum(), 1)
    return np.asarray(weights * min(len(labels), _FULL_WEIGHT))
