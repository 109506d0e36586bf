"""An expression table's headings, which may take two rows: the tissue, and below it the sample."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import GeneFinder
from rhizoflow.genes.layout import find_layout, refuse_other_formats
from rhizoflow.io.tables.numbers import MISSING, is_number
from rhizoflow.io.tables.rows import Row, cell_at


def find_headings(
    path: Path, rows: Sequence[Row], find_gene: GeneFinder
) -> tuple[list[str], int, Sequence[Row]]:
    """A heading for each column, the column of genes, and the rows of data."""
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
    return headings, id_column, body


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
