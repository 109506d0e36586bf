"""Labels from a species' expression tables."""

import logging
from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.config.expression import ExpressionTable, Unit
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.headings import names_tissue
from rhizoflow.expression.samples import write_samples
from rhizoflow.expression.table import Expression, read_expression
from rhizoflow.genes.identifiers import GeneFinder, no_gene
from rhizoflow.io.downloads.addresses import Downloads

log = logging.getLogger(__name__)

Labels = dict[str, int | None]  # by gene: 1, 0, or None between the classes

_SLACK = 1 + 1e-9  # a sum or a mean that equals a threshold reaches it, however it was rounded


def read_tables(
    settings: SpeciesConfig,
    downloads: Downloads,
    find_gene: GeneFinder,
    why_unknown: Callable[[list[str]], str] | None = None,
    any_word: bool = False,
) -> list[Expression]:
    """Each is read beyond doubt, has a target tissue and another one, and is mostly of known genes.

    `why_unknown` explains names that a proteome lacks. Each word of `tissues` must name a column,
    unless `any_word` says that they are also meant for other species' tables.
    """
    tables = []
    for source in settings.expression:
        table = _read_for_labels(source, downloads, find_gene, settings.tissues)
        _check_genes(table, why_unknown)
        for subject, text in table.reading.lines:
            log.info(f"{table.path.name}: {subject}: {text}")
        tables.append(table)
    if not any_word:
        require_every_word(settings, [tissue.name for table in tables for tissue in table.tissues])
    return tables


def check_tissues(settings: SpeciesConfig, downloads: Downloads, any_word: bool = False) -> None:
    """Stop as `read_tables` would, as far as that can be told without the species' genes."""
    tables = [
        _read_for_labels(each, downloads, no_gene, settings.tissues) for each in settings.expression
    ]
    if not any_word:
        require_every_word(settings, [tissue.name for table in tables for tissue in table.tissues])


def require_every_word(settings: SpeciesConfig, names: Sequence[str]) -> None:
    """A misspelt word would make its tissue one to compare with."""
    for target in settings.tissues if settings.expression else ():
        if not any(names_tissue(name, target) for name in names):
            raise UserError(
                f"{some_of(source.file for source in settings.expression)}: no column is "
                f"{target}, which `tissues` names. There are {some_of(dict.fromkeys(names), 30)}."
            )


def _read_for_labels(
    source: ExpressionTable, downloads: Downloads, find_gene: GeneFinder, targets: Sequence[str]
) -> Expression:
    path = downloads.fetch(source.file)
    sheet = downloads.fetch(source.samples) if source.samples else None
    table = read_expression(path, find_gene, targets, source, sheet)
    names = list(dict.fromkeys(sample.tissue for sample in table.samples if sample.tissue))
    if len(names) < 2:
        others = [sample.heading for sample in table.samples if not sample.tissue]
        raise UserError(
            f"{path}: an expression table needs a column of numbers for each of two or more "
            f"tissues, but this has {some_of(names) or 'none'}."
            + (f" Not taken for tissues: {some_of(others, 10)}." if others else "")
        )
    problems = [table.doubt] if table.doubt else []
    if not table.is_target.any():
        wanted = f"{' or '.join(targets)}, which `tissues` names"
        problems.insert(0, f"no column is {wanted}, among {some_of(names, 30)}")
    if problems:
        draft = write_samples(path, table.samples)
        units = f" A unit can be {some_of(get_args(Unit), 9)}."
        raise UserError(
            f"{path}: {'; '.join(problems)}. The best reading is now in the sample sheet {draft}. "
            "Correct what is wrong there, and name it in config.yaml: "
            f"`expression: {{file: {source.file}, samples: {draft}}}`."
            + (units if any(sample.unit for sample in table.samples) else "")
        )
    if table.is_target.all():
        raise UserError(f"{path}: every column is a target tissue, so there is none to compare.")
    return table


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
    """Of the genes whose label no unmeasured tissue could change.

    A positive reaches `min_expression` in a target tissue, and `fold_change` times every other
    tissue. A negative reaches it in another tissue and is no higher in any target tissue.
    """
    targets, others = table.target_values, table.other_values
    target, other = np.fmax.reduce(targets, axis=1), np.fmax.reduce(others, axis=1)
    has_targets, has_others = ~np.isnan(targets).any(axis=1), ~np.isnan(others).any(axis=1)
    seems_positive = target * _SLACK >= np.maximum(min_expression, fold_change * other)
    is_negative = other * _SLACK >= np.maximum(min_expression, target)
    # An unmeasured target could be the highest, and an unmeasured other tissue could rival it.
    is_settled = np.where(seems_positive, has_others, has_targets & ~np.isnan(other))
    return {
        table.genes[row]: 1 if seems_positive[row] else 0 if is_negative[row] else None
        for row in np.flatnonzero(is_settled).tolist()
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
