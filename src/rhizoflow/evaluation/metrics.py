"""The metrics of any classifier, from its table of held-out predictions."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Self

import numpy as np
import pandas as pd

METRICS = ("accuracy", "precision", "sensitivity", "specificity", "f1", "mcc", "auroc", "auprc")
THRESHOLD = 0.5
BOOTSTRAPS = 500

_INTERVAL = (0.025, 0.975)
_EXPERIMENT = ["experiment", "evaluation"]
_FIT = ["resample", "fold"]
_GROUPS = ["group", "group_1", "group_2"]  # a protein has one, and a pair two
_WEIGHTS_AT_ONCE = 2_000_000  # keeps the bootstrap of a large network within about 200 MB


def counts_by_score(
    labels: np.ndarray, scores: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct scores, highest first, with the positives' and the negatives' weight at each."""
    order = np.argsort(-scores, kind="stable")
    labels, scores, weights = labels[order], scores[order], weights.take(order, axis=1)
    tie_starts = np.flatnonzero(np.r_[True, np.diff(scores) != 0])
    positives, negatives = (
        np.add.reduceat(weights * (labels == label), tie_starts, axis=1) for label in (1, 0)
    )
    return scores[tie_starts], positives, negatives


def steps_among(scores: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """Whole numbers in the scores' order. Scores that no cut parts tie, so sums are quicker."""
    cuts = np.unique(cuts)
    return np.asarray(cuts.searchsorted(scores, "left") + cuts.searchsorted(scores, "right"))


def weighted_metrics(labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A row of `METRICS` for each row of weights. What needs an absent class is NaN."""
    steps = steps_among(np.append(scores, THRESHOLD), np.append(scores[labels == 1], THRESHOLD))
    distinct, positives, negatives = counts_by_score(labels, steps[:-1], weights)
    called = distinct > steps[-1]
    tp, fn = positives[:, called].sum(1), positives[:, ~called].sum(1)
    fp, tn = negatives[:, called].sum(1), negatives[:, ~called].sum(1)
    found, mistaken = positives.cumsum(1), negatives.cumsum(1)
    with np.errstate(divide="ignore", invalid="ignore"):
        both = np.where((tp + fn > 0) & (tn + fp > 0), 1, np.nan)
        mcc = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        return np.column_stack(
            [
                (tp + tn) / (tp + tn + fp + fn),
                np.nan_to_num(tp / (tp + fp)) * both,
                tp / (tp + fn),
                tn / (tn + fp),
                2 * tp / (2 * tp + fp + fn) * both,
                np.nan_to_num(mcc) * both,
                (negatives * (found - positives / 2)).sum(1) / ((tp + fn) * (tn + fp)),
                np.nansum(positives * found / (found + mistaken), axis=1) / (tp + fn) * both,
            ]
        )


def _of_fit(rows: pd.DataFrame, weights: np.ndarray) -> np.ndarray:
    return weighted_metrics(rows["label"].to_numpy(int), rows["probability"].to_numpy(), weights)


def metrics_by_fit(predictions: pd.DataFrame) -> pd.DataFrame:
    """A row for each fit, and a column for each metric."""
    fits = predictions.dropna(subset="label").groupby(_EXPERIMENT + _FIT, sort=False)
    rows = [(*name, *_of_fit(fit, np.ones((1, len(fit))))[0]) for name, fit in fits]
    return pd.DataFrame(rows, columns=[*_EXPERIMENT, *_FIT, *METRICS])


def summarise(by_fit: pd.DataFrame) -> pd.DataFrame:
    """The mean and standard deviation over fits."""
    values = by_fit.set_index(_EXPERIMENT)[list(METRICS)].rename_axis(columns="metric").stack()
    groups = values.groupby(level=[*_EXPERIMENT, "metric"], sort=False)
    return groups.agg(mean="mean", sd="std", n="count").reset_index()


class Bootstrap:
    """Each metric's mean over the fits of one evaluation, in many draws of its examples.

    Whole groups are drawn, with the same weights in every fit, because relatives and the
    repeated scores of one protein are not independent.
    """

    def __init__(self, predictions: pd.DataFrame, seed: int) -> None:
        self._predictions, self._seed = predictions, seed
        weights = _group_weights(predictions, seed)
        self._groups, self._means = weights.columns, _means_of_draws(predictions, weights)

    def intervals(self) -> pd.DataFrame:
        """By metric: the `mean`, and the `low` and `high` of its 95% interval."""
        return _estimates(self._means, "mean", "low", "high")

    def lead_over(self, other: Self) -> pd.DataFrame:
        """Each draw serves both, so the luck of the draw cancels where they share examples."""
        own, others = self._means, other._means
        if not self._groups.equals(other._groups):  # so their own draws differ
            both = [self._predictions, other._predictions]
            weights = _group_weights(pd.concat(both), self._seed)
            own, others = (_means_of_draws(predictions, weights) for predictions in both)
        return _estimates(own - others, "lead", "lead_low", "lead_high")


def _estimates(draws: pd.DataFrame, *names: str) -> pd.DataFrame:
    columns = [draws.loc[0], *(draws[1:].quantile(share) for share in _INTERVAL)]
    return pd.DataFrame(dict(zip(names, columns, strict=True))).rename_axis("metric")


def _group_weights(predictions: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A column a group, and a row a draw. The first row takes each group once."""
    names = predictions.filter(_GROUPS).stack().drop_duplicates().sort_values()
    return pd.DataFrame(_draws(len(names), seed), columns=names)


@lru_cache(maxsize=8)  # a model and its controls have the same groups
def _draws(groups: int, seed: int) -> np.ndarray:
    weights = np.random.default_rng(seed).poisson(size=(1 + BOOTSTRAPS, groups)).astype(np.int8)
    weights[0] = 1
    return weights


def _row_weights(fit: pd.DataFrame, weights: pd.DataFrame) -> Iterator[np.ndarray]:
    """Some draws at a time. A pair that joins two groups has the product of their weights."""
    groups = [weights.columns.get_indexer(fit[column]) for column in fit.filter(_GROUPS)]
    first, second = groups[0], groups[-1]
    step = max(_WEIGHTS_AT_ONCE // len(fit), 1)
    for start in range(0, len(weights), step):
        draws = weights.to_numpy()[start : start + step].astype(np.int16)
        of_rows = draws.take(first, axis=1)
        yield of_rows * np.where(first == second, 1, draws[:, second]) if groups[1:] else of_rows


def _means_of_draws(predictions: pd.DataFrame, weights: pd.DataFrame) -> pd.DataFrame:
    """For each draw, each metric's mean over fits."""
    by_fit = [
        np.vstack([_of_fit(fit, block) for block in _row_weights(fit, weights)])
        for _, fit in predictions.groupby(_FIT)
    ]
    return pd.DataFrame(np.ma.masked_invalid(by_fit).mean(axis=0).filled(np.nan), columns=METRICS)
