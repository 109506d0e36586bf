"""The one place where users' tables and lists become rows of text."""

import csv
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

import openpyxl

from rhizoflow.errors import UserError
from rhizoflow.io.text import MAX_INPUT_BYTES, check_input, open_text

MAX_ROWS = 5_000_000
MAX_CELLS = 20_000_000
_LINES_SAMPLED = 200
_ID_HEADING = re.compile(
    r"#?\s*((uniprot|ensembl|root)[ _.-]?)?"
    r"(gene|protein|locus|transcript|accession|entry|id|identifier|agi|name)s?"
    r"([ _.-]?(stable|model|list|ids?|identifiers?|accessions?|v\d))*",
    re.IGNORECASE,
)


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
            _check_cells(path, size)
            cells = [cell.strip().strip("\ufeff\u200b") for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            is_comment = cells and cells[0].startswith("#") and not _ID_HEADING.fullmatch(cells[0])
            if cells and not is_comment:
                rows.append(Row(line, cells))
    except (csv.Error, zipfile.BadZipFile, KeyError, ParseError) as error:
        raise UserError(f"{path}: not a readable table ({error}).") from error
    if not rows:
        raise UserError(f"{path}: the file has no rows.")
    return rows


def tabbed_rows(path: Path) -> Iterator[Row]:
    """A program's or database's TSV, streamed. They leave quotes open, so it is not read as CSV."""
    with open_text(path) as text:
        for number, line in enumerate(text, start=1):
            if line.strip():
                yield Row(number, [cell.strip('" \n') for cell in line.split("\t")])


def _check_cells(path: Path, count: int) -> None:
    if count > MAX_CELLS:
        raise UserError(f"{path}: past the limit of {MAX_CELLS:,} cells.")


def _workbook_rows(path: Path) -> Iterable[list[str]]:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_INPUT_BYTES:
            raise UserError(
                f"{path}: past the limit of {MAX_INPUT_BYTES // 10**6} MB, uncompressed."
            )
    workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs state too small a size, and formatting a huge one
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
    check_input(path, MAX_ROWS)
    with open_text(path) as text:
        content = (line for line in text if line.strip() and not line.startswith("#"))
        sample = list(islice(content, _LINES_SAMPLED))
    # In this order, because a table with tabs or semicolons may have decimal commas.
    common = (mark for mark in "\t;," if 2 * sum(mark in line for line in sample) > len(sample))
    delimiter = next(common, "\t")
    with open_text(path) as text:  # before any row is held
        _check_cells(path, sum(line.count(delimiter) + 1 for line in text))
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
