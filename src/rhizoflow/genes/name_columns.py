"""Which columns of a table of names hold symbols, and which descriptions."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rhizoflow.genes.identifiers import is_id_heading
from rhizoflow.genes.layout import ROWS_ABOVE_DATA
from rhizoflow.io.tables.numbers import MISSING, is_number
from rhizoflow.io.tables.rows import Row

_ROWS_SAMPLED = 2000
# Each list has the most telling heading first. A best hit's symbol is another gene's.
_SYMBOL_HEADINGS = [
    r"gene names primary",
    r"(?!.*(hit|arabi|rice|olog)).*symbols?",
    r"(external gene|preferred|gene|short|common) ?names?",
    r"(gene |external )?(synonyms?|alias(es)?)|gene names synonym|other names?",
    r"gene|name",
]
_DESCRIPTION_HEADINGS = [
    r"(protein|full) ?names?",
    r"(?!go |pfam |kegg |interpro ).*(description|defline)s?|desc",
    r"(gene |protein |putative |functional )?(product|annotation|function)s?",
    r"notes?|name|gene ?name",
]
_ACCESSION_HEADINGS = [r"entry|uniprot.*"]
_PHRASE = re.compile(r"\w [A-Za-z]{4}|[a-z]{4} \w|^[A-Za-z][a-z]{7,}$")


class Columns(NamedTuple):
    headings: list[str]  # lower-case words; empty if the table has no telling ones
    symbols: list[int]
    descriptions: list[int]
    accessions: list[int]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""


def is_blank(cell: str) -> bool:
    return not cell.strip("-.") or cell.lower() in MISSING


def find_columns(above: Sequence[Row], body: Sequence[Row], id_column: int) -> Columns | None:
    """By a row of headings among those above the first known gene, or else by the cells."""
    width = max(len(row.cells) for row in body)
    for row in above[:ROWS_ABOVE_DATA]:
        is_one_short = len(row.cells) == width - 1 and id_column == 0
        heads_ids = is_id_heading(row.cells[0]) and "symbol" not in row.cells[0].lower()
        cells = ["", *row.cells] if is_one_short and not heads_ids else row.cells  # R's row names
        headings = [" ".join(re.findall(r"[a-z0-9]+", cell.lower())) for cell in cells]
        columns = _by_headings(headings, body, id_column)
        if columns.symbols or columns.descriptions or columns.accessions:
            return columns
    return _by_cells(body, [column for column in range(width) if column != id_column])


def _by_headings(headings: list[str], body: Sequence[Row], id_column: int) -> Columns:
    def matching(patterns: Sequence[str]) -> list[int]:
        found = (
            column
            for pattern in patterns
            for column, heading in enumerate(headings)
            # UniProt's `Gene Names` lists the symbols together with the ID.
            if re.fullmatch(pattern, heading) and (column != id_column or heading == "gene names")
        )
        return list(dict.fromkeys(found))

    symbols, descriptions = matching(_SYMBOL_HEADINGS), matching(_DESCRIPTION_HEADINGS)
    for column in set(symbols) & set(descriptions):  # `name` may head either
        (symbols if _mostly(_is_phrase, body, column) else descriptions).remove(column)
    return Columns(headings, symbols, descriptions, matching(_ACCESSION_HEADINGS))


def _by_cells(body: Sequence[Row], columns: Sequence[int]) -> Columns | None:
    """Only a narrow table is clear without headings: an ID, a word, a phrase."""
    worded = [column for column in columns if _mostly(_is_text, body, column)]
    descriptions = [column for column in worded if _mostly(_is_phrase, body, column)]
    symbols = [column for column in worded if column not in descriptions]
    if not worded or len(columns) > 2 or len(symbols) > 1 or len(descriptions) > 1:
        return None
    return Columns([], symbols, descriptions, [])


def _mostly(test: Callable[[str], bool], rows: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:_ROWS_SAMPLED] if not is_blank(row.cell(column))]
    return sum(map(test, cells)) > len(cells) / 2


def _is_text(cell: str) -> bool:
    return not is_number(cell)


def _is_phrase(cell: str) -> bool:
    is_list = "," in cell.partition(" ")[0]
    return not is_list and bool(_PHRASE.search(cell))
