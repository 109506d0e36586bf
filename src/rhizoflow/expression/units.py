"""Bringing a table to a linear scale per million, and telling when it may be on another."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import Unit
from rhizoflow.errors import UserError
from rhizoflow.expression.evidence import ENOUGH_GENES, Evidence
from rhizoflow.expression.headings import UNITS, unit_named

GENES_OF_A_GENOME = 10_000  # every plant expresses more

_FEWEST_GENES_TO_SCALE = 5_000
_BASES = {"log2": 2.0, "log2-counts": 2.0, "log10": 10.0, "ln": np.e}
# In real tables of TPM, FPKM or CPM, a column's expressed genes have a median of 0.3 to 20 and a
# 99th percentile above 100, and all its genes add up to between 350,000 and a million.
_TOP_OF_LOGARITHMS = 25  # for that percentile. 2 to the 25th is 33 million
_MEDIAN_OF_COUNTS, _UPPER_TENTH_OF_COUNTS = 40, 300  # real ones stay below 20 and 100
_SMALLEST_MEAN = 5  # of the expressed genes, in a table of `_MANY_GENES`
_MANY_GENES = 1000
_SMALLEST_SUM, _LARGEST_SUM = 150_000, 3_000_000
_OTHER_SCALE = 3  # times another column, both in all and for the typical gene
_OTHER_DEPTH = 1.5  # the same, for whole numbers


def on_linear_scale(path: Path, values: np.ndarray, units: Sequence[Unit | None]) -> np.ndarray:
    """Each column by its stated unit. One without stays as it is."""
    linear = values.copy()
    pseudocount = 0 if (values[:, [unit in _BASES for unit in units]] < 0).any() else 1
    for column, unit in zip(linear.T, units, strict=True):
        if unit in _BASES:
            # Logarithms are saved with few digits, and 5 must not come back as 4.9999.
            column[:] = _rounded(undo_logarithms(column, _BASES[unit], pseudocount))
        elif unit == "tpm+1":
            column[:] = np.round(column - 1, 9)
        if unit and (column < 0).any():
            raise UserError(f"{path}: some values are too low for the unit {unit}.")
        if unit in ("counts", "log2-counts"):
            if len(values) < _FEWEST_GENES_TO_SCALE:
                raise UserError(
                    f"{path}: counts of only {len(values):,} genes cannot be scaled per million. "
                    "Give the counts of all genes, or TPM."
                )
            column[:] = column * 1e6 / max(np.nansum(column), 1)
    undone = linear[:, [unit in _BASES for unit in units]]
    if undone.size and np.median(np.nansum(undone, axis=0)) > _LARGEST_SUM:
        raise UserError(
            f"{path}: with the logarithms undone, a column adds up to far more than a million. "
            "Are they logarithms? If they are those of read counts, the unit is log2-counts."
        )
    return linear


def undo_logarithms(values: np.ndarray, base: float = 2, pseudocount: int = 1) -> np.ndarray:
    return np.asarray(base ** np.minimum(values, 2 * _TOP_OF_LOGARITHMS) - pseudocount)


def _rounded(values: np.ndarray, digits: int = 4) -> np.ndarray:
    scale = 10 ** (digits - 1 - np.floor(np.log10(np.maximum(values, 1e-3))))
    return np.asarray(np.round(values * scale) / scale)


def doubt_about_unit(headings: Sequence[str], values: np.ndarray) -> tuple[str, list[Unit]]:
    """Why these may not be TPM or the like, if so, and each column's likeliest unit."""
    said = set(map(unit_named, headings))
    is_of_any_genes = Evidence(values).is_of_any_genes
    doubt, unit = _verdict(said, values, is_of_any_genes)
    if doubt:
        return f"the values {doubt}", [unit] * len(headings)
    signs = ["the headings say so"] if len(said - {""}) > 1 or "counts" in said else []
    # A few genes make up half of a seed's sum, and a short table may lack them.
    if (ratio := _ratio_of_scales(values)) > _OTHER_SCALE + (len(values) < _MANY_GENES):
        signs.append(f"one is {ratio:.1f} times another throughout")
    units: list[Unit] = []
    for heading, column in zip(headings, values.T, strict=True):
        doubt, unit = _verdict({unit_named(heading)}, column[:, None], is_of_any_genes)
        units.append(unit)
        if doubt and is_of_any_genes and unit != "counts":  # an organ may be high or low by nature
            signs.insert(0, f"those of {heading} {doubt}")
    return (f"the values seem to differ in unit: {signs[0]}", units) if signs else ("", [])


def _verdict(said: set[str], values: np.ndarray, is_of_any_genes: bool) -> tuple[str, Unit]:
    """What is doubtful about them, if anything, and their likeliest unit."""
    if sign := _sign_of_logarithms(said, values):
        are_counts = _sign_of_counts({""}, undo_logarithms(values), is_of_any_genes)
        return f"look like logarithms, since {sign}", "log2-counts" if are_counts else "log2"
    if sign := _sign_of_counts(said, values, is_of_any_genes):
        return f"look like read counts, since {sign}", "counts"
    if sign := _sign_of_shares(values):
        return f"seem not to be per million, since {sign}", "counts"
    # Adding 1 makes it the lowest value, and that of every gene that is not expressed.
    has_floor = (values == 1).mean() > 0.01 and not (values < 1).any()
    if is_of_any_genes and has_floor and np.nansum(values % 1):
        return "seem to have 1 added, since many are 1 and none is lower", "tpm+1"
    return "", "tpm"


def _sign_of_logarithms(said: set[str], values: np.ndarray) -> str:
    if (values < 0).any():
        return "some are negative"
    if "log" in said:
        return "a heading says so"
    expressed = values[values > 0]
    if len(values) < ENOUGH_GENES or len(np.unique(expressed)) < ENOUGH_GENES / 2:
        return ""
    top = np.quantile(expressed, 0.99)
    return f"99% of them are at most {top:.3g}" if top < _TOP_OF_LOGARITHMS else ""


def _sign_of_counts(said: set[str], values: np.ndarray, is_of_any_genes: bool) -> str:
    if said == {"counts"}:
        return "the headings say so"
    sums, expressed = np.nansum(values, axis=0), values[values > 0]
    if len(values) < ENOUGH_GENES or not expressed.size or np.allclose(sums, 1e6, rtol=0.02):
        return ""
    is_whole = not (expressed % 1).any()
    if np.median(sums) > _LARGEST_SUM / (2 if is_whole else 1):
        return f"a column adds up to {np.median(sums):,.0f}, far above a million"
    if said <= set(UNITS) or not is_of_any_genes:
        return ""
    median, tenth = np.quantile(expressed, [0.5, 0.9])
    if median > _MEDIAN_OF_COUNTS or tenth > _UPPER_TENTH_OF_COUNTS:
        return f"half are above {median:.0f} and a tenth above {tenth:.0f}, which is high for TPM"
    differ = is_whole and _ratio_of_scales(values) > _OTHER_DEPTH
    return "all are whole numbers, and the columns differ in depth" if differ else ""


def _sign_of_shares(values: np.ndarray) -> str:
    """The values are too small, or each gene was scaled by itself, as for a heat map."""
    total, expressed = np.median(np.nansum(values, axis=0)), values[values > 0]
    is_long = min(len(values), len(expressed)) >= _MANY_GENES
    if is_long and total < _SMALLEST_SUM and expressed.mean() < _SMALLEST_MEAN:
        return f"a column of {len(values):,} genes adds up to only {total:,.0f}"
    for percentages in (np.fmax.reduce(values, axis=1), np.nansum(values, axis=1)):
        if np.isclose(percentages, 100, atol=0.5).sum() > max(len(values) * 2 / 3, ENOUGH_GENES):
            return "they look like percentages of each gene's highest value or sum"
    return ""


def _ratio_of_scales(values: np.ndarray) -> float:
    """The most that one column exceeds another, both for the typical gene and in all.

    Pollen is low for the typical gene, but not in all. A tissue's own genes raise its sum.
    """
    shared = values[(values > 0).all(axis=1)]
    if len(shared) < 5 * ENOUGH_GENES:
        return 1
    levels = np.exp(np.log(shared).mean(axis=1, keepdims=True))
    typical = np.median((shared / levels)[levels[:, 0] >= np.median(levels)], axis=0)
    means = np.nanmean(values, axis=0)
    return float(np.minimum(typical[:, None] / typical, means[:, None] / means).max())
