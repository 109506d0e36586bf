"""The symbols and descriptions that a gene list or a table of names has beside its IDs."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rhizoflow.genes.gene import Facts
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.headings import ACCESSION, DESCRIPTION, SYMBOL, columns_headed, plain
from rhizoflow.genes.identifiers import LOCUS_CODE, words_in
from rhizoflow.io.tables.numbers import MISSING, is_number
from rhizoflow.io.tables.results import unguarded
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, cell_at

_PHRASE = re.compile(r"\w [A-Za-z]{4}|[a-z]{4} \w|^[A-Za-z][a-z]{7,}$")
_BETWEEN_SYMBOLS = re.compile(r"\s*(?:\||[,;](?!\d))\s*")  # PIP1;2 is one symbol
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[A-Z][a-z]{2}")  # what Excel makes of SEP2
_MERCATOR_SOURCE = re.compile(
    r"^mercator[\w.]*: ?| & (?:prot-scriber|swissprot|original description): ?"
)
_MERCATOR_BLANKS = ("", "none", "no annotation", "not classified", "not assigned")
_DISTINCT_SHARE = 0.9  # of a column's symbols; words such as UP and DOWN repeat


class NameColumns(NamedTuple):
    headings: list[str]  # plain; empty if the columns were found by their cells
    symbols: list[int]
    descriptions: list[int]
    accessions: list[int]

    @property
    def are_found(self) -> bool:
        return bool(self.symbols or self.descriptions or self.accessions)

    def facts(self, row: Row, is_id: Callable[[str], bool]) -> Facts:
        words = [word for column in self.symbols for word in self._words(row, column)]
        descriptions = (self._description(row, column) for column in self.descriptions)
        accessions = [word for column in self.accessions for word in words_in(_text(row, column))]
        return Facts(
            symbols=tuple(word for word in words if _is_symbol(word) and not is_id(word)),
            description=next(filter(None, descriptions), ""),
            gene_aliases=tuple(accessions),
        )

    def _words(self, row: Row, column: int) -> list[str]:
        if cell_at(self.headings, column).startswith("gene names"):
            return _uniprot_symbols(_text(row, column))
        return _BETWEEN_SYMBOLS.split(_text(row, column))

    def _description(self, row: Row, column: int) -> str:
        description = without_credit(_text(row, column))
        if description.startswith("mercator"):
            return _mercators_best(description)
        is_uniprots = cell_at(self.headings, column) == "protein names"
        return recommended_name(description) if is_uniprots else description


def by_headings(headings: Sequence[str], body: Sequence[Row], id_column: int) -> NameColumns:
    words = list(map(plain, headings))
    # UniProt's `Gene Names` lists the symbols together with the ID.
    if cell_at(words, id_column) not in ("", "gene names"):
        words[id_column] = ""
    if "bincode" in words:  # Mercator's `NAME` is that of a functional class
        words = ["" if word == "name" else word for word in words]
    symbols, descriptions = columns_headed(words, SYMBOL), columns_headed(words, DESCRIPTION)
    for column in set(symbols) & set(descriptions):  # `name` may head either
        (symbols if _mostly(_is_phrase, body, column) else descriptions).remove(column)
    return NameColumns(words, symbols, descriptions, columns_headed(words, ACCESSION))


def by_cells(columns: Sequence[int], body: Sequence[Row], id_column: int) -> NameColumns:
    """Without headings, phrases are descriptions, and words that differ by gene are symbols."""

    def differs_by_gene(column: int) -> bool:
        cells = {row.cell(id_column): _text(row, column) for row in body[:SAMPLE_ROWS]}
        words = list(filter(None, cells.values()))
        return len(set(words)) >= _DISTINCT_SHARE * len(words)

    descriptions = [column for column in columns if _mostly(_is_phrase, body, column)]
    worded = [column for column in columns if _mostly(_is_symbol, body, column)]
    symbols = [column for column in worded if column not in descriptions]
    return NameColumns([], list(filter(differs_by_gene, symbols)), descriptions, [])


def recommended_name(protein_names: str) -> str:
    """UniProt follows it with the other names in parentheses, and the chains in brackets."""
    nested = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"  # up to three deep
    return re.sub(rf"( {nested})*( \[(Cleaved into|Includes): .*)?$", "", protein_names, count=1)


def _mercators_best(description: str) -> str:
    """The first part that says something, of `mercator4v6.0: ... & prot-scriber: ...`."""
    texts = _MERCATOR_SOURCE.split(description)
    return next((text for text in texts if text not in _MERCATOR_BLANKS), "")


def _uniprot_symbols(cell: str) -> list[str]:
    """UniProt lists symbols, with full names among them, then the locus, then clones' names."""
    symbols: list[str] = []
    for word in cell.split():
        if LOCUS_CODE.search(word):
            break
        is_plain_word = word.isalpha() and (word.islower() or not 2 < len(word) < 8)
        if not (symbols and is_plain_word):
            symbols.append(word.rstrip(";,"))
    return symbols


def _text(row: Row, column: int) -> str:
    cell = row.cell(column)
    if cell[:1] == cell[-1:] == "'":  # as Mercator and MapMan write text
        cell = cell[1:-1]
    is_blank = not cell.strip("-.") or cell.lower() in MISSING
    return "" if is_blank else unguarded(" ".join(cell.split()))


def _mostly(test: Callable[[str], bool], rows: Sequence[Row], column: int) -> bool:
    cells = [text for row in rows[: 10 * SAMPLE_ROWS] if (text := _text(row, column))]
    return sum(map(test, cells)) > len(cells) / 2


def _is_symbol(word: str) -> bool:
    return any(map(str.isalpha, word)) and not is_number(word) and not _DATE.fullmatch(word)


def _is_phrase(cell: str) -> bool:
    is_list = "," in cell.partition(" ")[0]
    return not is_list and bool(_PHRASE.search(cell))
