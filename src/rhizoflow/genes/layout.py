"""Where a table's headings are, and which of its columns hold genes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError
from rhizoflow.genes.headings import ROWS_ABOVE_DATA, aligned, is_id_heading
from rhizoflow.genes.identifiers import (
    GeneFinder,
    gene_in,
    looks_like_id,
    names_in,
    no_gene,
    shape_of,
)
from rhizoflow.io.tables.numbers import MISSING, is_number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, cell_at

_ATTRIBUTE = re.compile(r"\b(ID|Parent)=|\bgene_id ")
_DEFAULT_HEADINGS = ("x", "V1", "0")  # R's and pandas' names for a column without one


class GeneColumn(NamedTuple):
    column: int
    gene_by_line: dict[int, str]

    @property
    def size(self) -> int:
        return len(self.gene_by_line)

    @property
    def shapes(self) -> set[str]:
        return set(map(shape_of, self.gene_by_line.values()))

    def differs_from(self, other: "GeneColumn") -> bool:
        """A gene's ID and its symbol do not differ. Two partners or two neighbours do."""
        lines = self.gene_by_line.keys() & other.gene_by_line.keys()
        differing = sum(self.gene_by_line[line] != other.gene_by_line[line] for line in lines)
        return 2 * differing > len(lines)


def sample_of(rows: Sequence[Row]) -> list[Row]:
    """The first rows, and others from all over: a sorted table may start with unknown genes."""
    later = rows[SAMPLE_ROWS:]
    return [*rows[:SAMPLE_ROWS], *later[:: len(later) // SAMPLE_ROWS + 1]]


def known_gene_columns(rows: Sequence[Row], find_gene: GeneFinder) -> list[GeneColumn]:
    """Every column in which a gene is known."""
    find_gene = cache(find_gene)
    columns = _empty_columns(rows)
    if len(rows) > 1 and _is_heading(rows[0]):  # `SE` and `root` are genes' symbols too
        rows = rows[1:]
    # Some annotations number their genes, but a rank or a count may hit such an ID by chance.
    for takes_numbers in (False, True):
        for row in rows:
            for column, cell in zip(columns, row.cells, strict=False):
                is_tried = cell.isdigit() if takes_numbers else not is_number(cell)
                if is_tried and (gene := gene_in(cell, find_gene)):
                    column.gene_by_line[row.line] = gene
        if any(column.size > 1 for column in columns):  # one may be a heading
            break
    return [column for column in columns if column.gene_by_line]


def _is_heading(row: Row) -> bool:
    """`gene, SE` is one, and `gene, AT1G01010` is a record."""
    return is_id_heading(row.cells[0]) and not any(re.search(r"\d{3}", cell) for cell in row.cells)


def id_like_columns(rows: Sequence[Row]) -> list[GeneColumn]:
    """For when no gene is known: every column with something that may be an ID."""
    columns = _empty_columns(rows)
    for row in rows:
        for column, cell in zip(columns, row.cells, strict=False):
            for name in filter(looks_like_id, names_in(cell)[:1]):
                column.gene_by_line[row.line] = name
    return [column for column in columns if column.gene_by_line]


def fullest(columns: Sequence[GeneColumn]) -> list[GeneColumn]:
    """Those with at least half as many rows of genes as the fullest has."""
    most = max((column.size for column in columns), default=0)
    return [column for column in columns if 2 * column.size >= most]


def _empty_columns(rows: Sequence[Row]) -> list[GeneColumn]:
    width = max((len(row.cells) for row in rows), default=0)
    return [GeneColumn(column, {}) for column in range(width)]


@dataclass(frozen=True)
class Layout:
    headings: list[str]  # one for each column, or none
    id_column: int
    start: int  # the position of the first row below the headings, or 0
    rivals: list[int]  # other columns that hold as many genes, but different ones


def find_layout(rows: Sequence[Row], find_gene: GeneFinder = no_gene) -> Layout:
    """The column with most known genes, unless a heading names one that has half as many."""
    sample = sample_of(rows)
    known = fullest(known_gene_columns(sample, find_gene))
    position = _heading_position(sample, known)
    start = 0 if position is None else position + 1
    headings = [] if position is None else aligned(sample[position].cells, sample[start:])
    named = [column for column, heading in enumerate(headings) if is_id_heading(heading)]
    if named and all(_is_stray(found, named, len(sample) - start) for found in known):
        known = []  # the named column's IDs may be found elsewhere, as accessions are

    if known:
        candidates = [found for found in known if found.column in named] or known
        chosen = max(candidates, key=lambda found: found.size)
    else:
        id_like = fullest(id_like_columns(sample[start:]))
        candidates = [found for found in id_like if found.column in named or not named]
        if not candidates:
            return Layout(headings, named[0] if named else _first_column(headings), start, [])
        chosen = _first_varied(candidates)
        candidates = [found for found in candidates if found.shapes & chosen.shapes]
    rivals = [found.column for found in candidates if found.differs_from(chosen)]
    return Layout(headings, chosen.column, start, rivals)


def _first_column(headings: Sequence[str]) -> int:
    """R and pandas save a single column behind their row numbers, which have no heading."""
    is_behind_row_numbers = len(headings) == 2 and not headings[0]
    return 1 if is_behind_row_numbers else 0


def refuse_other_formats(path: Path, rows: Sequence[Row]) -> None:
    """Files that are easily given in place of a table, and would be read as one."""
    is_header = [row.cells[0].startswith(">") for row in rows[:100]]
    if is_header[0] and not all(is_header):
        raise UserError(f"{path}: this is FASTA, where a list or a table is needed.")
    first = rows[0]
    if first.cell(3).isdigit() and first.cell(4).isdigit() and _ATTRIBUTE.search(first.cell(8)):
        raise UserError(f"{path}: this is GFF or GTF, which --gff takes, not a list or a table.")


def refuse_rivals(path: Path, layout: Layout) -> None:
    if layout.rivals:
        first, second = sorted([layout.id_column + 1, layout.rivals[0] + 1])
        raise UserError(
            f"{path}: columns {first} and {second} both hold IDs, but different ones. Put one on "
            "each line, or write `gene` above the column that you mean, and only above that."
        )


def _is_stray(found: GeneColumn, named: Sequence[int], row_count: int) -> bool:
    """Another column, in which under a fifth of the rows mention a known gene."""
    return found.column not in named and 5 * found.size < row_count


def _first_varied(candidates: Sequence[GeneColumn]) -> GeneColumn:
    """A scaffold's name looks like an ID too, but it repeats."""
    varieties = [len(set(found.gene_by_line.values())) for found in candidates]
    pairs = zip(candidates, varieties, strict=True)
    return next(found for found, variety in pairs if 2 * variety >= max(varieties))


def _heading_position(rows: Sequence[Row], known: Sequence[GeneColumn]) -> int | None:
    """The last row of headings above the data, since a title may read like one."""
    known_lines = {line for found in known for line in found.gene_by_line}
    named = unnamed = None
    for position, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        below = rows[position + 1 : position + 1 + ROWS_ABOVE_DATA]
        if row.line in known_lines or _is_like_records(row, below):
            break
        if any(map(is_id_heading, row.cells)):
            named = position
        elif _stands_above_numbers(row, below) or _is_default_heading(row, below):
            unnamed = position
        elif (named, unnamed) != (None, None) and len(row.cells) > 1 and _has_number(row):
            break
    return unnamed if named is None else named


def _is_like_records(row: Row, below: Sequence[Row]) -> bool:
    """It has an ID of the shape of one below it. It is a record even if it says `gene`."""
    if is_id_heading(row.cells[0]):
        return False
    return any(
        shape_of(cell) == shape_of(later.cell(column))
        for column, cell in enumerate(row.cells)
        if looks_like_id(cell)
        for later in below
    )


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _stands_above_numbers(row: Row, below: Sequence[Row]) -> bool:
    if not below or len(row.cells) < 2 or _has_number(row):
        return False
    headings = aligned(row.cells, below)
    above = [cell_at(headings, at) for at, cell in enumerate(below[0].cells) if is_number(cell)]
    worded = [heading for heading in above if heading and heading.lower() not in MISSING]
    return 2 * len(worded) >= len(above) > 0


def _is_default_heading(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    return bool(below) and len(filled) == 1 and filled[0] in _DEFAULT_HEADINGS
