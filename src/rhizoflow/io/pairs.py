"""The one place where pairs are read: a user's table, or a database's download."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.identifiers import looks_like_id
from rhizoflow.io.numbers import readings
from rhizoflow.io.pair_databases import PairRow, database_rows
from rhizoflow.io.tables import Row, read_rows
from rhizoflow.io.workbooks import is_workbook

log = logging.getLogger(__name__)

_END = r"(protein|gene|interactor|partner|node|id|accession|uniprot|locus|seq|p)?( ?id)? ?"
_HEADINGS = {
    "first": rf"{_END}[a1]( id)?|bait|source|from",
    "second": rf"{_END}[b2]( id)?|prey|target|to",
    "label": r"labels?|class|interacts?|interacting|y",
    "split": r"split|set|partition",
}
_LABEL_WORDS = dict.fromkeys(["true", "yes", "positive", "pos"], 1)
_LABEL_WORDS |= dict.fromkeys(["false", "no", "negative", "neg"], 0)
_LABEL_NUMBERS: dict[float, int] = {1: 1, 0: 0, -1: 0}


def read_pairs(path: Path, min_score: float = 0, labelled: bool = True) -> list[PairRow]:
    """Without `labelled`, a table's other columns may hold anything."""
    of_database = None if is_workbook(path) else database_rows(path, min_score)
    rows = list(of_database or _table_rows(path, labelled))
    if not rows:
        raise UserError(f"{path}: found no pairs.")
    return rows


@lru_cache
def _label(cell: str) -> int | None:
    if values := readings(cell):
        return _LABEL_NUMBERS.get(min(values, key=abs))  # 1.000 cannot be a thousand here
    return _LABEL_WORDS.get(cell.lower())


def _table_rows(path: Path, labelled: bool) -> Iterator[PairRow]:
    rows = read_rows(path)
    if all(len(row.cells) == 1 for row in rows):
        rows = [Row(row.line, row.cells[0].split()) for row in rows]
    columns, rows = _find_columns(path, rows)
    if labelled and "label" not in columns:
        _refuse_unnamed_labels(path, rows, set(columns.values()))
    for row in rows:
        cells = {role: row.cell(column) for role, column in columns.items()}
        names = tuple(tuple(cells[end].lstrip(">").split()[:1]) for end in ("first", "second"))
        label = _label(cells.get("label", "1")) if labelled else 1
        if label is None:
            raise UserError(
                f"{path}: line {row.line} has the label {cells['label'][:30]!r}, not 1 or 0. "
                "Name the columns protein_a, protein_b and label in the first row."
            )
        yield PairRow(row.line, names, label, cells.get("split", "").lower())


def _find_columns(path: Path, rows: list[Row]) -> tuple[dict[str, int], list[Row]]:
    """The column of each role, and the rows of data."""
    for position, row in enumerate(rows[:20]):
        cells = [re.sub(r"[\W_]+", " ", cell.lower()).strip() for cell in row.cells]
        columns = {
            role: column
            for role, pattern in _HEADINGS.items()
            for column in reversed(range(len(cells)))
            if re.fullmatch(pattern, cells[column])
        }
        # P1 and P2, or A and B, can be headings, but can also be proteins of later rows.
        later = {cell for other in rows[position + 1 : position + 1000] for cell in other.cells}
        if {"first", "second"} <= columns.keys():
            ends = {row.cells[columns[end]] for end in ("first", "second")}
            if "label" in columns or max(map(len, ends)) > 2 or not ends & later:
                return columns, rows[position + 1 :]
        if any(looks_like_id(cell) for cell in row.cells[:2]):
            break
    first = next((n for n, row in enumerate(rows) if len(row.cells) > 1), None)
    if first is None:
        raise UserError(f"{path}: a pair table needs two columns, protein_a and protein_b.")
    for title in rows[:first]:
        log.info(f"{path}: took line {title.line} for a title: {title.cells[0][:60]}")
    width = max(len(row.cells) for row in rows)
    return dict(zip(_HEADINGS, range(width), strict=False)), rows[first:]


def _refuse_unnamed_labels(path: Path, rows: list[Row], known: set[int]) -> None:
    """Without a label column every pair is a positive, which must not befall real negatives."""
    for column in set(range(max((len(row.cells) for row in rows), default=0))) - known:
        if {_label(row.cell(column)) for row in rows} == {0, 1}:
            raise UserError(
                f"{path}: column {column + 1} looks like labels. "
                "Head it `label`, or delete it if every pair interacts."
            )
