"""Which columns of a table hold genes."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rhizoflow.genes.identifiers import (
    GeneFinder,
    gene_in,
    looks_like_id,
    names_in,
    shape_of)
from rhizoflow.genes.headings import is_id_heading
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row


class GeneColumn(NamedTuple):
    column: int
    gene_by_line: dict[int, str]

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
        if any(len(column.gene_by_line) > 1 for column in columns):  # one may be a heading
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
    most = max((len(column.gene_by_line) for column in columns), default=0)
    return [column for column in columns if 2 * len(column.gene_by_line) >= most]


def _empty_columns(rows: Sequence[Row]) -> list[GeneColumn]:
    width = max((len(row.cells) for row in rows), default=0)
    return [GeneColumn(column, {}) for column in range(width)]
