"""Whether a table is still as Rhizoflow wrote it, so that replacing it loses nobody's work."""

import csv
import re
import zipfile
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from rhizoflow.errors import some_of
from rhizoflow.io.files.archives import Content, unpacked
from rhizoflow.io.files.text import open_text
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.workbooks import is_workbook

# Every heading that a kind of table can have, in order. `{}` stands for a species or a tissue.
Layout = Sequence[str]

_ALWAYS_WRITTEN = {"probability", "note"}
_USERS_PARTS = re.compile(r"xl/.*(comment|drawing|chart)", re.IGNORECASE)


class NotOurs(Exception):
    """The file is of another kind or, if there is a message, holds that work of a user's."""


def check_is_as_written(path: Path, layouts: Iterable[Layout]) -> None:
    with closing(_workbook_rows(path) if is_workbook(path) else _text_rows(path)) as rows:
        headings = next(rows, [])
        while headings and not headings[-1]:  # spreadsheets pad a row as far as it is formatted
            headings.pop()
        layout = next((layout for layout in layouts if layout[0] in headings), None)
        if layout is None or not _ALWAYS_WRITTEN.issubset(headings):
            raise NotOurs
        added = _added_headings(headings, layout) or _added_cells(headings, layout, rows)
    if added:
        names = some_of(repr(name) if name else "one without a heading" for name in added)
        raise NotOurs(f"a column that Rhizoflow did not put there ({names})")


def _fits(heading: str, column: str) -> bool:
    return bool(re.fullmatch(column.replace("{}", ".+"), heading))


def _added_headings(headings: Sequence[str], layout: Layout) -> list[str]:
    """Order counts, since a user's `locus` or `nearest_marker` has a name like one of ours."""
    added = []
    for heading in headings:
        place = next((at for at, column in enumerate(layout) if _fits(heading, column)), None)
        if place is None:
            added.append(heading)
        else:
            layout = layout[place if "{}" in layout[place] else place + 1 :]
    return added


def _added_cells(headings: Sequence[str], layout: Layout, rows: Iterable[list[str]]) -> list[str]:
    """Where users add columns, at the end, order tells nothing. Ours there hold only numbers."""
    last = layout[-1]
    numeric = [at for at, heading in enumerate(headings) if "{}" in last and _fits(heading, last)]
    for row in rows:
        if any(row[len(headings) :]):
            return [""]
        for at in numeric:
            if at < len(row) and row[at] and not is_number(row[at]):
                return [headings[at]]
    return []


def _text_rows(path: Path) -> Generator[list[str], None, None]:
    with open_text(path, Content.TABLE) as text:
        first = text.readline(1 << 20)
        delimiter = max("\t,;", key=first.count)  # Excel saves with semicolons in much of Europe
        yield from csv.reader(chain([first], text), delimiter=delimiter)


def _workbook_rows(path: Path) -> Generator[list[str], None, None]:
    from openpyxl import load_workbook  # slow to import

    with unpacked(path, Content.TABLE).open("rb") as file:
        workbook = load_workbook(file, read_only=True)
        if len(workbook.sheetnames) > 1:
            raise NotOurs(f"more than one sheet ({some_of(workbook.sheetnames)})")
        if any(map(_USERS_PARTS.match, zipfile.ZipFile(file).namelist())):
            raise NotOurs("comments or pictures")
        sheet = workbook.worksheets[0]
        sheet.reset_dimensions()  # or cells past the stated size would not be seen
        for row in sheet.values:
            yield ["" if cell is None else str(cell) for cell in row]
