"""Scores of the reference genes themselves, calibrated by how well one table predicts another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import logit

from rhizoflow.atlas.fitting.learners import logistic_weights
from rhizoflow.atlas.fitting.traits import TRAINING_PREVALENCE, class_weights
from rhizoflow.atlas.reference import SPECIFIC, MeasuredTable
from rhizoflow.expression.table import preference
from rhizoflow.expression.traits import traits_of
from rhizoflow.io.store.arrays import linear

# For an atlas in which no species has two tables: what roots gave in Arabidopsis and maize.
DEFAULT_WEIGHTS = np.array([0.24, 2.5, 0.08, 0.72, -0.6])


@dataclass(frozen=True)
class TablePair:
    """The genes of two tables of a species: what the first says, and the second's labels."""

    features: pd.DataFrame
    labels: np.ndarray


def table_pairs(tables: Sequence[MeasuredTable], inferred: pd.Series) -> list[TablePair]:
    """`inferred` has each gene's log odds ratio from its relatives in other species."""
    pairs = []
    for first, second in permutations(tables, 2):
        features = _features(first, inferred)
        features = features[features.index.isin(second.genes)]
        labels = pd.Series(second.labels, second.genes).loc[features.index].to_numpy()
        if 0 < np.count_nonzero(labels == SPECIFIC) < len(labels):
            pairs.append(TablePair(features, labels))
    return pairs


def measured_weights(pairs: Sequence[TablePair]) -> np.ndarray:
    """They give a log odds ratio: that a new experiment would find the gene specific."""
    if not pairs:
        return DEFAULT_WEIGHTS
    weights = logistic_weights(
        np.vstack([pair.features for pair in pairs]),
        np.concatenate([pair.labels for pair in pairs]) == SPECIFIC,
        np.concatenate([class_weights(pair.labels, between=1) for pair in pairs]),
        penalty=1,
    )
    weights[-1] -= logit(TRAINING_PREVALENCE)
    return weights


def measured_scores(
    tables: Sequence[MeasuredTable], inferred: pd.Series, weights: np.ndarray
) -> pd.Series:
    """By gene, a mean over its tables in which those that see most of the gene count most.

    A table that lacks a gene's main tissue sees only traces of it, and misjudges it by them.
    """
    scores, trust = [], []
    for table in tables:
        features = _features(table, inferred)
        highest = pd.DataFrame(np.hstack([table.target, table.other]), table.genes).max(axis=1)
        scores.append(pd.Series(linear(features.to_numpy(), weights), features.index))
        trust.append(np.sqrt(highest.loc[features.index] + 1))
    weighted = pd.concat(scores) * pd.concat(trust).to_numpy()
    return weighted.groupby(level=0).sum() / pd.concat(trust).groupby(level=0).sum()


def _features(table: MeasuredTable, inferred: pd.Series) -> pd.DataFrame:
    target = pd.DataFrame(table.target, table.genes).max(axis=1)
    features = pd.DataFrame(
        {
            "log_ratio": np.log2(preference(table.target, table.other)).clip(-4, 4),
            "specific": traits_of(table.genes, table.target, table.other)["specific"].fillna(0),
            "log_target": np.log2(target + 1).clip(upper=5),
        }
    )
    return features.assign(inferred=inferred).dropna().sort_index()
