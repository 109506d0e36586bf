"""Candidates to find partners for: `predict`'s table, as a spreadsheet may have saved it."""

import re
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.tables import Row, find_heading, read_ids, read_rows


def read_shortlist(path: Path, count: int | None) -> list[str]:
    """The calls of `predict`'s table or its `count` best, or else the IDs of a list."""
    rows = read_rows(path)
    position, _ = find_heading(rows) or (0, 0)
    headings = [cell.lower() for cell in rows[position].cells]
    if not {"id", "call", "rank"} <= set(headings):
        return list(dict.fromkeys(read_ids(path)))[:count]

    def whole_number(row: Row, heading: str) -> int:
        cell = row.cell(headings.index(heading))
        # A spreadsheet may group the thousands, or add decimal zeros.
        if not (match := re.fullmatch(r"(\d+(?:[,.\s']\d{3})*)(?:[,.]00?)?", cell)):
            raise UserError(f"{path}: line {row.line} has the {heading} {cell[:30]!r}.")
        return int(re.sub(r"\D", "", match[1]))

    scored = [row for row in rows[position + 1 :] if row.cell(headings.index("rank"))]
    scored.sort(key=lambda row: whole_number(row, "rank"))
    chosen = scored[:count] if count else [row for row in scored if whole_number(row, "call")]
    if not chosen:
        raise UserError(f"{path}: no protein is called. Take the best ones with --candidates.")
    return list(dict.fromkeys(row.cell(headings.index("id")).removeprefix("'") for row in chosen))
