"""Where a table's headings and genes are, going by which cells hold genes that are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.identifiers import (
    GeneFinder,
    gene_in,
    is_id_heading,
    looks_like_id,
    names_in,
    no_gene,
    shape_of,
)
from rhizoflow.io.numbers import MISSING, is_number
from rhizoflow.io.tables import SAMPLE_ROWS, Row

_ROWS_ABOVE_DATA = 20
_DEFAULT_HEADINGS = ("x", "V1", "0")  # R's and pandas' names for a column without one


@dataclass(frozen=True)
class Layout:
    headings: list[str]  # one for each column, or none
    id_column: int
    start: int  # the position of the first row below the headings, or 0
    rivals: list[int]  # other columns that hold as many genes, but other ones


def find_layout(rows: Sequence[Row], find_gene: GeneFinder = no_gene) -> Layout:
    sample = _sample(rows)
    genes = _known_genes(sample, cache(find_gene))
    has_known = any(genes)
    if has_known:
        first_known = min(min(column) for column in genes if column)
        top = sample[: min(first_known, _ROWS_ABOVE_DATA)]
    else:
        top = sample[:_ROWS_ABOVE_DATA]
    position = _heading_position(top, sample, genes)
    start = 0 if position is None else position + 1
    body = sample[start:]
    headings = [] if position is None else _aligned(sample[position].cells, body)
    if not has_known:
        genes = [_id_like(body, column) for column in range(len(genes))]
    id_column, rivals = _choose_column(headings, genes, has_known)
    return Layout(headings, id_column, start, rivals)


def refuse_rivals(path: Path, layout: Layout) -> None:
    if layout.rivals:
        columns = " and ".join(str(column + 1) for column in [layout.id_column, *layout.rivals[:1]])
        raise UserError(
            f"{path}: columns {columns} both hold IDs, but different ones. Put one on each line, "
            "or write `gene` above the column that you mean, and only above that."
        )


def _sample(rows: Sequence[Row]) -> list[Row]:
    """The first rows, and others from all over: a sorted table may start with unknown genes."""
    later = rows[SAMPLE_ROWS:]
    return [*rows[:SAMPLE_ROWS], *later[:: len(later) // SAMPLE_ROWS + 1]]


def _known_genes(rows: Sequence[Row], find_gene: GeneFinder) -> list[dict[int, str]]:
    """For each column, the gene of each row that has a known one, by the row's position."""
    columns: list[dict[int, str]] = [{} for _ in range(max(len(row.cells) for row in rows))]
    # Some annotations number their genes, but a rank or a count may hit such an ID by chance.
    for takes_numbers in (False, True):
        for position, row in enumerate(rows):
            for column, cell in enumerate(row.cells):
                is_tried = cell.isdigit() if takes_numbers else not is_number(cell)
                if is_tried and (gene := gene_in(cell, find_gene)):
                    columns[column][position] = gene
        if any(columns):
            break
    return columns


def _id_like(rows: Sequence[Row], column: int) -> dict[int, str]:
    """What may be IDs. A repeated one counts once, so that a chromosome's name counts little."""
    first_row_of: dict[str, int] = {}
    for position, row in enumerate(rows):
        for name in filter(looks_like_id, names_in(row.cell(column))[:1]):
            first_row_of.setdefault(name, position)
    return {position: name for name, position in first_row_of.items()}


def _heading_position(
    top: Sequence[Row], sample: Sequence[Row], genes: Sequence[dict[int, str]]
) -> int | None:
    """The last row of headings above the data, since a title may read like one."""
    named = unnamed = None
    for position, row in enumerate(top):
        below = sample[position + 1 : position + 1 + _ROWS_ABOVE_DATA]
        shapes = {shape_of(cell) for later in below for cell in later.cells if looks_like_id(cell)}
        has_record_id = any(shape_of(cell) in shapes for cell in row.cells)
        if any(map(is_id_heading, row.cells)) and not (has_record_id and _has_number(row)):
            named = position
            if not any(genes) and below and any(map(looks_like_id, below[0].cells)):
                break
        elif _stands_above_numbers(row, below) or _is_default_heading(row, below):
            unnamed = position
        elif has_record_id or (len(row.cells) > 1 and _has_number(row) and unnamed is not None):
            break
    return unnamed if named is None else named


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _stands_above_numbers(row: Row, below: Sequence[Row]) -> bool:
    if not below or _has_number(row):
        return False
    headings = Row(row.line, _aligned(row.cells, below))
    numeric = [column for column, cell in enumerate(below[0].cells) if is_number(cell)]
    worded = [column for column in numeric if headings.cell(column).lower() not in {"", *MISSING}]
    return len(row.cells) > 1 and 2 * len(worded) >= len(numeric) > 0


def _is_default_heading(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    return bool(below) and len(filled) == 1 and filled[0] in _DEFAULT_HEADINGS


def _aligned(headings: list[str], body: Sequence[Row]) -> list[str]:
    """R writes no heading above its row names."""
    is_one_short = bool(body) and all(len(row.cells) == len(headings) + 1 for row in body)
    if not is_one_short:
        return headings
    has_row_numbers = all(row.cells[0].isdigit() and not is_number(row.cells[1]) for row in body)
    has_row_names = not is_id_heading(headings[0]) or all(
        row.cells[0] == row.cells[1] for row in body
    )
    return ["", *headings] if has_row_numbers or has_row_names else headings


def _choose_column(
    headings: Sequence[str], genes: Sequence[dict[int, str]], has_known: bool
) -> tuple[int, list[int]]:
    """The column with most genes, unless a heading names one that has nearly as many."""
    most = max(map(len, genes))
    candidates = [column for column in range(len(genes)) if 2 * len(genes[column]) >= most]
    named = [column for column in candidates if is_id_heading(Row(0, [*headings]).cell(column))]
    candidates = named or candidates
    if not has_known:
        chosen = candidates[0]
        shapes = set(map(shape_of, genes[chosen].values()))
        candidates = [
            column for column in candidates if shapes & set(map(shape_of, genes[column].values()))
        ]
    else:
        chosen = max(candidates, key=lambda column: len(genes[column]))
    return chosen, [column for column in candidates if _disagree(genes[chosen], genes[column])]


def _disagree(first: dict[int, str], second: dict[int, str]) -> bool:
    shared_rows = first.keys() & second.keys()
    return 2 * sum(first[row] != second[row] for row in shared_rows) > len(shared_rows)
