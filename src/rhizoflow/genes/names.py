"""Tables that give genes other names: symbols and descriptions, or STRING's aliases."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Facts
from rhizoflow.genes.headings import ROWS_ABOVE_DATA, is_id_heading
from rhizoflow.genes.identifiers import REFERENCE_ID, words_in
from rhizoflow.genes.index import NameIndex
from rhizoflow.genes.layout import sample_of
from rhizoflow.genes.name_columns import NameColumns, by_cells, by_headings
from rhizoflow.genes.spellings import gene_of, without_isoform_marks
from rhizoflow.io.files.text import check_is_data
from rhizoflow.io.tables.rows import Row, read_rows, tabbed_rows

log = logging.getLogger(__name__)

_ENOUGH_GENES = 10  # to tell which column holds them


class Names(NamedTuple):
    by_gene: dict[str, Facts]
    are_of_relatives: bool  # of a reference species' genes, by their IDs in upper case


def read_names(path: Path, index: NameIndex) -> Names:
    """A gene's first row gives its description and its main symbol."""
    rows = read_rows(path)
    if all(len(row.cells) == 1 for row in rows):  # typed, with spaces that line the columns up
        rows = [Row(row.line, re.split(" {2,}", row.cells[0])) for row in rows]
    id_column, gene_by_word = _find_ids(rows, index.genes_by_id)
    if are_of_relatives := not gene_by_word:
        id_column, gene_by_word = _find_ids(rows, _reference_genes)
    if not gene_by_word:
        examples = some_of(rows[len(rows) // 2].cells, 3)
        raise UserError(f"{path}: no column holds the proteome's gene IDs. A row has {examples}.")
    start = next(at for at, row in enumerate(rows) if _genes(row.cell(id_column), gene_by_word))
    body = rows[start:]
    columns = _name_columns(path, rows[:start], body, id_column)
    if "reviewed" in columns.headings:  # UniProt's curated entry names a gene best
        status = columns.headings.index("reviewed")
        body.sort(key=lambda row: row.cell(status) != "reviewed")

    facts_by_gene: dict[str, Facts] = {}
    for row in body:
        for gene in _genes(row.cell(id_column), gene_by_word):
            facts = columns.facts(row, is_id=lambda word: word in gene_by_word)
            facts_by_gene[gene] = facts_by_gene.get(gene, Facts()).completed_by(facts)
    which = "of these genes"
    if are_of_relatives:
        which = "genes of a reference species and none of the proteome, so it names their relatives"
    log.info(f"{path.name}: its {len(body):,} rows name {len(facts_by_gene):,} {which}")
    return Names(facts_by_gene, are_of_relatives)


def _reference_genes(words: Collection[str]) -> dict[str, str]:
    ids = {word: found[0] for word in words if (found := REFERENCE_ID.match(word.upper()))}
    return dict(zip(ids, without_isoform_marks(ids.values()), strict=True))


def _find_ids(
    rows: Sequence[Row], genes_by_id: Callable[[Collection[str]], dict[str, str]]
) -> tuple[int, dict[str, str]]:
    """The column that names a gene in the most rows, and the gene of each ID in it."""

    def look_up(column: int, sample: Sequence[Row]) -> dict[str, str]:
        return genes_by_id(set(words_in("\n".join(row.cell(column) for row in sample))))

    def rows_named(column: int, sample: Sequence[Row]) -> int:
        gene_by_word = look_up(column, sample)
        return sum(bool(_genes(row.cell(column), gene_by_word)) for row in sample)

    # A few proteins may be all that a long table finds, and then a sample misses them.
    for sample in (sample_of(rows), rows):
        columns = range(max(len(row.cells) for row in sample))
        counts = [rows_named(column, sample) for column in columns]
        if max(counts) >= _ENOUGH_GENES:
            break
    best = counts.index(max(counts))
    return best, look_up(best, rows)


def _genes(cell: str, gene_by_word: dict[str, str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(gene_by_word.get, words_in(cell)))))


def _name_columns(
    path: Path, above: Sequence[Row], body: Sequence[Row], id_column: int
) -> NameColumns:
    """By a row of headings among those above the first known gene, or else by the cells."""
    width = max(len(row.cells) for row in body)
    for row in above[:ROWS_ABOVE_DATA]:
        is_one_short = len(row.cells) == width - 1 and id_column == 0  # as above R's row names
        heads_ids = is_id_heading(row.cells[0]) and "symbol" not in row.cells[0].lower()
        headings = ["", *row.cells] if is_one_short and not heads_ids else row.cells
        if (columns := by_headings(headings, body, id_column)).are_found:
            return columns
    others = [column for column in range(width) if column != id_column]
    columns = by_cells(others, body, id_column)
    # Only a narrow table is clear without headings: an ID, a word, a phrase.
    is_narrow = len(others) <= 2 and len(columns.symbols) <= 1 and len(columns.descriptions) <= 1
    if not (is_narrow and columns.are_found):
        raise UserError(f"{path}: write `symbol` or `description` above the column that holds it.")
    return columns


def read_string_aliases(path: Path, wanted: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The gene spelling and STRING's protein, for each alias among the wanted IDs."""
    genes = {gene_of(name) for name in wanted}
    check_is_data(path)
    for line, (protein, *rest) in tabbed_rows(path):
        if protein.startswith("#"):
            continue
        if not rest:
            raise UserError(f"{path}: line {line} is not a STRING alias, with tabs.")
        if (alias := gene_of(rest[0])) in genes:
            yield alias, protein
