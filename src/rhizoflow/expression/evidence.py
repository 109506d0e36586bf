"""Columns whose numbers show that they hold no tissue's expression, whatever their headings."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from rhizoflow.expression.headings import UNITS, without, words_of

ENOUGH_GENES = 20  # fewer show nothing
RELATED = 0.5  # in rank. Any two organs of a plant are, since most genes are high or low in both

_GENES_SAMPLED = 2000
_GENES_SUMMARISED = 60
_SUMMARIES: dict[str, Callable[..., np.ndarray]] = {
    "mean": np.mean,
    "sum": np.sum,
    "maximum": np.max,
    "minimum": np.min,
    "median": np.median,
    "standard deviation": lambda values, axis: np.asarray(np.std(values, axis, ddof=1)),
}


def sample_of(values: np.ndarray) -> np.ndarray:
    """Rows from all over the table, with 0 for what is unmeasured."""
    return np.asarray(np.nan_to_num(values[:: len(values) // _GENES_SAMPLED + 1]))


def relatedness(sample: np.ndarray) -> np.ndarray:
    """Each column's rank correlation with the mean rank of the others."""
    ranks = pd.DataFrame(sample).rank().to_numpy()
    ranks = ranks - ranks.mean(axis=0)
    others = ranks.sum(axis=1, keepdims=True) - ranks
    scale = np.linalg.norm(ranks, axis=0) * np.linalg.norm(others, axis=0)
    return np.asarray((ranks * others).sum(axis=0) / np.maximum(scale, 1e-9))


def properties_of_genes(sample: np.ndarray) -> dict[int, str]:
    """IDs, ranks, lengths and coordinates."""
    reasons: dict[int, str] = {}
    is_related = relatedness(sample) >= RELATED
    fractions = (sample % 1 != 0).sum(axis=0)
    upper_quartiles = np.quantile(sample, 0.75, axis=0)
    for column in np.flatnonzero(2 * np.count_nonzero(sample, axis=0) > len(sample)).tolist():
        filled = sample[:, column][sample[:, column] != 0]
        distinct_share = len(np.unique(filled)) / len(filled)
        is_whole = fractions[column] == 0
        # Rounded tables keep fractions below 1, so a tissue would have shown some by now.
        lacks_fractions = is_whole and fractions.max() >= ENOUGH_GENES / 2
        is_serial = is_whole and len(filled) >= ENOUGH_GENES and (np.diff(filled) > 0).all()
        usual = np.delete(upper_quartiles, column).min()
        is_far_above = len(filled) > 2 and np.quantile(filled, 0.1) > max(200, 5 * usual)
        if is_serial or (lacks_fractions and (distinct_share == 1 or not is_related[column])):
            reasons[column] = "whole numbers, such as IDs or lengths"
        elif is_far_above and distinct_share > 0.5 and not is_related[column]:
            reasons[column] = "far above the expression, and unrelated to it"
    return reasons


def summaries(sample: np.ndarray) -> dict[int, str]:
    """Columns that are computed from others, give or take rounding."""
    varied = sample[np.ptp(sample, axis=1) > 4]
    varied = varied[:: len(varied) // _GENES_SUMMARISED + 1]
    reasons: dict[int, str] = {}
    for column, values in enumerate(varied.T):
        if len(np.unique(values)) < ENOUGH_GENES / 2:
            continue
        rounding = (0.051 if (values % 1).any() else 0.51) + 0.002 * np.abs(values)
        for sources in _possible_sources(varied, column):
            is_copy = (values == sources.T).all(axis=1).any()
            for name, summarise in _SUMMARIES.items() if not is_copy else ():
                if (np.abs(summarise(sources, axis=1) - values) <= rounding).all():
                    reasons.setdefault(column, f"the {name} of other columns")
    return reasons


def _possible_sources(values: np.ndarray, column: int) -> list[np.ndarray]:
    """All other columns, or all but a block at either end, where several summaries may stand."""
    width, most = values.shape[1], len(_SUMMARIES)
    sources = [np.delete(values, column, axis=1)]
    sources += [values[:, :end] for end in range(max(width - most, 3), column + 1)]
    sources += [values[:, start:] for start in range(column + 1, min(most, width - 3) + 1)]
    return [columns for columns in sources if columns.shape[1] > 1]


def bounds(headings: Sequence[str], sample: np.ndarray) -> dict[int, str]:
    """Several tissues have a second column with one suffix, always above them or always below."""
    column_of = {without(words_of(name), UNITS): column for column, name in enumerate(headings)}
    pairs_by_suffix: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for words, column in column_of.items():
        for cut in range(1, len(words)):
            if words[:cut] in column_of and not words[-1].isdigit():
                pairs_by_suffix[words[cut:]].append((column, column_of[words[:cut]]))
    reasons: dict[int, str] = {}
    for pairs in pairs_by_suffix.values():
        suffixed, plain = (list(columns) for columns in zip(*pairs, strict=True))
        signs = np.sign(sample[:, suffixed] - sample[:, plain])
        differing = np.count_nonzero(signs)
        if len(pairs) > 1 and differing >= 2 * ENOUGH_GENES and abs(signs.sum()) == differing:
            reasons |= dict.fromkeys(suffixed, "a bound or an error of its tissue")
    return reasons


def strangers(sample: np.ndarray) -> list[int]:
    """Columns that do not follow the others, in a table whose other columns follow each other."""
    if len(sample) < 2 * ENOUGH_GENES or sample.shape[1] < 3:
        return []
    related = relatedness(sample)
    is_stranger = related < RELATED / 2
    if (~is_stranger).sum() < 2 or np.median(relatedness(sample[:, ~is_stranger])) < RELATED:
        return []
    is_filled = 2 * np.count_nonzero(sample, axis=0) > len(sample)
    return [int(column) for column in np.flatnonzero(is_stranger & is_filled)]
