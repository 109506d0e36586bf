"""The one place where users' tables and lists are read, and where result tables are written."""

import csv
import re
import zipfile
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.files import MAX_INPUT_BYTES, check_input, open_text, replacing
from rhizoflow.progress import say

MAX_CELLS = 20_000_000
_LINES_SAMPLED = 200
_ID_HEADING = re.compile(
    r"#?\s*((uniprot|ensembl|root)[ _.-]?)?"
    r"(gene|protein|locus|transcript|accession|entry|id|identifier|agi|name)s?"
    r"([ _.-]?(stable|model|list|ids?|identifiers?|accessions?|v\d))*",
    re.IGNORECASE,
)
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def read_rows(path: Path) -> list[Row]:
    """Trimmed text cells, without empty rows or comments. A heading may start with `#`."""
    rows, size = [], 0
    try:
        for line, raw in enumerate(
            _workbook_rows(path) if is_workbook(path) else _text_rows(path), 1
        ):
            size += len(raw)
            if size > MAX_CELLS:
                raise UserError(f"{path}: past the limit of {MAX_CELLS:,} cells.")
            cells = [cell.strip().strip("\ufeff\u200b") for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            is_comment = cells and cells[0].startswith("#") and not _ID_HEADING.fullmatch(cells[0])
            if cells and not is_comment:
                rows.append(Row(line, cells))
    except (csv.Error, zipfile.BadZipFile) as error:
        raise UserError(f"{path}: not a readable table ({error}).") from error
    if not rows:
        raise UserError(f"{path}: the file has no rows.")
    return rows


def _workbook_rows(path: Path) -> Iterable[list[str]]:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_INPUT_BYTES:
            raise UserError(
                f"{path}: past the limit of {MAX_INPUT_BYTES // 10**6} MB, uncompressed."
            )
    workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
    sheets = [
        sheet
        for sheet in workbook.worksheets
        if any(cell is not None for row in sheet.values for cell in row)
    ]
    if len(sheets) > 1:
        raise UserError(f"{path}: {len(sheets)} sheets hold data. Save the one you mean by itself.")
    for sheet in sheets:
        yield from (["" if cell is None else str(cell) for cell in row] for row in sheet.values)
    workbook.close()


def _text_rows(path: Path) -> Iterable[list[str]]:
    check_input(path)
    with open_text(path) as text:
        content = (line for line in text if line.strip() and not line.startswith("#"))
        sample = list(islice(content, _LINES_SAMPLED))
    # In this order, because a table with tabs or semicolons may have decimal commas.
    common = (mark for mark in "\t;," if 2 * sum(mark in line for line in sample) > len(sample))
    delimiter = next(common, "\t")
    with open_text(path) as text:
        lines = ("" if re.fullmatch(r"sep=.\s*", line) else line for line in text)
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            # A cell may hold a line break, but a stray quote must not swallow later records.
            for continued in (line for cell in cells for line in cell.splitlines()[1:]):
                if looks_like_id(continued.split(delimiter)[0].strip('" ')):
                    raise UserError(f"{path}: a quote is left open above {continued[:40]}.")
            yield cells


def looks_like_id(text: str) -> bool:
    return bool(re.fullmatch(r"(?=\S*\d)(?![\d.,+-]+([eE][-+]?\d+)?$)\S*[A-Za-z]\S*", text))


def find_heading(rows: list[Row]) -> tuple[int, int] | None:
    """The row and column of the heading that names a column of IDs."""
    found = None  # the last one above the data, since a title may read like a heading
    for position, row in enumerate(rows[:20]):
        if named := [n for n, cell in enumerate(row.cells) if _ID_HEADING.fullmatch(cell)]:
            below = rows[position + 1 : position + 20]
            found = position, max(named, key=lambda n: any(looks_like_id(r.cell(n)) for r in below))
        elif any(map(looks_like_id, row.cells)):
            break
    return found


def read_ids(path: Path) -> list[str]:
    """A list of IDs: one a line, several a line, or one column of a table."""
    rows = read_rows(path)
    if heading := find_heading(rows):
        position, column = heading
        cells = [row.cell(column) for row in rows[position + 1 :]]
    else:
        cells = _unheaded_ids(path, rows)
    ids = [name for cell in cells for name in _ids_in(cell)]
    if not ids:
        raise UserError(f"{path}: found no IDs.")
    return ids


def _unheaded_ids(path: Path, rows: list[Row]) -> list[str]:
    def has_id(cell: str) -> bool:
        return any(map(looks_like_id, _ids_in(cell)))

    first = next((n for n, row in enumerate(rows) if any(map(has_id, row.cells))), 0)
    # A lone word above the first ID may be a gene's symbol. A phrase is a title.
    titles = [row for row in rows[:first] if re.search(r"\s", " ".join(row.cells))]
    for title in titles:
        say(f"{path}: took line {title.line} for a title: {' '.join(title.cells)[:60]}")
    column = next((n for n, cell in enumerate(rows[first].cells) if has_id(cell)), 0)
    rows = [row for row in rows[:first] if row not in titles] + rows[first:]
    if len(rows) == 1:
        return rows[0].cells
    kinds = {_kind_of(row.cell(column)) for row in rows}
    for row in rows:
        if any(has_id(cell) and _kind_of(cell) in kinds for cell in row.cells[column + 1 :]):
            raise UserError(
                f"{path}: line {row.line} has several IDs. Put one on each line, "
                "or write `gene` above the column that you mean."
            )
    return [row.cell(column) for row in rows]


def _kind_of(name: str) -> str:
    return re.sub(r"\d", "0", name.upper())


def _ids_in(cell: str) -> list[str]:
    """Every word if all are IDs. Otherwise the first, and the rest describes it."""
    words = [word.strip("\"'“”") for word in re.split(r"[\s,;]+", cell) if word]
    return words if all(map(looks_like_id, words)) else words[:1]


def write_table(path: Path, table: pd.DataFrame) -> None:
    """TSV in which text that a spreadsheet would run as a formula starts with an apostrophe."""
    safe = table.copy(deep=False)
    for name, column in table.items():
        if pd.api.types.is_string_dtype(column):
            safe[name] = column.mask(column.str.startswith(_FORMULA_START, na=False), "'" + column)
    with replacing(path) as scratch:
        safe.to_csv(scratch, sep="\t", index=False, lineterminator="\n", float_format="%.8g")


def read_results(path: Path, text_columns: Iterable[str] = ("id",)) -> pd.DataFrame:
    """A table from `write_table`. An ID such as NA or 007 stays what it is."""
    types = dict.fromkeys(text_columns, "str")
    table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values=[""])
    return table.fillna({name: "" for name in types if name in table})
