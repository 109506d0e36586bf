"""Lists of IDs, and `predict`'s table as a shortlist."""

import logging
import re
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.numbers import whole_numbers
from rhizoflow.io.results import unguarded
from rhizoflow.io.tables import Row, find_heading, looks_like_id, read_rows

log = logging.getLogger(__name__)


def read_ids(path: Path) -> list[str]:
    """A list of IDs: one a line, several a line, or one column of a table."""
    return _listed_ids(path, read_rows(path))


def read_shortlist(path: Path, count: int | None) -> list[str]:
    """The calls of `predict`'s table or its `count` best, or else the IDs of a list."""
    rows = read_rows(path)
    position, _ = find_heading(rows) or (0, 0)
    headings = [cell.lower() for cell in rows[position].cells]
    if not {"id", "call", "rank"} <= set(headings):
        return list(dict.fromkeys(_listed_ids(path, rows)))[:count]

    scored = [row for row in rows[position + 1 :] if row.cell(headings.index("rank"))]
    ranks, calls = (
        whole_numbers(path, name, [(row.line, row.cell(headings.index(name))) for row in scored])
        for name in ("rank", "call")
    )
    ranked = sorted(zip(ranks, scored, calls, strict=True))
    chosen = [row for _, row, call in ranked if count or call][:count]
    if not chosen:
        raise UserError(f"{path}: no protein is called. Take the best ones with --candidates.")
    return list(dict.fromkeys(unguarded(row.cell(headings.index("id"))) for row in chosen))


def _listed_ids(path: Path, rows: list[Row]) -> list[str]:
    if heading := find_heading(rows):
        position, column = heading
        cells = [row.cell(column) for row in rows[position + 1 :]]
    else:
        cells = _unheaded_ids(path, rows)
    ids = [name for cell in cells for name in _ids_in(cell)]
    if not ids:
        raise UserError(f"{path}: found no IDs.")
    return ids


def _unheaded_ids(path: Path, rows: list[Row]) -> list[str]:
    def has_id(cell: str) -> bool:
        return any(map(looks_like_id, _ids_in(cell)))

    first = next((n for n, row in enumerate(rows) if any(map(has_id, row.cells))), 0)
    # A lone word above the first ID may be a gene's symbol. A phrase is a title.
    titles = [row for row in rows[:first] if re.search(r"\s", " ".join(row.cells))]
    for title in titles:
        log.info(f"{path}: took line {title.line} for a title: {' '.join(title.cells)[:60]}")
    column = next((n for n, cell in enumerate(rows[first].cells) if has_id(cell)), 0)
    rows = [row for row in rows[:first] if row not in titles] + rows[first:]
    if len(rows) == 1:
        return rows[0].cells
    kinds = {_kind_of(row.cell(column)) for row in rows}
    for row in rows:
        if any(has_id(cell) and _kind_of(cell) in kinds for cell in row.cells[column + 1 :]):
            raise UserError(
                f"{path}: line {row.line} has several IDs. Put one on each line, "
                "or write `gene` above the column that you mean."
            )
    return [row.cell(column) for row in rows]


def _kind_of(name: str) -> str:
    return re.sub(r"\d", "0", name.upper())


def _ids_in(cell: str) -> list[str]:
    """Every word if all are IDs. Otherwise the first, and the rest describes it."""
    words = [word.strip("\"'“”") for word in re.split(r"[\s,;]+", cell) if word]
    return words if all(map(looks_like_id, words)) else words[:1]
