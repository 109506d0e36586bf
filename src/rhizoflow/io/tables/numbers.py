"""Numbers as spreadsheets write them, with either decimal mark and with grouped thousands."""

import re
from collections.abc import Sequence
from pathlib import Path

from rhizoflow.errors import UserError

MISSING = ("na", "n/a", "#n/a", "nan", "null", "none", "-", ".")


def _spelling(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}([{grouping}\s']\d{{3}})+|\d*"
    return re.compile(rf"[-+]?(?=[{decimal}]?\d)({whole})([{decimal}]\d*)?([eE][-+]?\d+)?")


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def number(cell: str, decimal_mark: str) -> float | None:
    if not _SPELLINGS[decimal_mark].fullmatch(cell):
        return None
    return float(re.sub(rf"[^\deE+{decimal_mark}-]", "", cell).replace(",", "."))


def is_number(cell: str) -> bool:
    is_plain = cell.replace(".", "", 1).isdecimal()  # nearly all are, and this is much faster
    return is_plain or any(spelling.fullmatch(cell) for spelling in _SPELLINGS.values())


def readings(cell: str) -> set[float]:
    """What a cell could mean: nothing, one number, or two as for 1,200."""
    return {value for mark in _SPELLINGS if (value := number(cell, mark)) is not None}


def find_decimal_mark(path: Path, cells: Sequence[tuple[int, str]]) -> str:
    """That of a table, from its cells and their lines. Without any comma it is the point."""
    with_comma = [(line, cell) for line, cell in cells if "," in cell and readings(cell)]
    if any(number(cell, ".") is None for _, cell in with_comma):
        return ","
    if with_comma and not any("." in cell for _, cell in cells):
        line, cell = with_comma[0]
        raise UserError(f"{path}: is the comma of {cell} in line {line} decimal? Use points.")
    return "."


def whole_numbers(path: Path, heading: str, cells: Sequence[tuple[int, str]]) -> list[float]:
    """A column that holds no fractions, so that 1.200 can only be grouped."""
    complete_readings = []
    for mark in _SPELLINGS:
        values = [value for _, cell in cells if (value := number(cell, mark)) is not None]
        if len(values) == len(cells):
            complete_readings.append(values)
    if complete_readings:
        return max(complete_readings, key=sum)
    line, cell = min(cells, key=lambda line_and_cell: is_number(line_and_cell[1]))
    raise UserError(f"{path}: line {line} has the {heading} {cell[:30]!r}.")
