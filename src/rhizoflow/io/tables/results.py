"""Rhizoflow's own tables, which are safe to open in a spreadsheet."""

import gzip
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from xopen import xopen

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import replacing
from rhizoflow.io.tables.formulas import FORMULA_START, unguarded

_LONGEST_HEADINGS = 100_000


def write_table(path: Path, table: pd.DataFrame) -> None:
    """TSV, unless the name ends in .csv or .xlsx. A further .gz compresses it."""
    name = path.name.lower()
    if name.removesuffix(".gz").endswith(".xlsx"):
        from rhizoflow.io.tables.excel import MAX_ROWS, workbook_of

        if len(table) > MAX_ROWS:
            raise UserError(f"{path.name}: Excel holds {MAX_ROWS:,} rows, not {len(table):,}.")
        content = workbook_of(table)
    else:
        separator = "," if name.removesuffix(".gz").endswith(".csv") else "\t"
        content = _as_text(table, separator).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(gzip.compress(content, 6, mtime=0) if name.endswith(".gz") else content)


def _as_text(table: pd.DataFrame, separator: str) -> str:
    """Text that a spreadsheet would run as a formula starts with an apostrophe."""
    safe = table.copy(deep=False)
    for name, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.astype(object)
        if pd.api.types.infer_dtype(column) == "string":
            risky = [text for text in column.dropna().unique() if FORMULA_START.match(text)]
            if risky:
                safe[name] = column.mask(column.isin(risky), "'" + column.astype("str"))
    return str(safe.to_csv(sep=separator, index=False, lineterminator="\n", float_format="%.8g"))


def headings_of(path: Path) -> list[str]:
    """The first row of a table in any format of `write_table`, whatever its name."""
    try:
        if zipfile.is_zipfile(path):
            from rhizoflow.io.tables.excel import workbook_headings

            return workbook_headings(path)
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) as file:
            first_line = file.readline(_LONGEST_HEADINGS).decode("utf-8-sig")
    except Exception:  # each parser has its own errors for a file that is not its kind
        return []
    return re.split("[\t,]", first_line.rstrip("\r\n"))


def read_results(path: Path, text_columns: Iterable[str] = ("id",)) -> pd.DataFrame:
    """A table as `write_table` was given it. An ID such as NA, 007 or -1 stays what it is."""
    types = dict.fromkeys(text_columns, "str")
    table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values=[""])
    table = table.fillna({name: "" for name in types if name in table})
    for name, column in table.select_dtypes("str").items():
        is_guarded = column.str.startswith("'")
        table.loc[is_guarded, name] = column[is_guarded].map(unguarded)
    return table
