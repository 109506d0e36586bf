"""The markers of a GWAS table, block by block, so that ten million need little memory."""

import io
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype, is_integer_dtype

from rhizoflow.errors import UserError
from rhizoflow.genes.headings import plain
from rhizoflow.genes.loci.layout import (
    CHROMOSOME,
    LOG_P_VALUE,
    MARKER,
    MODEL,
    NOT_IN_BASES,
    ONE_POINT,
    POSITION,
    TEST,
    TRAIT,
    UNCLEAR_POINT,
    Layout,
    find_layout,
    has_position,
)
from rhizoflow.genes.loci.regions import MARKER_NAME, UNITS, parse_bases
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_is_data, open_text, rest_of_line
from rhizoflow.io.tables.lines import PADDING, blank_remarks, find_delimiter
from rhizoflow.io.tables.numbers import MISSING
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Sheet, read_sheet
from rhizoflow.io.tables.workbooks import is_workbook

SMALLEST_P_VALUE = 1e-300  # programs write 0 for less, which has no logarithm

# Smaller blocks are slower. These take about 100 MB.
_BLOCK_CELLS = 10_000_000
_BLOCK_ROWS = 800_000
_REMARK = re.compile(rb"^#(?!N/A).*", re.MULTILINE)
# PLINK gives each covariate a row. The marker's own row is the first of these that the table has.
_MARKERS_TESTS = ("ADD", "ALLELIC", "TREND", "DOM", "REC", "HET")
_LAST_POSITION = 10**11
_ROUNDING = 1.001  # a p-value may pass 1 by a rounding error
# Without any association a tenth of -log10 p are above 1, and one in 400,000 is below 1e-6.
_LEAST_SHARE_ABOVE_1 = 0.02
_TINY = 1e-6


class MarkerTable:
    """A file of which only the start has been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_workbook = is_workbook(path, Content.LARGE_TABLE)
        self.start = read_sheet(path, has_position) if self._is_workbook else self._first_lines()
        self.delimiter = self.start.delimiter
        self.first_rows = self.start.first_rows()
        self.layout = find_layout(path, self.first_rows, self.delimiter)

    def _first_lines(self) -> Sheet:
        check_is_data(self.path, Content.LARGE_TABLE)
        with open_text(self.path, Content.LARGE_TABLE) as text:
            lines = list(islice(iter(lambda: rest_of_line(self.path, text), ""), SAMPLE_ROWS))
        delimiter = find_delimiter(lines)
        blank_remarks(self.path, lines, delimiter)
        return Sheet(self.path, lines, delimiter)

    @contextmanager
    def opened(self) -> Iterator[IO[str]]:
        if self._is_workbook:
            yield io.StringIO("".join(self.start.lines))
        else:
            with open_text(self.path, Content.LARGE_TABLE) as text:
                yield text


class _RecentLines:
    """A file for pandas to read, which keeps the lines that it last gave.

    Parsing every marker's name would double the time, and only a few names are ever needed.
    """

    def __init__(self, path: Path, text: IO[str], heading: str, rows_kept: int) -> None:
        self._path, self._text, self._heading = path, text, heading
        self._rows_kept = rows_kept
        self._first_rows: list[int] = []  # of each piece
        self._pieces: list[bytes] = []
        self.rows = 0  # given so far, without the heading

    def read(self, size: int) -> bytes:
        if heading := self._heading:
            self._heading = ""
            return heading.encode()
        oldest = max(self._piece_of(self.rows - self._rows_kept), 0)
        del self._first_rows[:oldest], self._pieces[:oldest]
        piece = (self._text.read(size) + rest_of_line(self._path, self._text)).encode()
        if piece and not piece.endswith(b"\n"):
            piece += b"\n"
        if b"#" in piece:
            piece = _REMARK.sub(b"", piece)
        self._first_rows.append(self.rows)
        self._pieces.append(piece)
        self.rows += int(np.count_nonzero(np.frombuffer(piece, np.uint8) == ord("\n")))
        return piece

    def lines(self, rows: Sequence[int]) -> Iterator[str]:
        """Of rows in rising order."""
        for piece, of_piece in groupby(rows, key=self._piece_of):
            lines = self._pieces[piece].split(b"\n")
            yield from (lines[row - self._first_rows[piece]].decode() for row in of_piece)

    def _piece_of(self, row: int) -> int:
        return bisect_right(self._first_rows, row) - 1


class MarkerReader:
    """Its frames have the columns chromosome, position, p_value and perhaps trait and model."""

    def __init__(self, table: MarkerTable, layout: Layout, p_value: int) -> None:
        self._table, self.layout = table, layout
        self.p_value, self.name = p_value, layout.column(MARKER)
        self.chromosome, self.position = layout.column(CHROMOSOME), layout.column(POSITION)
        if self.chromosome is None and self.position is not None:
            self.chromosome = layout.column(["locus"])  # TASSEL's word before version 5
        self._test = layout.column(TEST)
        # A table may hold several scans of the same markers, one below the other.
        scans = {"trait": layout.column(TRAIT), "model": layout.column(MODEL)}
        self.scan_columns = {name: column for name, column in scans.items() if column is not None}
        if self.chromosome is None or self.position is None:
            self.chromosome = self.position = None
            self._check_names()
        self.is_logarithm: bool | None = None  # the first p-values decide
        self.kept_test = ""
        self.without_p_value = self.without_place = 0

    def _check_names(self) -> None:
        """Without a chromosome and a position, a marker's name must give both."""
        self.name = self.name or 0
        names = [row.cell(self.name) for row in self.layout.first_rows]
        if 2 * sum(bool(MARKER_NAME.fullmatch(name)) for name in names) < len(names):
            self.layout.refuse_centimorgans()
            raise UserError(
                f"{self.layout.path}: it does not say where its markers lie, and a name such as "
                f"{names[0][:40]} holds no position. Add the columns chromosome and position."
            )

    def blocks(self) -> Iterator[pd.DataFrame]:
        """Each is indexed by row, counted from below the headings."""
        table, width = self._table, len(self.layout.headings)
        words = [self.chromosome, self._test, *self.scan_columns.values()]
        types = {str(column): "category" for column in words if column is not None}
        if self.position is None:
            types[str(self.name)] = "str"
        numbers = [str(column) for column in (self.position, self.p_value) if column is not None]
        rows, block_rows = 0, min(_BLOCK_CELLS // width, _BLOCK_ROWS)
        with table.opened() as text:
            for _ in range(self.layout.line):
                text.readline()
            numbered = table.delimiter.join(map(str, range(width))) + "\n"
            self._recent = _RecentLines(table.path, text, numbered, block_rows)
            try:
                reader = pd.read_csv(
                    self._recent,
                    sep=r"\s+" if table.delimiter == " " else table.delimiter,
                    usecols=[*types, *numbers],
                    dtype=types,
                    index_col=False,
                    skip_blank_lines=False,
                    skipinitialspace=table.delimiter in ",;",
                    chunksize=block_rows,
                )
                while (cells := _next_block(reader)) is not None:
                    yield self._markers(cells.rename(columns=int))
                    rows += len(cells)
            except pd.errors.ParserError:
                rows = -1
        if rows != self._recent.rows:
            raise UserError(f"{table.path}: a quote is left open, or a cell has several lines.")

    def names(self, rows: Sequence[int]) -> list[str]:
        """Of rows of the last block, in rising order."""
        if self.name is None:
            return [""] * len(rows)
        lines = list(self._recent.lines(rows))
        sheet = Sheet(self._table.path, lines, self._table.delimiter)
        by_line = {row.line: row.cell(self.name) for row in sheet.rows()}
        return [by_line.get(line, "") for line in range(1, len(rows) + 1)]

    def _markers(self, cells: pd.DataFrame) -> pd.DataFrame:
        if self._test is not None:
            cells = cells[self._are_of_markers(cells[self._test])]
        written = cells[self.p_value]
        if not is_any_real_numeric_dtype(written):  # files that were joined repeat the headings
            cells = cells[written.astype(str).str.strip() != self._heading(self.p_value)]
        if self.chromosome is None or self.position is None:
            parts = cells[self.name].str.strip(PADDING).str.extract(MARKER_NAME)
            chromosomes, positions = parts[0].astype("category"), parts[1].astype(float)
        else:
            chromosomes = cells[self.chromosome]
            positions = self._in_bases(self._numbers(cells, self.position), self.position)
        p_values = self._p_values(self._numbers(cells, self.p_value))
        columns = {"chromosome": chromosomes, "position": positions, "p_value": p_values}
        columns |= {name: cells[at].map(_trimmed) for name, at in self.scan_columns.items()}
        markers = pd.DataFrame(columns, copy=False)
        is_placed = (chromosomes.array.codes >= 0) & (positions.to_numpy() > 0)
        is_tested = ~np.isnan(p_values.to_numpy())
        self.without_p_value += int(np.count_nonzero(is_placed & ~is_tested))
        self.without_place += int(np.count_nonzero(is_tested & ~is_placed))
        is_whole = is_placed & is_tested
        return markers if is_whole.all() else markers[is_whole]

    def _numbers(self, block: pd.DataFrame, column: int) -> pd.Series:
        """Also as a spreadsheet writes them, and bounds such as <2e-16."""
        if is_any_real_numeric_dtype(block[column]):
            return block[column]
        cells = block[column].astype(str).str.strip(PADDING)
        is_missing = cells.isna() | cells.str.lower().isin([*MISSING, ""])
        if column == self.p_value or self.layout.unit(column) == "m":
            with_points = cells.str.replace(",", ".").str.lstrip("< ")
            numbers = pd.to_numeric(with_points, errors="coerce").astype(float)
        else:
            self._refuse(cells[cells.str.fullmatch(ONE_POINT)], column, UNCLEAR_POINT)
            numbers = pd.to_numeric(cells, errors="coerce").astype(float)
            grouped = cells[numbers.isna() & ~is_missing].map(parse_bases)
            numbers = numbers.fillna(grouped.astype(float))
        self._refuse(cells[numbers.isna() & ~is_missing], column, "is not a number.")
        return numbers

    def _are_of_markers(self, tests: pd.Series) -> pd.Series:
        present = set(tests.cat.categories)
        if not self.kept_test:
            self.kept_test = next((test for test in _MARKERS_TESTS if test in present), "ADD")
        return tests == self.kept_test

    def _in_bases(self, positions: pd.Series, column: int) -> pd.Series:
        if unit := self.layout.unit(column):
            positions = (positions * UNITS[unit]).round()
        if not is_integer_dtype(positions):
            fractions = positions[positions > np.floor(positions)]
            self._refuse(fractions, column, NOT_IN_BASES)
        if (is_too_far := positions.to_numpy() > _LAST_POSITION).any():
            self._refuse(positions[is_too_far], column, "is past the end of any chromosome.")
        return positions

    def _p_values(self, values: pd.Series) -> pd.Series:
        if self.is_logarithm is None and values.notna().any():
            is_said = re.fullmatch(LOG_P_VALUE, plain(self._heading(self.p_value)))
            self.is_logarithm = bool(is_said) or _look_like_logarithms(values.dropna())
        numbers = values.to_numpy(float)
        if self.is_logarithm:
            numbers = 10 ** -np.abs(numbers)
        elif (is_wrong := (numbers < 0) | (numbers > _ROUNDING)).any():
            advice = "If the column holds -log10 p, head it so."
            self._refuse(values[is_wrong], self.p_value, f"is no p-value. {advice}")
        return pd.Series(numbers.clip(SMALLEST_P_VALUE, 1), values.index, copy=False)

    def _refuse(self, cells: pd.Series, column: int, why: str) -> None:
        """The first of these cells, if there is one."""
        if len(cells):
            line, cell = self.layout.line + 1 + cells.index[0], str(cells.iloc[0])
            raise UserError(
                f"{self._table.path}: line {line:,} has {cell[:30]!r} for "
                f"{self._heading(column)}, which {why}"
            )

    def _heading(self, column: int) -> str:
        return self.layout.headings[column]


def _trimmed(cell: object) -> str:
    return cell.strip(PADDING) if isinstance(cell, str) else ""


def _next_block(reader: Iterator[pd.DataFrame]) -> pd.DataFrame | None:
    """A column of numbers and text is no surprise: `MarkerReader` converts or refuses the text."""
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return next(reader, None)


def _look_like_logarithms(values: pd.Series) -> bool:
    """Some programs head -log10 p as they head p. One stray number must not decide it."""
    above_1, tiny = (values > _ROUNDING).sum(), ((values > 0) & (values < _TINY)).sum()
    is_common = above_1 >= _LEAST_SHARE_ABOVE_1 * len(values)
    return bool(is_common and above_1 > tiny and values.between(0, np.inf, "left").all())
