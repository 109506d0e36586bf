"""Which columns of numbers are tissues."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from rhizoflow.config.expression import ExpressionTable
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression import evidence
from rhizoflow.expression.headings import ORGANS, names_tissue, ruled_out_by_heading, words_of
from rhizoflow.expression.numbers import NumberTable


def columns_to_leave_out(
    path: Path, table: NumberTable, settings: ExpressionTable, targets: Sequence[str]
) -> dict[int, str]:
    """The reason for each, by its position. The config has the last word."""
    headings, sample = table.headings, evidence.sample_of(table.values)
    kept = _named(path, headings, settings.keep, "keep")
    ignored = _named(path, headings, settings.ignore, "ignore")
    reasons = dict.fromkeys(ignored, "`ignore` names it")
    is_empty = ~np.any(np.isfinite(table.values), axis=0)
    is_empty[list(table.faults)] = False
    is_anatomy = [
        not ORGANS.isdisjoint(words_of(heading))
        or any(names_tissue(heading, tissue) for tissue in targets)
        for heading in headings
    ]

    def remaining() -> list[int]:
        return [column for column in range(len(headings)) if column not in reasons]

    def rule_out(find: Callable[[list[int]], dict[int, str]], spares_anatomy: bool) -> None:
        columns = remaining()
        for position, reason in find(columns).items() if len(columns) > 1 else ():
            column = columns[position]
            if column not in kept and not (spares_anatomy and is_anatomy[column]):
                reasons[column] = reason

    def named(columns: list[int]) -> list[str]:
        return [headings[column] for column in columns]

    reasons |= dict.fromkeys(np.flatnonzero(is_empty).tolist(), "no values")
    reasons |= _unnamed(path, table)
    rule_out(lambda columns: ruled_out_by_heading(named(columns)), spares_anatomy=False)
    rule_out(lambda columns: evidence.bounds(named(columns), sample[:, columns]), False)
    rule_out(lambda columns: evidence.properties_of_genes(sample[:, columns]), True)
    rule_out(lambda columns: evidence.summaries(sample[:, columns]), True)

    columns = remaining()
    strangers = [columns[position] for position in evidence.strangers(sample[:, columns])]
    if doubtful := [column for column in strangers if not (column in kept or is_anatomy[column])]:
        raise UserError(
            f"{path}: the numbers of {some_of(named(doubtful))} do not follow those of the other "
            "columns. If that is no tissue, delete it. Or in config.yaml, name it in the table's "
            "`keep` or `ignore`, as in "
            f"`expression: {{file: {path.name}, ignore: [{headings[doubtful[0]]}]}}`."
        )
    return reasons


def _named(path: Path, headings: Sequence[str], names: Sequence[str], key: str) -> set[int]:
    lowered = [heading.lower() for heading in headings]
    if absent := [name for name in names if name.lower() not in lowered]:
        raise UserError(
            f"{path}: `{key}` names {some_of(absent)}, but its columns of numbers are "
            f"{some_of(headings, 30)}."
        )
    wanted = {name.lower() for name in names}
    return {column for column, heading in enumerate(lowered) if heading in wanted}


def _unnamed(path: Path, table: NumberTable) -> dict[int, str]:
    """Row numbers and spacers. Other numbers without a heading may belong to a merged cell."""
    unnamed = [column for column, heading in enumerate(table.headings) if not heading]
    for column in unnamed:
        if column and np.nan_to_num(table.values[:, column]).any():
            raise UserError(
                f"{path}: the column after {table.headings[column - 1]} has numbers but no "
                "heading. Repeat a merged heading above each of its columns."
            )
    return dict.fromkeys(unnamed, "no heading")
