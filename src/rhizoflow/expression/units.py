"""Bringing a table to a linear scale per million, or refusing one that seems to be on another."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import Unit
from rhizoflow.errors import UserError
from rhizoflow.expression.evidence import ENOUGH_GENES, RELATED, relatedness, sample_of
from rhizoflow.expression.headings import UNITS, vocabulary, words_of

_BASES = {"log2": 2.0, "log10": 10.0, "ln": np.e}
_LARGEST_LOGARITHM = 21  # a million is 2 to the 20th
_FEWEST_GENES_OF_A_GENOME = 5_000


def on_linear_scale(
    path: Path, headings: Sequence[str], values: np.ndarray, unit: Unit | None
) -> np.ndarray:
    if unit in _BASES:
        if np.nanmax(values) > 2 * _LARGEST_LOGARITHM:
            raise UserError(f"{path}: {np.nanmax(values):g} is too large for `unit: {unit}`.")
        pseudocount = 1 if np.nanmin(values) >= 0 else 0
        # Logarithms are saved with few digits, and 5 must not come back as 4.9999.
        return _rounded(_BASES[unit] ** values - pseudocount)
    if unit is None:
        _refuse_other_units(path, headings, values)
    if np.nanmin(values) < 0:
        raise UserError(f"{path}: {np.nanmin(values):g} is negative, so `unit` cannot be {unit}.")
    if unit == "counts":
        if len(values) < _FEWEST_GENES_OF_A_GENOME:
            raise UserError(
                f"{path}: counts of only {len(values):,} genes cannot be scaled per million. "
                "Give the counts of all genes, or TPM."
            )
        return np.asarray(values * 1e6 / np.maximum(np.nansum(values, axis=0), 1))
    return values


def _rounded(values: np.ndarray, digits: int = 4) -> np.ndarray:
    scale = 10 ** (digits - 1 - np.floor(np.log10(np.maximum(values, 1e-3))))
    return np.asarray(np.round(values * scale) / scale)


def _refuse_other_units(path: Path, headings: Sequence[str], values: np.ndarray) -> None:
    if sign := _sign_of_logarithms(headings, values):
        kind, unit = "logarithms", "log2"
    elif sign := _sign_of_counts(headings, values):
        kind, unit = "read counts", "counts"
    else:
        return
    raise UserError(
        f"{path}: these look like {kind}, not TPM or FPKM: {sign}. Give TPM. Or, to train on it, "
        "state in config.yaml the table's `unit` (tpm, log2, log10, ln or counts), as in "
        f"`expression: {{file: {path.name}, unit: {unit}}}`."
    )


def _sign_of_logarithms(headings: Sequence[str], values: np.ndarray) -> str:
    if np.nanmin(values) < 0:
        row, column = np.argwhere(values < 0)[0]
        return f"{headings[column]} has {values[row, column]:g}"
    if _all_say(headings, "log ln vst rlog"):
        return "the headings say so"
    sample, largest = sample_of(values), np.nanmax(values)
    has_fractions = len(np.unique(sample[sample % 1 != 0])) >= ENOUGH_GENES / 2
    if len(values) >= ENOUGH_GENES and has_fractions and largest <= _LARGEST_LOGARITHM:
        return f"the largest value of {len(values):,} rows is {largest:g}"
    return ""


def _sign_of_counts(headings: Sequence[str], values: np.ndarray) -> str:
    if _all_say(headings, " ".join(UNITS) + " million"):
        return ""
    if _all_say(headings, "counts reads bam"):
        return "the headings say so"
    sample, sums = sample_of(values), np.nansum(values, axis=0)
    is_whole = not (sample % 1).any()
    if len(values) < ENOUGH_GENES or np.allclose(sums, 1e6, rtol=0.02):
        return ""
    if is_whole and sums.max() > 1.5e6:
        return f"{headings[sums.argmax()]} is whole numbers that add up to {sums.max():,.0f}"
    # A list of chosen genes can be lopsided in TPM too, but then its columns are unrelated.
    if np.median(relatedness(sample)) < RELATED:
        return ""
    if np.median(sums) > 3e6:
        return f"{headings[sums.argmax()]} adds up to {sums.max():,.0f}, far above a million"
    if (median := np.median(sample[sample > 0])) >= (50 if is_whole else 100):
        return f"their median is {median:g}, where that of TPM is near 10"
    if is_whole and sums.max() > 2.5 * sums.min():
        return (
            f"all are whole numbers, and {headings[sums.argmax()]} adds up to "
            f"{sums.max():,.0f} but {headings[sums.argmin()]} to {sums.min():,.0f}"
        )
    return ""


def _all_say(headings: Sequence[str], words: str) -> bool:
    return all(vocabulary(words).intersection(words_of(heading)) for heading in headings)
