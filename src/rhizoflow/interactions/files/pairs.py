"""The one place where pairs are read: a user's table, or a database's download."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import GeneFinder, looks_like_id, no_gene
from rhizoflow.genes.layout import refuse_other_formats
from rhizoflow.interactions.files.columns import PairColumns, find_pair_columns
from rhizoflow.interactions.files.databases import database_rows
from rhizoflow.interactions.files.rows import LOW_SCORE, NOT_PROTEINS, Names, PairRow
from rhizoflow.io.tables.numbers import is_number, readings
from rhizoflow.io.tables.results import unguarded
from rhizoflow.io.tables.rows import Row, read_rows
from rhizoflow.io.tables.workbooks import is_workbook

_LABEL_WORDS = dict.fromkeys(["true", "yes", "positive", "pos"], 1)
_LABEL_WORDS |= dict.fromkeys(["false", "no", "negative", "neg"], 0)
_LABEL_NUMBERS: dict[float, int] = {1: 1, 0: 0, -1: 0}
_SIF_OTHER_MOLECULES = ("pd", "pr", "pm", "mp", "rc", "cr")  # DNA, reactions and metabolites


def read_pairs(
    path: Path, min_score: float = 0, labelled: bool = True, find_gene: GeneFinder = no_gene
) -> list[PairRow]:
    """Without `labelled`, a table's other columns may hold anything."""
    of_database = None if is_workbook(path) else database_rows(path, min_score)
    rows = list(of_database or _table_rows(path, min_score, labelled, find_gene))
    if not rows:
        raise UserError(f"{path}: found no pairs.")
    return rows


def _table_rows(
    path: Path, min_score: float, labelled: bool, find_gene: GeneFinder
) -> Iterator[PairRow]:
    def is_pair(row: Row) -> bool:
        texts = [cell for cell in row.cells if not is_number(cell)]
        return sum(bool(looks_like_id(cell) or find_gene(cell)) for cell in texts) >= 2

    rows = read_rows(path, is_pair)
    refuse_other_formats(path, rows)
    if all(len(row.cells) == 1 for row in rows):
        rows = [Row(row.line, row.cells[0].split()) for row in rows]
    columns = find_pair_columns(path, rows, find_gene)
    body = rows[columns.start :]
    if columns.is_sif:
        yield from _sif_rows(body)
        return
    if labelled and columns.label is None and columns.string_score is None:
        _refuse_unnamed_labels(path, body, columns)
    weak_lines = _weak_lines(body, columns, min_score)
    for row in body:
        first, second = (_names(row, end) for end in columns.ends)
        label = _row_label(path, row, columns.label) if labelled else 1
        split = "" if columns.split is None else _split_name(row.cell(columns.split))
        problem = LOW_SCORE if row.line in weak_lines else ""
        yield PairRow(row.line, (first, second), label, split, problem)


def _names(row: Row, columns: Sequence[int]) -> Names:
    """The first word of each cell, as of a FASTA header."""
    cells = (unguarded(row.cell(column)).lstrip(">").strip("'").split() for column in columns)
    return tuple(words[0] for words in cells if words)


def _split_name(cell: str) -> str:
    """Any other name is a test set, which a `Train.` that was typed by hand must not become."""
    return unicodedata.normalize("NFKC", cell).lower().strip(".' ")


def _sif_rows(rows: Sequence[Row]) -> Iterator[PairRow]:
    """A node that stands alone in its line is a pair that lacks an ID."""
    for row in rows:
        problem = NOT_PROTEINS if row.cell(1).lower() in _SIF_OTHER_MOLECULES else ""
        for column in range(2, max(len(row.cells), 3)):
            yield PairRow(row.line, (_names(row, [0]), _names(row, [column])), problem=problem)


def _weak_lines(rows: Sequence[Row], columns: PairColumns, min_score: float) -> set[int]:
    """STRING's site gives scores up to 1, and its downloads up to 1000."""
    if columns.string_score is None or not rows:
        return set()
    scores = {row.line: min(readings(row.cell(columns.string_score)), default=0) for row in rows}
    scale = 1000 if max(scores.values()) <= 1 else 1
    return {line for line, score in scores.items() if round(score * scale) < min_score}


@lru_cache
def _label(cell: str) -> int | None:
    if values := readings(cell):
        return _LABEL_NUMBERS.get(min(values, key=abs))  # 1.000 cannot be a thousand here
    return _LABEL_WORDS.get(cell.lower())


def _row_label(path: Path, row: Row, column: int | None) -> int:
    if column is None:
        return 1
    if (label := _label(row.cell(column))) is None:
        raise UserError(
            f"{path}: line {row.line} has the label {row.cell(column)[:30]!r}, not 1 or 0. "
            "Name the columns protein_a, protein_b and label in the first row."
        )
    return label


def _refuse_unnamed_labels(path: Path, rows: Sequence[Row], columns: PairColumns) -> None:
    """Without a label column every pair is a positive, which must not befall real negatives."""
    width = max((len(row.cells) for row in rows), default=0)
    first_end, second_end = columns.ends
    for column in range(width):
        is_known = column in (*first_end, *second_end, columns.split)
        is_row_number = column == 0 and [row.cell(0) for row in rows] == ["0", "1"]
        labels = set() if is_known or is_row_number else {_label(row.cell(column)) for row in rows}
        if labels == {0, 1}:
            raise UserError(
                f"{path}: column {column + 1} looks like labels. "
                "Head it `label`, or delete it if every pair interacts."
            )
