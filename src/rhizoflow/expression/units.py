"""Bringing a table to a linear scale per million, and telling when it may be on another."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import Unit
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.evidence import ENOUGH_GENES, Evidence
from rhizoflow.expression.headings import UNITS, words_of

GENES_OF_A_GENOME = 10_000  # every plant expresses more

_FEWEST_GENES_TO_SCALE = 5_000
_BASES = {"log2": 2.0, "log2-counts": 2.0, "log10": 10.0, "ln": np.e}
# In real tables of TPM, FPKM or CPM, a column's expressed genes have a median of 0.3 to 20 and a
# 99th percentile above 100, and all its genes add up to between 350,000 and a million.
_TOP_OF_LOGARITHMS = 25  # for that percentile. 2 to the 25th is 33 million
_MEDIAN_OF_COUNTS = 50
_UPPER_TENTH_OF_COUNTS = 300  # real tables have their 90th percentile at 100 or below
_SMALLEST_MEAN = 5  # of the expressed genes, in a table of `_MANY_GENES`
_MANY_GENES = 1000
_SUMS_PER_MILLION = (150_000, 3_000_000)
_OTHER_SCALE = 3  # times another column, both in all and for the typical gene
_OTHER_DEPTH = 1.5  # the same, for whole numbers


def on_linear_scale(path: Path, values: np.ndarray, units: Sequence[Unit | None]) -> np.ndarray:
    """Each column by its stated unit. One without stays as it is."""
    linear = values.copy()
    logarithms = values[:, [unit in _BASES for unit in units]]
    pseudocount = 0 if (logarithms < 0).any() else 1
    for column, unit in zip(linear.T, units, strict=True):
        if unit in _BASES:
            if np.nanmax(column) > 2 * _TOP_OF_LOGARITHMS:
                raise UserError(f"{path}: {np.nanmax(column):g} is too large for the unit {unit}.")
            # Logarithms are saved with few digits, and 5 must not come back as 4.9999.
            column[:] = _rounded(_BASES[unit] ** column - pseudocount)
        elif unit and np.nanmin(column) < 0:
            raise UserError(f"{path}: {np.nanmin(column):g} is negative, so its unit is no {unit}.")
        if unit in ("counts", "log2-counts"):
            if len(values) < _FEWEST_GENES_TO_SCALE:
                raise UserError(
                    f"{path}: counts of only {len(values):,} genes cannot be scaled per million. "
                    "Give the counts of all genes, or TPM."
                )
            column[:] = column * 1e6 / max(np.nansum(column), 1)
    undone = linear[:, [unit in _BASES for unit in units]]
    if undone.size and (total := np.median(np.nansum(undone, axis=0))) > _SUMS_PER_MILLION[1]:
        raise UserError(
            f"{path}: with the logarithms undone, a column adds up to {total:,.0f}, far above a "
            "million. If they are logarithms of read counts, the unit is log2-counts."
        )
    return linear


def _rounded(values: np.ndarray, digits: int = 4) -> np.ndarray:
    scale = 10 ** (digits - 1 - np.floor(np.log10(np.maximum(values, 1e-3))))
    return np.asarray(np.round(values * scale) / scale)


def doubt_about_unit(headings: Sequence[str], values: np.ndarray) -> tuple[str, list[Unit]]:
    """Why these may not be TPM or the like, if so, and each column's likeliest unit."""
    if sign := _sign_of_logarithms(headings, values):
        of_counts = _sign_of_counts([""], as_if_log2(values))
        unit: Unit = "log2-counts" if of_counts else "log2"
        return f"the values look like logarithms, since {sign}", [unit] * len(headings)
    if sign := _sign_of_counts(headings, values):
        return f"the values look like read counts, since {sign}", ["counts"] * len(headings)
    # A few genes make up half of a seed's sum, and a short table may lack them.
    factor = _OTHER_SCALE + (len(values) < _MANY_GENES)
    sign = _sign_of_other_scales(headings, values, factor) or _some_logarithms(headings, values)
    if sign := sign or _mixed_units(headings):
        alone = [doubt_about_unit([""], column[:, None])[1] or ["tpm"] for column in values.T]
        return f"the columns seem to differ in unit, since {sign}", [units[0] for units in alone]
    if sign := _sign_of_shares(values):
        return f"the values seem not to be per million, since {sign}", ["counts"] * len(headings)
    return "", []


def as_if_log2(values: np.ndarray) -> np.ndarray:
    return np.asarray(2 ** np.minimum(values, 2 * _TOP_OF_LOGARITHMS) - 1)


def _sign_of_logarithms(headings: Sequence[str], values: np.ndarray) -> str:
    if (values < 0).any():
        return "some are negative"
    if saying := _saying(headings, ("log", "vst", "rlog")):
        return f"{saying[0]} says so"
    expressed = values[values > 0]
    if len(values) < ENOUGH_GENES or len(np.unique(expressed)) < ENOUGH_GENES / 2:
        return ""
    top = np.quantile(expressed, 0.99)
    return f"99% of them are at most {top:.3g}" if top < _TOP_OF_LOGARITHMS else ""


def _sign_of_counts(headings: Sequence[str], values: np.ndarray) -> str:
    per_million = _saying(headings, (*UNITS, "million"))
    if set(_saying(headings, ("count", "read", "bam"))) - set(per_million) == set(headings):
        return "the headings say so"
    sums, expressed = np.nansum(values, axis=0), values[values > 0]
    if len(values) < ENOUGH_GENES or not expressed.size or np.allclose(sums, 1e6, rtol=0.02):
        return ""
    is_whole = not (expressed % 1).any()
    if np.median(sums) > _SUMS_PER_MILLION[1] / (2 if is_whole else 1):
        return f"a column adds up to {np.median(sums):,.0f}, far above a million"
    if len(per_million) == len(headings):
        return ""
    # A list of chosen genes can be high in TPM too, but then its columns are unrelated.
    is_chosen = values.shape[1] > 1 and not Evidence(values).relatedness(range(values.shape[1]))
    median, tenth = np.quantile(expressed, [0.5, 0.9])
    if (median > _MEDIAN_OF_COUNTS or tenth > _UPPER_TENTH_OF_COUNTS) and not is_chosen:
        return f"half are above {median:.0f} and a tenth above {tenth:.0f}, which is high for TPM"
    if is_whole and len(headings) > 1 and not is_chosen:
        sign = _sign_of_other_scales(headings, values, _OTHER_DEPTH)
        return sign and f"all are whole numbers, and {sign}"
    return ""


def _sign_of_other_scales(headings: Sequence[str], values: np.ndarray, factor: float) -> str:
    """Pollen is low for the typical gene, but not in all. A tissue's own genes raise its sum."""
    shared = values[(values > 0).all(axis=1)]
    if len(shared) < 5 * ENOUGH_GENES:
        return ""
    levels = np.exp(np.log(shared).mean(axis=1, keepdims=True))
    typical = np.median((shared / levels)[levels[:, 0] >= np.median(levels)], axis=0)
    means = np.nanmean(values, axis=0)
    ratios = np.minimum(typical[:, None] / typical, means[:, None] / means)
    high, low = np.unravel_index(ratios.argmax(), ratios.shape)
    sign = f"{headings[high]} is {ratios.max():.1f} times {headings[low]} throughout"
    return sign if ratios.max() > factor else ""


def _some_logarithms(headings: Sequence[str], values: np.ndarray) -> str:
    """Logarithms of counts are as large as TPM for the typical gene, but far less spread."""
    shared = values[(values > 0).all(axis=1)]
    if len(shared) < 5 * ENOUGH_GENES or not Evidence(shared).relatedness(range(len(headings))):
        return ""
    low, median, top = np.quantile(shared, [0.1, 0.5, 0.99], axis=0)
    spread = np.log(median / low)
    narrow = np.flatnonzero((top < _TOP_OF_LOGARITHMS) & (spread < spread.max() / 2))
    return f"{headings[narrow[0]]} looks like logarithms" if len(narrow) else ""


def _mixed_units(headings: Sequence[str]) -> str:
    counted = set(_saying(headings, ("count", "read"))) - set(
        _saying(headings, (*UNITS, "million"))
    )
    examples = [saying[0] for unit in UNITS if (saying := _saying(headings, [unit]))]
    if counted or len(examples) > 1:
        return f"the headings say so ({some_of([*sorted(counted), *examples], 3)})"
    return ""


def _sign_of_shares(values: np.ndarray) -> str:
    """The values are too small, or each gene was scaled by itself, as for a heat map."""
    total = np.median(np.nansum(values, axis=0))
    expressed = values[values > 0]
    if min(len(values), len(expressed)) >= _MANY_GENES:
        if total < _SUMS_PER_MILLION[0] and expressed.mean() < _SMALLEST_MEAN:
            return f"a column of {len(values):,} genes adds up to only {total:,.0f}"
        is_even = np.quantile(expressed, 0.99) < 2.5 * np.median(expressed)
        if is_even and Evidence(values).relatedness(range(values.shape[1])):
            return "they are as evenly spread as ranks"
    for percentages in (np.fmax.reduce(values, axis=1), np.nansum(values, axis=1)):
        if np.isclose(percentages, 100, atol=0.5).sum() > max(len(values) * 2 / 3, ENOUGH_GENES):
            return "they look like percentages of each gene's highest value or sum"
    return ""


def _saying(headings: Sequence[str], words: Sequence[str]) -> list[str]:
    return [heading for heading in headings if set(words).intersection(words_of(heading))]
