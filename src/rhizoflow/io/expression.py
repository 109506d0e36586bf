"""Expression tables."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.numbers import find_decimal_mark, number, readings
from rhizoflow.io.tables import Row, find_heading, read_rows

_UNMEASURED = {"na", "n/a", "#n/a", "nan", "null", "-"}
_COORDINATE = re.compile(r"(gene[ _.]?)?(chr|chromosome|start|end|stop|length|strand|id)", re.I)


def read_expression(path: Path) -> pd.DataFrame:
    """Genes by tissues. An empty cell is 0, as in Expression Atlas; NA is unmeasured."""
    rows = read_rows(path)
    widest = max(len(row.cells) for row in rows)
    full = (n for n, row in enumerate(rows) if len(row.cells) >= max(widest - 1, 2))
    position, id_column = find_heading(rows) or (next(full, 0), 0)
    names, body = rows[position].cells, rows[position + 1 :]
    body = [row for row in body if row.cell(id_column) or any(map(readings, row.cells))]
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
    return 2 * sum(bool(readings(cell)) for cell in cells) > len(cells)


def _numbers(path: Path, rows: Sequence[Row], columns: Sequence[int]) -> np.ndarray:
    cells = [(row.line, row.cell(column)) for row in rows for column in columns]
    mark, values = find_decimal_mark(path, cells), []
    for line, cell in cells:
        value = np.nan if cell.lower() in _UNMEASURED else number(cell or "0", mark)
        if value is None:
            cause = f"where the decimal mark is {mark!r}" if readings(cell) else "or NA"
            raise UserError(f"{path}: {cell[:30]!r} in line {line} is not a number {cause}.")
        if value < 0:
            raise UserError(f"{path}: line {line} has {cell}. Give TPM or FPKM, not logarithms.")
        values.append(value)
    return np.reshape(values, (len(rows), len(columns)))
