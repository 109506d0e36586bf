"""Rhizoflow's own tables, which are safe to open in a spreadsheet."""

import io
import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import COMPRESSORS, write_bytes

MAX_EXCEL_ROWS = 1_048_575  # below the headings

# Apostrophes that the text itself starts with count too, so that the guard can be undone.
_FORMULA_START = re.compile(r"'*[-=+@\t\r]")


def write_table(path: Path, table: pd.DataFrame) -> None:
    """TSV, unless the name ends in .csv or .xlsx. A further .gz, .bz2 or .xz compresses it."""
    name = (path.stem if path.suffix.lower() in COMPRESSORS else path.name).lower()
    if not name.endswith(".xlsx"):
        write_bytes(path, _as_text(table, "," if name.endswith(".csv") else "\t").encode())
    elif len(table) <= MAX_EXCEL_ROWS:
        write_bytes(path, _as_workbook(table))
    else:
        raise UserError(f"{path.name}: Excel holds {MAX_EXCEL_ROWS:,} rows. Write a .tsv.")


def _as_text(table: pd.DataFrame, separator: str) -> str:
    """Text that a spreadsheet would run as a formula starts with an apostrophe."""
    safe = table.copy(deep=False)
    for name, column in table.items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            column = column.astype(object)
        if pd.api.types.infer_dtype(column) == "string":
            risky = [text for text in column.dropna().unique() if _FORMULA_START.match(text)]
            if risky:
                safe[name] = column.mask(column.isin(risky), "'" + column.astype("str"))
    return str(safe.to_csv(sep=separator, index=False, lineterminator="\n", float_format="%.8g"))


def unguarded(cell: str) -> str:
    """The text that `write_table` was given."""
    is_guarded = cell.startswith("'") and _FORMULA_START.match(cell)
    return cell[1:] if is_guarded else cell


def _as_workbook(table: pd.DataFrame) -> bytes:
    """Text is stored as text, and so is never converted or run."""
    import xlsxwriter  # slow to import

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, (heading, column) in enumerate(table.reset_index(drop=True).items()):
            sheet.write_string(0, number, str(heading))
            for row, value in column.dropna().astype(object).items():
                if not isinstance(value, str):
                    sheet.write_number(row + 1, number, value)
                elif value:
                    sheet.write_string(row + 1, number, value)
    return content.getvalue()


def read_results(path: Path, text_columns: Iterable[str] = ("id",)) -> pd.DataFrame:
    """A table as `write_table` was given it. An ID such as NA, 007 or -1 stays what it is."""
    types = dict.fromkeys(text_columns, "str")
    table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values=[""])
    table = table.fillna({name: "" for name in types if name in table})
    for name, column in table.select_dtypes("str").items():
        is_guarded = column.str.startswith("'")
        table.loc[is_guarded, name] = column[is_guarded].map(unguarded)
    return table
