"""An expression table as genes by tissues."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import ExpressionTable
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.columns import columns_to_leave_out
from rhizoflow.expression.evidence import sample_of
from rhizoflow.expression.headings import names_tissue
from rhizoflow.expression.numbers import NumberTable, read_numbers
from rhizoflow.expression.replicates import group_replicates
from rhizoflow.expression.units import on_linear_scale
from rhizoflow.genes.identifiers import GeneFinder, no_gene
from rhizoflow.genes.spellings import gene_of, genes_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tissue:
    name: str
    headings: list[str]  # of its replicates
    is_target: bool


@dataclass(frozen=True)
class Expression:
    path: Path
    genes: list[str]  # as the finder calls them. One that it does not know keeps its written name
    names: list[str]  # as the table writes them, or the gene's ID if it has several rows
    is_known: np.ndarray  # [gene]
    tissues: list[Tissue]
    values: np.ndarray  # [gene, tissue], on a linear scale. NaN is unmeasured
    left_out: list[tuple[str, str]]  # the heading of a column, and the reason

    @property
    def is_target(self) -> np.ndarray:
        return np.array([tissue.is_target for tissue in self.tissues])

    @property
    def preference(self) -> np.ndarray:
        """By gene. NaN where either side is unmeasured."""
        return preference(self.values[:, self.is_target], self.values[:, ~self.is_target])


def preference(target: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The highest target tissue over the highest other. 1 is added, since low values are noise."""
    highest = [np.fmax.reduce(values, axis=1, initial=np.nan) for values in (target, other)]
    return np.asarray((highest[0] + 1) / (highest[1] + 1))


def finder_of(genes: Iterable[str]) -> GeneFinder:
    """For a species without a proteome, whose genes are known from a list such as orthogroups."""
    written = set(genes)
    last_first = sorted(written, reverse=True)
    gene_by_spelling = dict(zip(genes_of(last_first), last_first, strict=True))
    return lambda name: name if name in written else gene_by_spelling.get(gene_of(name), "")


def read_expression(
    path: Path,
    find_gene: GeneFinder = no_gene,
    targets: Sequence[str] = (),
    settings: ExpressionTable | None = None,
) -> Expression:
    """A gene's transcripts are summed, and a tissue's replicates averaged."""
    settings = settings or ExpressionTable(file=str(path))
    table = read_numbers(path, find_gene)
    reasons = columns_to_leave_out(path, table, settings, targets)
    left_out = [(table.headings[column], reasons[column]) for column in sorted(reasons)]
    left_out += [(heading, "text") for heading in table.text_headings]
    columns = [column for column in range(len(table.headings)) if column not in reasons]
    headings = [table.headings[column] for column in columns]
    if len(columns) < 2:
        raise UserError(
            f"{path}: an expression table needs a column of numbers for each of two or more "
            f"tissues, but this has {some_of(headings) or 'none'}. "
            f"Left out: {_listed(left_out) or 'none'}."
        )
    if faults := [table.faults[column] for column in columns if column in table.faults]:
        raise UserError(f"{path}: {faults[0]}.")

    values = on_linear_scale(path, headings, table.values[:, columns], settings.unit)
    groups = group_replicates(path, headings, sample_of(values), settings.numbered)
    tissues = []
    for name, replicates in groups.items():
        written = [headings[column] for column in replicates]
        is_target = any(names_tissue(text, target) for text in written for target in targets)
        tissues.append(Tissue(name, written, is_target))
    values = np.column_stack([_mean(values[:, replicates]) for replicates in groups.values()])
    genes, names, is_known, sums = _sum_by_gene(table, values, find_gene)
    expression = Expression(path, genes, names, is_known, tissues, sums, left_out)
    _report(expression)
    return expression


def _mean(values: np.ndarray) -> np.ndarray:
    measured = np.isfinite(values).sum(axis=1)
    return np.asarray(np.nansum(values, axis=1) / np.where(measured, measured, np.nan))


def _report(expression: Expression) -> None:
    for role, is_target in (("target", True), ("compared", False)):
        tissues = [tissue for tissue in expression.tissues if tissue.is_target == is_target]
        described = ", ".join(map(_described, tissues)) or "none"
        log.info(f"{expression.path.name}: {role}: {described}")
    log.info(f"{expression.path.name}: left out: {_listed(expression.left_out) or 'none'}")


def _described(tissue: Tissue) -> str:
    if len(tissue.headings) == 1:
        return tissue.headings[0]
    return f"{tissue.name} (the mean of {', '.join(tissue.headings)})"


def _listed(left_out: Sequence[tuple[str, str]]) -> str:
    headings_by_reason = defaultdict(list)
    for heading, reason in left_out:
        headings_by_reason[reason].append(heading or "a column")
    return "; ".join(f"{', '.join(names)} ({why})" for why, names in headings_by_reason.items())


def _sum_by_gene(
    table: NumberTable, values: np.ndarray, find_gene: GeneFinder
) -> tuple[list[str], list[str], np.ndarray, np.ndarray]:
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
    return list(rows_of), names, np.array([gene in known for gene in rows_of]), sums


def _rows_to_sum(gene: str, rows: list[int], table: NumberTable, values: np.ndarray) -> list[int]:
    """Not the copies that joining an annotation makes, nor transcripts beside their gene's sum."""
    totals = [row for row in rows if table.names[row].upper() == gene.upper()]
    distinct = {
        (table.names[row], table.row_labels[row], values[row].tobytes()): row
        for row in totals or rows
    }
    return list(distinct.values())
