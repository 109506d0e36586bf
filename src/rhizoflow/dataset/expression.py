"""Labels from an expression table."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.config import as_list
from rhizoflow.dataset.proteins import BETWEEN, KEPT, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.fasta import Record
from rhizoflow.io.tables import Row, find_heading, read_rows
from rhizoflow.progress import say

_UNMEASURED = {"na", "n/a", "#n/a", "nan", "null", "-"}
_COORDINATE = re.compile(r"(gene[ _.]?)?(chr|chromosome|start|end|stop|length|strand|id)", re.I)
_NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def read_expression(path: Path) -> pd.DataFrame:
    """Genes by tissues. An empty cell is 0, as in Expression Atlas; NA is unmeasured."""
    rows = read_rows(path)
    widest = max(len(row.cells) for row in rows)
    full = (n for n, row in enumerate(rows) if len(row.cells) >= max(widest - 1, 2))
    position, id_column = find_heading(rows) or (next(full, 0), 0)
    names, body = rows[position].cells, rows[position + 1 :]
    body = [row for row in body if row.cell(id_column) or any(map(_NUMBER.fullmatch, row.cells))]
    if nameless := [row for row in body if not row.cell(id_column)]:
        raise UserError(f"{path}: line {nameless[0].line} has numbers but no gene.")
    if len(names) == widest - 1 and all(len(row.cells) == widest for row in body):
        names = ["", *names]  # R writes no heading above its row names
    if long := [row for row in body if len(row.cells) > len(names)]:
        raise UserError(f"{path}: line {long[0].line} has more cells than there are headings.")
    tissues = [
        column
        for column, name in enumerate(names)
        if column != id_column
        and name
        and not _COORDINATE.fullmatch(name)
        and _is_numeric(body, column)
    ]
    if not body or len(tissues) < 2:
        raise UserError(f"{path}: expected a column of genes and at least two columns of numbers.")
    return pd.DataFrame(
        _numbers(path, body, tissues),
        index=[row.cell(id_column) for row in body],
        columns=[names[column] for column in tissues],
    )


def _is_numeric(rows: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows if row.cell(column).lower() not in {"", *_UNMEASURED}]
    return 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells)


def _numbers(path: Path, rows: Sequence[Row], columns: Sequence[int]) -> np.ndarray:
    cells = [(row.line, row.cell(column)) for row in rows for column in columns]
    with_comma = [(line, cell) for line, cell in cells if "," in cell]
    decimal_comma = any(not _THOUSANDS.fullmatch(cell) for _, cell in with_comma)
    has_point = any("." in cell for _, cell in cells)
    if with_comma and not decimal_comma and not has_point:
        line, cell = with_comma[0]
        raise UserError(f"{path}: is the comma of {cell} in line {line} decimal? Use points.")
    values = []
    for line, cell in cells:
        text = cell.replace(",", "." if decimal_comma else "")
        try:
            value = np.nan if cell.lower() in _UNMEASURED else float(text or 0)
        except ValueError:
            raise UserError(f"{path}: {cell[:30]!r} in line {line} is not a number.") from None
        if value < 0:
            raise UserError(f"{path}: line {line} has {cell}. Give TPM or FPKM, not logarithms.")
        values.append(value)
    return np.reshape(values, (len(rows), len(columns)))


def _words(name: str) -> str:
    words = re.findall(r"[^\W_\d]+|\d+", name.lower())
    return "".join(f" {word.removesuffix('s')} " for word in words)


def label_by_expression(species: Species) -> list[Protein]:
    """A row for each gene of the table.

    A positive reaches `min_expression` in a target tissue, and `fold_change` times every other
    tissue. A negative reaches it in another tissue and is no higher in any target tissue.
    """
    settings = species.settings
    path = species.downloads.fetch(settings["expression"])
    table = read_expression(path)
    is_target = np.zeros(table.shape[1], dtype=bool)
    for tissue in as_list(settings["tissues"]):
        matches = np.array([_words(tissue) in _words(name) for name in table.columns])
        if not matches.any():
            raise UserError(f"{path}: no column is {tissue}. It has {some_of(table.columns, 30)}.")
        is_target |= matches
    if is_target.all():
        raise UserError(f"{path}: every column is a target tissue, so there is none to compare.")
    say(f"{path.name}: the target tissues are {', '.join(table.columns[is_target])}")
    target, other = (table.loc[:, own].max(axis=1).to_numpy() for own in (is_target, ~is_target))
    floor = settings["min_expression"]
    positive = (target >= floor) & (target >= settings["fold_change"] * other)
    negative = (other >= floor) & (target <= other)

    proteins, unmapped = [], []
    for name, is_positive, is_negative in zip(table.index, positive, negative, strict=True):
        label = 1 if is_positive else 0 if is_negative else None
        status = BETWEEN if label is None else KEPT
        protein = Protein(name, label, status=status, species=species.name, source=path.name)
        if isinstance(found := species.proteome.find(name), Record):
            protein.take(found)
        else:
            protein.drop(found)
            unmapped.append(name)
        proteins.append(protein)
    if len(unmapped) > len(proteins) / 2:
        raise UserError(
            f"{path}: {len(unmapped):,} of {len(proteins):,} genes are not in the proteome "
            f"({some_of(unmapped, 3)}). Are both of the same annotation version?"
        )
    return proteins
