"""The one place where users' tables and lists become rows of text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.archives import Content
from rhizoflow.io.identifiers import is_id_heading, looks_like_id
from rhizoflow.io.text import check_input, open_text
from rhizoflow.io.workbooks import check_cell_count, is_workbook, sheets_as_lines

MAX_ROWS = 5_000_000
SAMPLE_ROWS = 200

_COMMENT = re.compile(r'\s*"?\s*#(?!N/A|REF!|NAME\?|VALUE!)')  # those are a formula's failures
_PREAMBLE = re.compile(r"sep=.\s*$|track .*=|browser (position|hide|pack|full|dense) ")
_QUOTED = re.compile(r'"[^"]*"')
_SPACED_FIELD = re.compile(r'" +\S|\S +"|\S +-?[\d.]+(\s|$)')
_PADDING = " \t\r\n\xa0\u202f\u3000\ufeff\u200b"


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
                if looks_like_id(continued.split(self.delimiter)[0].strip('" ')):
                    raise UserError(f"{self.path}: a quote is left open above {continued[:40]}.")
        return cell.strip(_PADDING)


def has_id(row: Row) -> bool:
    return any(map(looks_like_id, row.cells))


def read_sheet(path: Path, is_data: Callable[[Row], bool] = has_id) -> Sheet:
    """Of a workbook with several sheets, the one that has rows of data."""
    if is_workbook(path):
        sheet = _fitting_sheet(path, is_data)
    else:
        check_input(path, MAX_ROWS, Content.TABLE)
        with open_text(path, Content.TABLE) as text:
            lines = text.readlines()
        sheet = _as_sheet(path, lines, _find_delimiter(lines))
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
    heading = _commented_heading(lines, delimiter)
    for position, line in enumerate(lines):
        if position == heading:
            lines[position] = re.sub("#+", "", line, count=1)
        elif not _is_content(line):
            lines[position] = "\n"
    return Sheet(path, lines, delimiter)


def _is_content(line: str) -> bool:
    return bool(line.strip()) and not _COMMENT.match(line) and not _PREAMBLE.match(line)


def _commented_heading(lines: Sequence[str], delimiter: str) -> int | None:
    """The position of a heading that starts with `#`, as STRING's and a genome browser's do."""
    found = None
    for position, line in enumerate(lines[:SAMPLE_ROWS]):
        cells = [cell.strip('#"' + _PADDING) for cell in line.split(delimiter)]
        if _is_content(line) and any(map(looks_like_id, cells)):
            break
        if _COMMENT.match(line):
            is_record = any(re.search(r"\d{3}|^[\d.]+$", cell) for cell in cells)
            # Commas and spaces also part the phrases of a remark.
            are_headings = delimiter == "\t" or not re.search(r"\s", line.strip("# \n"))
            has_columns = are_headings and sum(map(bool, cells)) > 1
            if not is_record and (has_columns or any(map(is_id_heading, cells))):
                found = position
    return found


def _find_delimiter(lines: Sequence[str]) -> str:
    sample = list(islice(filter(_is_content, lines), SAMPLE_ROWS))
    unquoted = [_QUOTED.sub('""', line.strip("\n ")) for line in sample]

    def regularity(mark: str) -> int:
        """How many lines have the usual number of this mark. 0 unless most lines have it."""
        counts = [line.count(mark) for line in unquoted if mark in line]
        is_common = 2 * len(counts) >= len(unquoted) > 0
        return max(Counter(counts).values()) if is_common else 0

    if regularity("\t"):
        return "\t"
    # The semicolon wins a tie, because its table may have decimal commas.
    best = max(";,", key=regularity)
    if regularity(best):
        return best
    # R and PLINK part their columns by spaces, but so do the words of a description.
    widths = Counter(len(line.split()) for line in unquoted if _SPACED_FIELD.search(line))
    return " " if 2 * max(widths.values(), default=0) > len(unquoted) else "\t"
