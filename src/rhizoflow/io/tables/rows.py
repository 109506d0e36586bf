"""The one place where users' tables and lists become rows of text."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_input, open_text
from rhizoflow.io.tables.lines import PADDING, blank_remarks, find_delimiter, is_code
from rhizoflow.io.tables.workbooks import check_cell_count, is_workbook, sheets_as_lines

MAX_ROWS = 5_000_000
SAMPLE_ROWS = 200

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")  # from grep --color


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return cell_at(self.cells, column)


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A text file or a workbook's sheet. Comments are blanked, so that lines keep their number."""

    path: Path
    lines: list[str]
    delimiter: str

    def rows(self) -> Iterator[Row]:
        """Trimmed cells, without empty rows."""
        records = csv.reader(self.lines, delimiter=self.delimiter, skipinitialspace=True)
        try:
            for line, raw_cells in enumerate(records, start=1):
                cells = [self.trimmed(cell) for cell in raw_cells]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield Row(line, cells)
        except csv.Error as error:
            raise UserError(f"{self.path}: not a readable table ({error}).") from error

    def lines_from(self, line: int) -> list[str]:
        """From a row on. Rows are numbered as in a spreadsheet, and one may span several lines."""
        records = csv.reader(self.lines, delimiter=self.delimiter, skipinitialspace=True)
        list(islice(records, line - 1))
        return self.lines[records.line_num :]

    def first_rows(self) -> list[Row]:
        return list(islice(self.rows(), SAMPLE_ROWS))

    def trimmed(self, cell: str) -> str:
        """A cell may hold a line break, but a stray quote must not swallow later records."""
        if "\n" in cell:
            for continued in cell.splitlines()[1:]:
                if is_code(continued.split(self.delimiter)[0].strip('" ')):
                    raise UserError(f"{self.path}: a quote is left open above {continued[:40]}.")
        if "\x1b" in cell:
            cell = _COLOUR_CODE.sub("", cell)
        return cell.strip(PADDING).replace("\xa0", " ")


def has_id(row: Row) -> bool:
    return any(map(is_code, row.cells))


def read_sheet(path: Path, is_data: Callable[[Row], bool] = has_id) -> Sheet:
    """Of a workbook with several sheets, the one that has rows of data."""
    if is_workbook(path):
        sheet = _fitting_sheet(path, is_data)
    else:
        check_input(path, MAX_ROWS, Content.TABLE)
        with open_text(path, Content.TABLE) as text:
            lines = text.readlines()
        sheet = _as_sheet(path, lines, find_delimiter(lines))
    if next(sheet.rows(), None) is None:
        raise UserError(f"{path}: the file has no rows.")
    return sheet


def _fitting_sheet(path: Path, is_data: Callable[[Row], bool]) -> Sheet:
    sheets = {name: _as_sheet(path, lines, "\t") for name, lines in sheets_as_lines(path)}

    def sheets_with(test: Callable[[Row], bool]) -> list[str]:
        return [name for name, sheet in sheets.items() if any(map(test, sheet.first_rows()))]

    names = sheets_with(is_data) or sheets_with(has_id) or list(sheets)
    if len(names) > 1:
        raise UserError(
            f"{path}: {len(names)} sheets hold data ({some_of(names)}). "
            "Save the one you mean by itself."
        )
    return sheets[names[0]]


def read_rows(path: Path, is_data: Callable[[Row], bool] = has_id) -> list[Row]:
    return list(read_sheet(path, is_data).rows())


def tabbed_rows(path: Path) -> Iterator[Row]:
    """A program's or database's TSV, streamed. They leave quotes open, so it is not read as CSV."""
    with open_text(path, Content.TABLE) as text:
        for number, line in enumerate(text, start=1):
            if line.strip():
                yield Row(number, [cell.strip('" \n') for cell in line.split("\t")])


def _as_sheet(path: Path, lines: list[str], delimiter: str) -> Sheet:
    check_cell_count(path, sum(line.count(delimiter) + 1 for line in lines))
    blank_remarks(path, lines, delimiter)
    return Sheet(path, lines, delimiter)
