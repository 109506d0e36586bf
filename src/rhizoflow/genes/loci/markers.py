"""The markers of a GWAS table, block by block, so that ten million need little memory."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.genes.headings import plain
from rhizoflow.genes.loci.layout import (
    CHROMOSOME,
    LOG_P_VALUE,
    MARKER,
    POSITION,
    TEST,
    TRAIT,
    Layout,
    find_layout,
    has_position,
)
from rhizoflow.genes.loci.regions import MARKER_NAME, NOT_CENTIMORGANS, UNITS, parse_bases
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import MAX_LINE_BYTES, check_is_data, open_text
from rhizoflow.io.tables.lines import PADDING, blank_remarks, find_delimiter
from rhizoflow.io.tables.numbers import MISSING
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Sheet, read_sheet
from rhizoflow.io.tables.workbooks import is_workbook

SMALLEST_P_VALUE = 1e-300  # programs write 0 for less, which has no logarithm

_BLOCK = 4_000_000  # characters
# PLINK gives each covariate a row. The marker's own row is the first of these that the table has.
_MARKERS_TESTS = ("ADD", "ALLELIC", "TREND", "DOM", "REC", "HET")
_ROUNDING = 1.001  # a p-value may pass 1 by a rounding error
# Without any association a tenth of -log10 p are above 1, and one in 400,000 is below 1e-6.
_LEAST_SHARE_ABOVE_1 = 0.02
_TINY = 1e-6


class MarkerTable:
    """A file of which only the start has been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._is_workbook = is_workbook(path, Content.LARGE_TABLE)
        self._start = read_sheet(path, has_position) if self._is_workbook else self._first_lines()
        self.delimiter = self._start.delimiter
        self.first_rows = self._start.first_rows()
        self.layout = find_layout(path, self.first_rows)

    def _first_lines(self) -> Sheet:
        check_is_data(self.path, Content.LARGE_TABLE)
        with open_text(self.path, Content.LARGE_TABLE) as text:
            lines = list(islice(iter(lambda: self._line(text), ""), SAMPLE_ROWS))
        delimiter = find_delimiter(lines)
        blank_remarks(self.path, lines, delimiter)
        return Sheet(self.path, lines, delimiter)

    def text_below(self, line: int) -> Iterator[str]:
        """In blocks of whole lines."""
        if self._is_workbook:
            yield "".join(self._start.lines[line:])
            return
        with open_text(self.path, Content.LARGE_TABLE) as text:
            for _ in range(line):
                text.readline()
            while block := text.read(_BLOCK):
                yield block + self._line(text)

    def _line(self, text: IO[str]) -> str:
        line = text.readline(MAX_LINE_BYTES)
        if len(line) == MAX_LINE_BYTES:
            raise UserError(
                f"{self.path}: a line is past the limit of {MAX_LINE_BYTES // 10**6} MB."
            )
        return line


@dataclass(frozen=True)
class Block:
    """Some lines of a table. Their markers' names are parsed only when they are asked for."""

    table: MarkerTable
    first_line: int
    text: bytes

    @cached_property
    def line_ends(self) -> np.ndarray:
        return np.flatnonzero(np.frombuffer(self.text, np.uint8) == ord("\n"))

    def cells(self, rows: Sequence[int], column: int) -> list[str]:
        ends = self.line_ends
        lines = [self.text[ends[row - 1] + 1 if row else 0 : ends[row]].decode() for row in rows]
        sheet = Sheet(self.table.path, lines, self.table.delimiter)
        return [row.cell(column) for row in sheet.rows()]

    def frame(self, width: int, types: dict[int, str]) -> pd.DataFrame:
        """Those columns, with a row for every line."""
        delimiter = self.table.delimiter
        headings = delimiter.join(map(str, range(width))) + "\n"  # a first row may be short
        frame = pd.read_csv(
            io.BytesIO(headings.encode() + self.text),
            sep=r"\s+" if delimiter == " " else delimiter,
            usecols=list(types),
            dtype={str(column): kind for column, kind in types.items()},
            index_col=False,
            skip_blank_lines=False,
            skipinitialspace=delimiter in ",;",
            low_memory=False,
        )
        if len(frame) != len(self.line_ends):
            raise pd.errors.ParserError
        return frame.rename(columns=int)

    def mistake(self, row: int, what: str, advice: str = "") -> UserError:
        return UserError(
            f"{self.table.path}: line {self.first_line + row:,} {what}. {advice}".strip()
        )


class MarkerReader:
    """Its frames have the columns chromosome, position, p_value and perhaps trait."""

    def __init__(self, table: MarkerTable, layout: Layout, p_value: int) -> None:
        self._table, self.layout = table, layout
        self.p_value, self.name = p_value, layout.column(MARKER)
        self.chromosome, self.position = layout.column(CHROMOSOME), layout.column(POSITION)
        if self.chromosome is None and self.position is not None:
            self.chromosome = layout.column(["locus"])  # TASSEL's word before version 5
        self._trait, self._test = layout.column(TRAIT), layout.column(TEST)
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

    def blocks(self) -> Iterator[tuple[Block, pd.DataFrame]]:
        """A frame's index is the row in its block."""
        line = self.layout.line + 1
        for text in self._table.text_below(self.layout.line):
            block = Block(
                self._table, line, (text if text.endswith("\n") else text + "\n").encode()
            )
            try:
                yield block, self._markers(block)
            except pd.errors.ParserError as error:
                raise block.mistake(0, "or one below it leaves a quote open") from error
            line += len(block.line_ends)

    def _markers(self, block: Block) -> pd.DataFrame:
        cells = self._cells(block)
        if self._test is not None:
            cells = cells[self._are_of_markers(cells[self._test])]
        if self.chromosome is None or self.position is None:
            parts = cells[self.name].str.strip(PADDING).str.extract(MARKER_NAME)
            chromosomes, positions = parts[0].astype("category"), parts[1].astype(float)
        else:
            chromosomes = cells[self.chromosome]
            positions = self._in_bases(block, cells[self.position], self.layout.unit(self.position))
        markers = pd.DataFrame({"chromosome": chromosomes, "position": positions}, copy=False)
        markers["p_value"] = self._p_values(block, cells[self.p_value])
        if self._trait is not None:
            markers["trait"] = cells[self._trait]
        is_placed, is_tested = chromosomes.notna() & (positions > 0), markers["p_value"].notna()
        self.without_p_value += (is_placed & ~is_tested).sum()
        self.without_place += (is_tested & ~is_placed).sum()
        is_whole = is_placed & is_tested
        return markers if is_whole.all() else markers[is_whole]

    def _cells(self, block: Block) -> pd.DataFrame:
        """The columns that are read, with numbers as numbers."""
        words = [self.chromosome, self._trait, self._test]
        types = {column: "category" for column in words if column is not None}
        if self.position is None:
            types[self.name or 0] = "str"
        numbers = [column for column in (self.position, self.p_value) if column is not None]
        width = len(self.layout.headings)
        try:
            return block.frame(width, types | dict.fromkeys(numbers, "float64"))
        except ValueError:  # a spreadsheet's numbers, a remark, or the headings once more
            without_remarks = replace(block, text=re.sub(rb"(?m)^#(?!N/A).*", b"", block.text))
            cells = without_remarks.frame(width, types | dict.fromkeys(numbers, "str"))
        cells = cells[cells[self.p_value].str.strip() != self.layout.headings[self.p_value]]
        for column in numbers:
            cells[column] = self._as_numbers(block, cells[column].str.strip(PADDING), column)
        return cells

    def _as_numbers(self, block: Block, cells: pd.Series, column: int) -> pd.Series:
        is_missing = cells.isna() | cells.str.lower().isin([*MISSING, ""])
        if column == self.p_value or self.layout.unit(column) == "m":
            cells_with_points = cells.str.replace(",", ".").str.lstrip("< ")
            numbers = pd.to_numeric(cells_with_points, errors="coerce").astype(float)
        else:
            numbers = pd.to_numeric(cells, errors="coerce").astype(float)
            grouped = cells[numbers.isna() & ~is_missing]
            numbers[grouped.index] = [float(parse_bases(cell) or "nan") for cell in grouped]
        for row, cell in cells[numbers.isna() & ~is_missing].items():
            heading = self.layout.headings[column]
            raise block.mistake(row, f"has {cell[:30]!r} for {heading}, which is not a number")
        return numbers

    def _are_of_markers(self, tests: pd.Series) -> pd.Series:
        present = set(tests.cat.categories)
        if not self.kept_test:
            self.kept_test = next((test for test in _MARKERS_TESTS if test in present), "ADD")
        return tests == self.kept_test

    def _in_bases(self, block: Block, positions: pd.Series, unit: str) -> pd.Series:
        if unit:
            return (positions * UNITS[unit]).round()
        for row, position in positions[positions > np.floor(positions)].items():
            advice = f"If it is in megabases, add (Mb) to the heading. {NOT_CENTIMORGANS}"
            raise block.mistake(row, f"has the position {position}, which is not in bases", advice)
        return positions

    def _p_values(self, block: Block, values: pd.Series) -> pd.Series:
        heading = self.layout.headings[self.p_value]
        if self.is_logarithm is None and values.notna().any():
            is_said = re.fullmatch(LOG_P_VALUE, plain(heading))
            self.is_logarithm = bool(is_said) or _look_like_logarithms(values.dropna())
        if self.is_logarithm:
            return (10 ** -values.abs()).clip(lower=SMALLEST_P_VALUE)
        for row, value in values[(values < 0) | (values > _ROUNDING)].items():
            advice = "If the column holds -log10 p, head it so."
            raise block.mistake(row, f"has {value:g} for {heading}, which is no p-value", advice)
        return values.clip(SMALLEST_P_VALUE, 1)


def _look_like_logarithms(values: pd.Series) -> bool:
    """Some programs head -log10 p as they head p. One stray number must not decide it."""
    above_1, tiny = (values > _ROUNDING).sum(), ((values > 0) & (values < _TINY)).sum()
    is_common = above_1 >= _LEAST_SHARE_ABOVE_1 * len(values)
    return bool(is_common and above_1 > tiny and values.min() >= 0)
