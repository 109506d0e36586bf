"""The numbers of an expression table, before anything is made of its columns."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import GeneFinder, gene_in, looks_like_id, no_gene
from rhizoflow.genes.layout import find_layout, refuse_other_formats
from rhizoflow.io.tables.numbers import MISSING, find_decimal_mark, is_number, number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, Sheet, cell_at, read_sheet

_BLANK = -np.inf  # tells an empty cell from NA while they are parsed


@dataclass(frozen=True)
class NumberTable:
    names: list[str]  # each row's gene or transcript, as written
    row_labels: list[str]  # each row's first text, which can tell a gene's rows apart
    headings: list[str]  # of the columns of numbers
    values: np.ndarray  # [row, column]. NaN for an empty cell, and for NA
    is_blank: np.ndarray  # [row, column]
    faults: dict[int, str]  # by column, what is wrong with its first cell that is no number
    text_headings: list[str]  # of the other columns, but for that of the names


def read_numbers(path: Path, find_gene: GeneFinder = no_gene) -> NumberTable:
    sheet, headings, id_column, body = _read_top(path, find_gene)
    texts = [at for at in range(len(headings)) if at != id_column and _is_text(body, at)]
    numeric = [at for at in range(len(headings)) if at not in (id_column, *texts)]
    mark = find_decimal_mark(path, [(row.line, row.cell(at)) for row in body for at in numeric])
    cells = _read_cells(sheet, body[0].line, len(headings), numeric, mark)
    values, faults = np.empty((len(cells), len(numeric))), {}
    for position, column in enumerate(numeric):
        values[:, position], faults[position] = _numbers(sheet, cells[column], mark)
    names, labels = (_texts(sheet, cells[at]) for at in (id_column, min([id_column, *texts])))
    has_name = names != ""
    if len(nameless := cells.index[~has_name & (values > 0).any(axis=1)]):
        raise UserError(f"{path}: line {nameless[0]} has numbers but no gene.")
    return NumberTable(
        names[has_name].tolist(),
        labels[has_name].tolist(),
        [headings[column] for column in numeric],
        np.where(values == _BLANK, np.nan, values)[has_name],
        (values == _BLANK)[has_name],
        faults,
        [headings[column] for column in texts],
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
        if any(sum(bool(find_gene(cell)) for cell in row.cells) > 3 for row in rows[:3]):
            raise UserError(f"{path}: its genes are columns. Transpose it, so that each is a row.")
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


def _read_cells(
    sheet: Sheet, first_line: int, heading_count: int, numeric: Sequence[int], mark: str
) -> pd.DataFrame:
    """Indexed by their line. A column of numbers stays text if pandas cannot read all of it."""
    width = max(heading_count, *(line.count(sheet.delimiter) + 1 for line in sheet.lines))
    try:
        cells = pd.read_csv(
            io.BytesIO("".join(sheet.lines_from(first_line)).encode()),
            sep=sheet.delimiter,
            names=range(width),
            dtype=dict.fromkeys(set(range(width)) - set(numeric), object),
            decimal=mark,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise UserError(f"{sheet.path}: not a readable table ({error}).") from error
    cells.index += first_line
    for column in range(heading_count, width):
        if len(lines := cells.index[_texts(sheet, cells[column]) != ""]):
            raise UserError(f"{sheet.path}: line {lines[0]} has more cells than headings.")
    return cells


def _numbers(sheet: Sheet, cells: pd.Series, mark: str) -> tuple[np.ndarray, str]:
    """The values, and any fault. Only the cells that pandas cannot read go through Python."""
    values = np.full(len(cells), np.nan)
    if mark == "." or cells.dtype.kind in "iuf":
        values[:] = pd.to_numeric(cells, errors="coerce")
    is_odd = ~np.isfinite(values)
    odd = cells[is_odd].astype(object).fillna("")
    value_of, fault = {}, ""
    for line, raw in odd.drop_duplicates().items():
        cell = sheet.trimmed(str(raw))
        value_of[raw] = number(cell, mark) if cell else _BLANK
        if value_of[raw] is None and cell.lower() not in MISSING and not fault:
            cause = f"where the decimal mark is {mark!r}" if is_number(cell) else "or NA"
            fault = f"{cell[:30]!r} in line {line} is not a number {cause}"
    values[is_odd] = odd.map(value_of).astype(float)
    return values, fault
