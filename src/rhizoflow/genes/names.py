"""Tables of genes with their symbols or descriptions."""

import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Facts
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.index import NameIndex
from rhizoflow.genes.name_columns import Columns, find_columns, is_blank
from rhizoflow.io.tables.formulas import unguarded
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import Row, read_rows

log = logging.getLogger(__name__)

_WORD = re.compile(r"[^\s;,/]+")
_BETWEEN_SYMBOLS = re.compile(r"\s*(?:\||[,;](?!\d))\s*")  # PIP1;2 is one symbol
_LOCUS = re.compile(r"\d[Gg]\d{5}|[Gg]\d{6}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?-[A-Z][a-z]{2}")  # what Excel makes of SEP2
_UNIPROT_ALTERNATIVES = re.compile(r" (\(.*\)|\[(Cleaved|Includes).*\])$")


class _IdColumn(NamedTuple):
    column: int
    gene_by_word: dict[str, str]

    def genes(self, row: Row) -> list[str]:
        """A cell may list several IDs, as UniProt's do."""
        genes = map(self.gene_by_word.get, _WORD.findall(row.cell(self.column)))
        return list(dict.fromkeys(filter(None, genes)))


def read_names(path: Path, index: NameIndex) -> dict[str, Facts]:
    """By gene ID. A gene's first row gives its description and its main symbol."""
    rows = read_rows(path)
    ids = _find_ids(rows, index)
    if not ids.gene_by_word:
        examples = some_of(rows[len(rows) // 2].cells, 3)
        raise UserError(f"{path}: no column holds the proteome's gene IDs. A row has {examples}.")
    start = next(position for position, row in enumerate(rows) if ids.genes(row))
    body = rows[start:]
    columns = find_columns(rows[:start], body, ids.column)
    if columns is None:
        raise UserError(f"{path}: write `symbol` or `description` above the column that holds it.")
    if "reviewed" in columns.headings:  # UniProt's curated entry names a gene best
        status = columns.headings.index("reviewed")
        body.sort(key=lambda row: row.cell(status) != "reviewed")

    facts_by_gene: dict[str, Facts] = {}
    for row in body:
        for gene in ids.genes(row):
            facts = _read_row(row, columns, ids.gene_by_word)
            facts_by_gene[gene] = facts_by_gene.get(gene, Facts()).completed_by(facts)
    log.info(f"{path.name}: its {len(rows):,} rows name {len(facts_by_gene):,} of these genes")
    return facts_by_gene


def _find_ids(rows: Sequence[Row], index: NameIndex) -> _IdColumn:
    """The column that names the most genes. A few proteins may be all that a long table finds."""

    def look_up(column: int, sample: Sequence[Row]) -> _IdColumn:
        words = set(_WORD.findall("\n".join(row.cell(column) for row in sample)))
        return _IdColumn(column, index.genes_by_id(words))

    def rows_named(ids: _IdColumn, sample: Sequence[Row]) -> int:
        return sum(bool(ids.genes(row)) for row in sample) if ids.gene_by_word else 0

    columns = range(max(len(row.cells) for row in rows))
    sample = rows[:: len(rows) // 200 + 1]
    counts = [rows_named(look_up(column, sample), sample) for column in columns]
    if max(counts) < 10:
        counts = [rows_named(look_up(column, rows), rows) for column in columns]
    return look_up(counts.index(max(counts)), rows)


def _read_row(row: Row, columns: Columns, gene_by_word: Mapping[str, str]) -> Facts:
    def text(column: int) -> str:
        return "" if is_blank(row.cell(column)) else unguarded(" ".join(row.cell(column).split()))

    symbols = []
    for column in columns.symbols:
        is_uniprots = columns.heading(column).startswith("gene names")
        words = (
            _uniprot_symbols(text(column)) if is_uniprots else _BETWEEN_SYMBOLS.split(text(column))
        )
        symbols += [word for word in words if _is_symbol(word) and word not in gene_by_word]
    description = ""
    for column in columns.descriptions:
        description = without_credit(text(column))
        if columns.heading(column) == "protein names":
            description = _UNIPROT_ALTERNATIVES.sub("", description)
        if description:
            break
    accessions = [word for column in columns.accessions for word in _WORD.findall(text(column))]
    return Facts(symbols=tuple(symbols), description=description, gene_aliases=tuple(accessions))


def _uniprot_symbols(cell: str) -> list[str]:
    """UniProt lists symbols, with full names among them, then the locus, then clones' names."""
    symbols: list[str] = []
    for word in cell.split():
        if _LOCUS.search(word):
            break
        is_plain_word = word.isalpha() and (word.islower() or not 2 < len(word) < 8)
        if not (symbols and is_plain_word):
            symbols.append(word.rstrip(";,"))
    return symbols


def _is_symbol(word: str) -> bool:
    return bool(word) and not is_number(word) and not _DATE.fullmatch(word)
