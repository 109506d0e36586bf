"""What a gene list says beside each ID, for showing it with the result."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rhizoflow.genes.layout import Layout
from rhizoflow.io.tables.formulas import unguarded
from rhizoflow.io.tables.numbers import MISSING
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row

_SYMBOL = re.compile(r"[A-Z]|[a-z]+[A-Z\d]")
_SYMBOL_HEADING = re.compile(r"symbol|(gene|short|preferred)[ _.]?names?$|^name$|alias", re.I)
_DESCRIPTION_HEADING = re.compile(r"descr|^desc$|annot|product|function|defline|^notes?$", re.I)


class NoteColumns(NamedTuple):
    symbols: list[int]
    descriptions: list[int]

    def symbol(self, row: Row) -> str:
        return _first_text(row, self.symbols)

    def description(self, row: Row) -> str:
        return _first_text(row, self.descriptions)


def find_note_columns(layout: Layout, body: Sequence[Row]) -> NoteColumns:
    """By their headings. Without any, the two columns after the ID may hold words or phrases."""
    columns = NoteColumns([], [])
    after_id = (layout.id_column + 1, layout.id_column + 2)
    for column in range(len(layout.headings)) or after_id:
        cells = [cell for row in body[:SAMPLE_ROWS] if (cell := _first_text(row, [column]))]
        if column == layout.id_column or not cells:
            continue
        are_phrases = 2 * sum(" " in cell for cell in cells) > len(cells)
        if layout.headings:
            is_name = bool(_SYMBOL_HEADING.search(layout.headings[column]))
            is_described = bool(_DESCRIPTION_HEADING.search(layout.headings[column]))
        else:
            is_name = all(map(_SYMBOL.match, cells)) and len(set(cells)) == len(cells)
            is_described = are_phrases
        if is_described or (is_name and are_phrases):
            columns.descriptions.append(column)
        elif is_name:
            columns.symbols.append(column)
    return columns


def _first_text(row: Row, columns: Sequence[int]) -> str:
    cells = (unguarded(row.cell(column)) for column in columns)
    return next((cell for cell in cells if cell and cell.lower() not in MISSING), "")
