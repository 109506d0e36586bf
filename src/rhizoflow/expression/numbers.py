"""The numbers of an expression table, before anything is made of its columns."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import GeneFinder, gene_in, looks_like_id, no_gene
from rhizoflow.genes.layout import find_layout, refuse_other_formats
from rhizoflow.io.tables.numbers import MISSING, find_decimal_mark, is_number, number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, Sheet, cell_at, read_sheet

_CELLS_AT_ONCE = 500_000
_BLANK = -np.inf  # tells an empty cell from NA while they are parsed
_MISSING_SPELLINGS = ["NA", "N/A", "#N/A", "NaN", *MISSING]


@dataclass(frozen=True)
class NumberTable:
    names: list[str]  # each row's gene or transcript, as written
    row_labels: list[str]  # each row's first text, which can tell a gene's rows apart
    headings: list[str]  # of the columns of numbers
    values: np.ndarray  # [row, column]. NaN for an empty cell, and for NA
    is_blank: np.ndarray  # [row, column]
    faults: dict[int, str]  # by column, its first cell that is no number
    text_headings: list[str]  # of the other columns, but for that of the names


def read_headings(path: Path) -> list[str]:
    """Of the columns of numbers. No more than a sample of the rows is parsed."""
    _, headings, id_column, body = _read_top(path, no_gene)
    return [
        heading
        for column, heading in enumerate(headings)
        if column != id_column and not _is_text(body, column)
    ]


def read_numbers(path: Path, find_gene: GeneFinder = no_gene) -> NumberTable:
    sheet, headings, id_column, body = _read_top(path, find_gene)
    width = max(len(headings), *(line.count(sheet.delimiter) + 1 for line in sheet.lines))
    texts = [column for column in range(len(headings)) if _is_text(body, column)]
    numeric = [column for column in range(len(headings)) if column not in (id_column, *texts)]
    parser = _Parser(sheet, body, numeric)

    names, row_labels, blocks = [], [], []
    for frame in parser.frames(width):
        _refuse_cells_without_heading(sheet, frame.iloc[:, len(headings) :])
        values = parser.numbers(frame)
        written = {column: _texts(sheet, frame[column]) for column in (id_column, *texts)}
        has_name = written[id_column] != ""
        if len(nameless := frame.index[~has_name & (values > 0).any(axis=1)]):
            raise UserError(f"{path}: line {nameless[0]} has numbers but no gene.")
        names += written[id_column][has_name].tolist()
        row_labels += written[min(written)][has_name].tolist()
        blocks.append(values[has_name])
    values = np.concatenate(blocks)
    is_blank = values == _BLANK
    values[is_blank] = np.nan
    return NumberTable(
        names,
        row_labels,
        [headings[column] for column in numeric],
        values,
        is_blank,
        parser.faults,
        [headings[column] for column in texts if column != id_column],
    )


def _read_top(path: Path, find_gene: GeneFinder) -> tuple[Sheet, list[str], int, Sequence[Row]]:
    """The sheet, a heading for each column, the column of genes, and a sample of the data.

    Headings may take two rows: the tissue, and below it the sample.
    """

    def is_data(row: Row) -> bool:
        has_gene = any(looks_like_id(cell) or gene_in(cell, find_gene) for cell in row.cells[:5])
        return has_gene and sum(map(is_number, row.cells)) >= 2

    sheet = read_sheet(path, is_data)
    _refuse_cut_short(sheet)
    rows = [*sheet.first_rows(), *_spread_rows(sheet)]
    refuse_other_formats(path, rows)
    layout = find_layout(rows, find_gene)
    headings, id_column, body = layout.headings, layout.id_column, rows[layout.start :]
    if not headings or not body:
        _refuse_genes_as_headings(path, rows, find_gene)
        raise UserError(
            f"{path}: expected a row of headings, and below it a column of genes and a column "
            "of numbers for each tissue."
        )
    upper = rows[layout.start - 2].cells if layout.start > 1 else []
    samples = headings[id_column + 1 :]
    if sum(map(bool, upper[id_column + 1 :])) > 1 and len(set(samples)) < len(samples):
        headings = _joined(upper, headings)
    while len(body) > 1 and _is_lower_heading(body[0], id_column, headings):
        headings, body = _joined(headings, body[0].cells), body[1:]
    return sheet, headings, id_column, body


def _refuse_genes_as_headings(path: Path, rows: Sequence[Row], find_gene: GeneFinder) -> None:
    if any(sum(bool(find_gene(cell)) for cell in row.cells) > 3 for row in rows[:3]):
        raise UserError(f"{path}: its genes are columns. Transpose it, so that each is a row.")


def _is_lower_heading(row: Row, id_column: int, upper: Sequence[str]) -> bool:
    cells = [cell for cell in row.cells[id_column + 1 :] if cell]
    if not any(map(is_number, cells)):
        return bool(cells) and row.cell(id_column) in ("", cell_at(upper, id_column))
    has_merged_cells = "" in upper[id_column + 1 :]
    return has_merged_cells and not row.cell(id_column) and all(map(str.isdigit, cells))


def _joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A merged cell is saved as its text, followed by empty cells."""
    headings, group = [], ""
    for column in range(max(len(upper), len(lower))):
        above, below = cell_at(upper, column), cell_at(lower, column)
        below = "" if below.lower() in MISSING else below
        group = above or (group if below else "")
        headings.append(f"{group} {below}".strip())
    return headings


def _refuse_cut_short(sheet: Sheet) -> None:
    """The cells that a broken download lacks would count as blanks."""
    counts = [line.count(sheet.delimiter) for line in sheet.lines[-20:] if line.strip()]
    if len(counts) > 2 and not sheet.lines[-1].endswith("\n") and counts[-1] < min(counts[:-1]):
        raise UserError(f"{sheet.path}: its last line lacks cells. Is the file cut short?")


def _spread_rows(sheet: Sheet) -> list[Row]:
    """A sorted table may start with rows of zeros, which show nothing of how it writes numbers."""
    step = len(sheet.lines) // SAMPLE_ROWS + 1
    rows = []
    for position in range(2 * SAMPLE_ROWS, len(sheet.lines), step):
        for row in Sheet(sheet.path, [sheet.lines[position].strip("\n")], sheet.delimiter).rows():
            rows.append(Row(position + 1, row.cells))
    return rows


def _is_text(rows: Sequence[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column)) and cell.lower() not in MISSING]
    numbers = [cell for cell in cells if is_number(cell)]
    has_fractions = 10 * sum(not cell.isdigit() for cell in numbers) > len(cells)
    return 2 * len(numbers) < len(cells) and not has_fractions


def _texts(sheet: Sheet, column: pd.Series) -> np.ndarray:
    return np.array([sheet.trimmed(cell) for cell in column.fillna("").tolist()], dtype=object)


def _refuse_cells_without_heading(sheet: Sheet, frame: pd.DataFrame) -> None:
    for _, column in frame.items():
        if len(filled := frame.index[_texts(sheet, column) != ""]):
            raise UserError(
                f"{sheet.path}: line {filled[0]} has more cells than there are headings."
            )


class _Parser:
    """pandas reads the numbers. Only a column that it cannot read is gone through in Python."""

    def __init__(self, sheet: Sheet, sample: Sequence[Row], numeric: list[int]) -> None:
        self._sheet, self._numeric, self._first_line = sheet, numeric, sample[0].line
        cells = [(row.line, row.cell(column)) for row in sample for column in numeric]
        self._mark = find_decimal_mark(sheet.path, cells)
        # pandas has one kind of missing value, so it gets the commoner of the two.
        missing_count = sum(cell.lower() in MISSING for _, cell in cells)
        self._blanks_are_parsed = sum(not cell for _, cell in cells) >= missing_count
        self.faults: dict[int, str] = {}

    def frames(self, width: int) -> Iterator[pd.DataFrame]:
        """Blocks of rows, indexed by their line."""
        sheet, body = self._sheet, io.BytesIO()
        body.writelines(line.encode() for line in sheet.lines_from(self._first_line))
        body.seek(0)
        missing = [""] if self._blanks_are_parsed else _MISSING_SPELLINGS
        try:
            for frame in pd.read_csv(
                body,
                sep=sheet.delimiter,
                names=range(width),
                dtype=dict.fromkeys(set(range(width)) - set(self._numeric), object),
                decimal=self._mark,
                keep_default_na=False,
                na_values=dict.fromkeys(self._numeric, missing),
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
                chunksize=_CELLS_AT_ONCE // width + 1,
            ):
                yield frame.set_axis(frame.index + self._first_line)
        except pd.errors.ParserError as error:
            raise UserError(f"{sheet.path}: not a readable table ({error}).") from error

    def numbers(self, frame: pd.DataFrame) -> np.ndarray:
        values = np.empty((len(frame), len(self._numeric)))
        blank = _BLANK if self._blanks_are_parsed else np.nan
        for position, column in enumerate(self._numeric):
            cells = frame[column]
            if cells.dtype.kind in "iuf" and not np.isinf(parsed := cells.to_numpy(float)).any():
                values[:, position] = np.where(np.isnan(parsed), blank, parsed)
            else:
                values[:, position] = self._odd_numbers(cells, position, blank)
        return values

    def _odd_numbers(self, cells: pd.Series, position: int, blank: float) -> np.ndarray:
        codes, distinct = pd.factorize(cells)
        values = []
        for code, raw in enumerate(distinct.tolist()):
            cell = self._sheet.trimmed(str(raw))
            value = np.nan if cell.lower() in MISSING else number(cell, self._mark)
            if not cell:
                value = _BLANK
            elif value is None and position not in self.faults:
                line = cells.index[codes == code][0]
                cause = f"where the decimal mark is {self._mark!r}" if is_number(cell) else "or NA"
                self.faults[position] = f"{cell[:30]!r} in line {line} is not a number {cause}"
            values.append(value)
        # A blank's code is -1.
        return np.array([*values, blank], dtype=float).take(np.asarray(codes))
