"""Tables of genes with their symbols or descriptions."""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.index import NameIndex
from rhizoflow.io.tables import Row, read_rows

log = logging.getLogger(__name__)

_ROWS_SAMPLED = 2000
# Each list has the most telling heading first.
_SYMBOL_HEADINGS = [
    r"gene names primary",
    r"(primary |gene |hgnc |tair |best hit |\w+ )?symbols?",
    r"(external gene|preferred|gene|short|common) ?names?",
    r"(gene |external )?(synonyms?|alias(es)?)|gene names synonym|other names?",
    r"gene|name",
]
_DESCRIPTION_HEADINGS = [
    r"(protein|full) ?names?",
    r"(?!go |pfam |kegg ).*(description|defline)|desc",
    r"(gene |protein |putative |functional )?(product|annotation|function)s?",
    r"notes?|name|gene ?name",
]
_EMPTY = {"", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_WORDS = re.compile(r"[^\s;,/|]+")
_SYMBOL = re.compile(r"\d*[^\W\d]\S+")
_NOT_A_SYMBOL = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[A-Z][a-z]{2}|\d+e-?\d+|TRUE|FALSE")
_UNIPROT_ALTERNATIVES = re.compile(r" (\(.*\)|\[(Cleaved|Includes).*\])$")


class Naming(NamedTuple):
    symbols: tuple[str, ...]  # the main one first
    description: str


class _Columns(NamedTuple):
    symbols: list[int]
    descriptions: list[int]


def read_names(path: Path, index: NameIndex, required: bool) -> dict[str, Naming]:
    """By gene ID. Unless `required`, only columns with a telling heading are read."""
    rows = read_rows(path)
    id_column = _id_column(rows, index)
    if id_column is None:
        if not required:
            return {}
        examples = some_of(rows[min(1, len(rows) - 1)].cells, 3)
        raise UserError(f"{path}: no column holds the proteome's gene IDs. A row has {examples}.")
    first = next(n for n, row in enumerate(rows) if _genes_in(row.cell(id_column), index))
    headings, columns = _headed_columns(rows[:first], rows[first:], id_column)
    if required and not (columns.symbols or columns.descriptions):
        columns = _guessed_columns(rows[first:], id_column, has_heading=first > 0)
    if required and not (columns.symbols or columns.descriptions):
        raise UserError(f"{path}: write `symbol` or `description` above the column that holds it.")

    body = rows[first:]
    if "reviewed" in headings:  # UniProt's curated entry names a gene best
        body.sort(key=lambda row: row.cell(headings.index("reviewed")) != "reviewed")
    namings: dict[str, Naming] = {}
    unknown = []
    for row in body:
        genes = _genes_in(row.cell(id_column), index)
        if not genes:
            unknown.append(row.cell(id_column) or f"line {row.line}")
        for gene in genes:
            earlier, naming = (
                namings.get(gene, Naming((), "")),
                _naming(row, columns, headings, index),
            )
            namings[gene] = Naming(
                earlier.symbols + naming.symbols, earlier.description or naming.description
            )
    if unknown and required:
        log.info(f"{path.name}: {len(unknown):,} rows name no gene here ({some_of(unknown, 3)})")
    return namings


def _genes_in(cell: str, index: NameIndex) -> list[str]:
    """A cell may list several IDs, as UniProt's do. One that fits two genes names neither."""
    genes = []
    for word in [cell] if index.by_id(cell) else _WORDS.findall(cell):
        fitting = {isoform.gene for isoform in index.by_id(word)}
        if len(fitting) == 1:
            genes.append(fitting.pop())
    return list(dict.fromkeys(genes))


def _id_column(rows: Sequence[Row], index: NameIndex) -> int | None:
    """The column that names the most genes. A few proteins may be all that a long table finds."""
    width = max(len(row.cells) for row in rows)
    for sample in (rows[:: len(rows) // 100 + 1], rows):
        counts = [_count_genes(sample, column, index) for column in range(width)]
        if max(counts) >= (1 if len(sample) == len(rows) else 10):
            return counts.index(max(counts))
    return None


def _count_genes(rows: Sequence[Row], column: int, index: NameIndex) -> int:
    cells = {row.cell(column) for row in rows}
    return sum(bool(_genes_in(cell, index)) for cell in cells)


def _headed_columns(
    above: Sequence[Row], body: Sequence[Row], id_column: int
) -> tuple[list[str], _Columns]:
    width = max(len(row.cells) for row in body)
    for row in above[:20]:
        headings = [" ".join(re.findall(r"[a-z0-9]+", cell.lower())) for cell in row.cells]
        if len(headings) == width - 1 and id_column == 0 and not _names_ids(headings[0]):
            headings.insert(0, "")  # R gives its row names no heading
        symbols = _matching(headings, _SYMBOL_HEADINGS)
        descriptions = _matching(headings, _DESCRIPTION_HEADINGS)
        # `name` and `gene name` head either kind, and UniProt's `Gene Names` lists symbols.
        prose = [n for n in symbols if n in descriptions and _mostly(_is_prose, body, n)]
        symbols = [n for n in symbols if n not in prose]
        symbols = [n for n in symbols if n != id_column or headings[n] == "gene names"]
        descriptions = [n for n in descriptions if n not in (*symbols, id_column)]
        if symbols or descriptions:
            return headings, _Columns(symbols, descriptions)
    return [], _Columns([], [])


def _names_ids(heading: str) -> bool:
    return bool(re.search(r"id|locus|entry|^gene$|^name$|agi", heading))


def _matching(headings: Sequence[str], patterns: Sequence[str]) -> list[int]:
    columns = (
        column
        for pattern in patterns
        for column, heading in enumerate(headings)
        if re.fullmatch(pattern, heading)
    )
    return list(dict.fromkeys(columns))


def _guessed_columns(body: Sequence[Row], id_column: int, has_heading: bool) -> _Columns:
    """Without telling headings, only a narrow table is clear: an ID, a word, a phrase."""
    others = [n for n in range(max(len(row.cells) for row in body)) if n != id_column]
    descriptions = [n for n in others if _mostly(_is_prose, body, n)]
    symbols = [n for n in others if n not in descriptions and _mostly(_is_symbol, body, n)]
    if len(symbols) > 1 or len(descriptions) > 1 or (has_heading and len(others) > 2):
        return _Columns([], [])
    return _Columns(symbols, descriptions)


def _mostly(test: Callable[[str], bool], rows: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:_ROWS_SAMPLED]]
    filled = [cell for cell in cells if cell.lower() not in _EMPTY]
    return sum(map(test, filled)) > len(filled) / 2


def _is_prose(cell: str) -> bool:
    return (
        bool(re.search(r"\w [A-Za-z]{4}|[a-z]{4} \w|^[A-Za-z][a-z]{7,}$", cell))
        and "," not in cell[:8]
    )


def _is_symbol(word: str) -> bool:
    is_filler = word.lower() in _EMPTY or _NOT_A_SYMBOL.fullmatch(word)
    return not is_filler and bool(_SYMBOL.fullmatch(word.split(" ")[0]))


def _naming(row: Row, columns: _Columns, headings: Sequence[str], index: NameIndex) -> Naming:
    symbols = [symbol for n in columns.symbols for symbol in _symbols_in(row.cell(n), index)]
    for column in columns.descriptions:
        description = without_credit(" ".join(row.cell(column).split()))
        if headings[column : column + 1] == ["protein names"]:
            description = _UNIPROT_ALTERNATIVES.sub("", description)
        if description.lower() not in _EMPTY:
            return Naming(tuple(symbols), description)
    return Naming(tuple(symbols), "")


def _symbols_in(cell: str, index: NameIndex) -> list[str]:
    """UniProt lists symbols, then the locus, then clones' names, with full names among them."""
    symbols: list[str] = []
    if cell.lower() in _EMPTY:
        return symbols
    for word in re.split(r"[,;|]?\s+|\||[,;](?!\d)", cell):  # PIP1;2 is one symbol
        locus = word.partition("/")[0]
        if any(isoform.gene != locus or _is_numbered(locus) for isoform in index.by_id(locus)):
            break
        is_plain_word = bool(symbols) and word.isalpha() and (word.islower() or len(word) > 7)
        if _is_symbol(word) and not is_plain_word:
            symbols.append(word)
    return symbols


def _is_numbered(name: str) -> bool:
    return bool(re.search(r"\d{4}", name))
