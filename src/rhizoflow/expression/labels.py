"""Labels from a species' expression tables."""

from collections.abc import Callable, Sequence

import numpy as np

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.headings import names_tissue
from rhizoflow.expression.table import Expression, read_expression
from rhizoflow.genes.identifiers import GeneFinder
from rhizoflow.io.downloads.addresses import Downloads

Labels = dict[str, int | None]  # by gene: 1, 0, or None between the classes

_SLACK = 1 + 1e-9  # a sum or a mean that equals a threshold reaches it, however it was rounded


def read_tables(
    settings: SpeciesConfig,
    downloads: Downloads,
    find_gene: GeneFinder,
    why_unknown: Callable[[list[str]], str] | None = None,
) -> list[Expression]:
    """Each has a target tissue and another one, and is mostly of known genes.

    `why_unknown` explains names that a proteome lacks.
    """
    tables = [
        read_expression(downloads.fetch(source.file), find_gene, settings.tissues, source)
        for source in settings.expression
    ]
    headings = [name for table in tables for tissue in table.tissues for name in tissue.headings]
    for table in tables:
        _check_genes(table, why_unknown)
        absent = [
            target
            for target in settings.tissues
            if not any(names_tissue(heading, target) for heading in headings)
        ]
        if absent or not table.is_target.any():
            raise UserError(
                f"{table.path}: no column is {(absent or settings.tissues)[0]}. It has "
                f"{some_of((tissue.name for tissue in table.tissues), 30)}. "
                "Name the target in `tissues`."
            )
        if table.is_target.all():
            raise UserError(
                f"{table.path}: every column is a target tissue, so there is none to compare."
            )
    return tables


def _check_genes(table: Expression, why_unknown: Callable[[list[str]], str] | None) -> None:
    unknown = [name for name, known in zip(table.names, table.is_known, strict=True) if not known]
    if len(unknown) > len(table.genes) / 2:
        where = "the proteome" if why_unknown else "the species' list of genes"
        advice = why_unknown(unknown) if why_unknown else "Do both use the same IDs?"
        raise UserError(
            f"{table.path}: {len(unknown):,} of {len(table.genes):,} genes are not in {where} "
            f"({some_of(unknown, 3)}). {advice}"
        )


def table_labels(table: Expression, min_expression: float, fold_change: float) -> Labels:
    """Of the genes that were measured both in a target tissue and in another.

    A positive reaches `min_expression` in a target tissue, and `fold_change` times every other
    tissue. A negative reaches it in another tissue and is no higher in any target tissue.
    """
    target = np.fmax.reduce(table.values[:, table.is_target], axis=1)
    other = np.fmax.reduce(table.values[:, ~table.is_target], axis=1)
    is_positive = target * _SLACK >= np.maximum(min_expression, fold_change * other)
    is_negative = other * _SLACK >= np.maximum(min_expression, target)
    return {
        table.genes[row]: 1 if is_positive[row] else 0 if is_negative[row] else None
        for row in np.flatnonzero(~np.isnan(target + other)).tolist()
    }


def agreed_labels(
    tables: Sequence[Expression], min_expression: float = 5, fold_change: float = 4
) -> Labels:
    """For every gene of any table, the label that all the tables which measured it agree on."""
    votes: dict[str, set[int | None]] = {gene: set() for table in tables for gene in table.genes}
    for table in tables:
        for gene, label in table_labels(table, min_expression, fold_change).items():
            votes[gene].add(label)
    return {gene: labels.pop() if len(labels) == 1 else None for gene, labels in votes.items()}
