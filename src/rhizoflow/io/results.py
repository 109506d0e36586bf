"""Rhizoflow's own tables, which are safe to open in a spreadsheet."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from rhizoflow.io.files import replacing

# Apostrophes that the text itself starts with count too, so that the guard can be undone.
_FORMULA_START = r"'*[-=+@\t\r]"


def write_table(path: Path, table: pd.DataFrame) -> None:
    """TSV in which text that a spreadsheet would run as a formula starts with an apostrophe."""
    safe = table.copy(deep=False)
    for name, column in table.items():
        if pd.api.types.infer_dtype(column) == "string":
            safe[name] = column.mask(column.str.match(_FORMULA_START, na=False), "'" + column)
    with replacing(path) as scratch:
        safe.to_csv(scratch, sep="\t", index=False, lineterminator="\n", float_format="%.8g")


def unguarded(cell: str) -> str:
    """The text that `write_table` was given."""
    return re.sub(f"^'(?={_FORMULA_START})", "", cell)


def read_results(path: Path, text_columns: Iterable[str] = ("id",)) -> pd.DataFrame:
    """A table as `write_table` was given it. An ID such as NA, 007 or -1 stays what it is."""
    types = dict.fromkeys(text_columns, "str")
    table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values=[""])
    table = table.fillna({name: "" for name in types if name in table})
    for name, column in table.select_dtypes("str").items():
        is_guarded = column.str.startswith("'")
        table.loc[is_guarded, name] = column[is_guarded].map(unguarded)
    return table
