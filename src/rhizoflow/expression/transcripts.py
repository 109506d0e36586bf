"""One row for each gene."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from rhizoflow.expression.numbers import NumberTable
from rhizoflow.genes.identifiers import GeneFinder


class GeneSums(NamedTuple):
    genes: list[str]
    names: list[str]
    is_known: np.ndarray
    values: np.ndarray


def sum_by_gene(table: NumberTable, values: np.ndarray, find_gene: GeneFinder) -> GeneSums:
    """`values` has a row for each row of `table`."""
    rows_of, known = defaultdict(list), set()
    for row, name in enumerate(table.names):
        if gene := find_gene(name):
            known.add(gene)
        rows_of[gene or name].append(row)
    names = [table.names[rows[0]] for rows in rows_of.values()]
    sums = values[[rows[0] for rows in rows_of.values()]]
    for position, (gene, rows) in enumerate(rows_of.items()):
        if len(rows) > 1:
            parts = values[_rows_to_sum(gene, rows, table, values)]
            sums[position] = np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, axis=0))
            if len({table.names[row] for row in rows}) > 1:
                names[position] = gene
    return GeneSums(list(rows_of), names, np.array([gene in known for gene in rows_of]), sums)


def _rows_to_sum(gene: str, rows: list[int], table: NumberTable, values: np.ndarray) -> list[int]:
    """Not the copies that joining an annotation makes, nor transcripts beside their gene's sum."""
    totals = [row for row in rows if table.names[row].upper() == gene.upper()]
    distinct = {
        (table.names[row], table.row_labels[row], values[row].tobytes()): row
        for row in totals or rows
    }
    return list(distinct.values())
