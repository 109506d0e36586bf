"""Lists of genes as tools write them, and `predict`'s table as a shortlist."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.identifiers import GeneFinder, gene_in, looks_like_id, names_in, no_gene
from rhizoflow.io.layout import Layout, find_layout, refuse_rivals
from rhizoflow.io.numbers import MISSING, is_number, whole_numbers
from rhizoflow.io.results import unguarded
from rhizoflow.io.tables import Row, has_id, read_rows

log = logging.getLogger(__name__)

_SYMBOL_HEADING = re.compile(r"symbol|(gene|short|preferred)[ _.]?names?$|^name$|alias", re.I)
_DESCRIPTION_HEADING = re.compile(r"descr|^desc$|annot|product|function|defline|note", re.I)


class ListedGene(NamedTuple):
    name: str  # as it is written
    line: int
    symbol: str = ""  # from the list's other columns
    description: str = ""


def read_gene_list(path: Path, find_gene: GeneFinder = no_gene) -> list[ListedGene]:
    """One ID a line, several a line, or the column of a table that holds known genes."""
    return _listed_genes(path, _read(path, find_gene), find_gene)


def read_ids(path: Path, find_gene: GeneFinder = no_gene) -> list[str]:
    return [gene.name for gene in read_gene_list(path, find_gene)]


def read_shortlist(path: Path, count: int | None, find_gene: GeneFinder = no_gene) -> list[str]:
    """The calls of `predict`'s table or its `count` best genes, or else the genes of a list."""
    rows = _read(path, find_gene)
    for position, row in enumerate(rows[:20]):
        headings = [cell.lower() for cell in row.cells]
        if {"id", "call", "rank"} <= set(headings):
            genes = _ranked(path, headings, rows[position + 1 :], only_called=not count)
            break
    else:
        genes = [(listed.name, "") for listed in _listed_genes(path, rows, find_gene)]
    name_by_gene: dict[str, str] = {}
    for name, gene in genes:
        name_by_gene.setdefault(find_gene(name) or gene or name, name)
    return list(name_by_gene.values())[:count]


def _read(path: Path, find_gene: GeneFinder) -> list[Row]:
    def has_gene(row: Row) -> bool:
        return any(find_gene(cell) for cell in row.cells if not is_number(cell))

    return read_rows(path, has_id if find_gene is no_gene else has_gene)


def _ranked(
    path: Path, headings: list[str], rows: Sequence[Row], only_called: bool
) -> list[tuple[str, str]]:
    """The ID and the gene of each row, the best first."""

    def cell(row: Row, heading: str) -> str:
        return unguarded(row.cell(headings.index(heading))) if heading in headings else ""

    scored = [row for row in rows if cell(row, "rank").lower() not in ("", "na")]
    ranks = whole_numbers(path, "rank", [(row.line, cell(row, "rank")) for row in scored])
    calls = whole_numbers(path, "call", [(row.line, cell(row, "call")) for row in scored])
    ranked = sorted(zip(ranks, scored, calls, strict=True))
    chosen = [row for _, row, call in ranked if call or not only_called]
    if not chosen:
        raise UserError(f"{path}: no protein is called. Take the best ones with --candidates.")
    return [(cell(row, "id"), cell(row, "gene")) for row in chosen]


def _listed_genes(path: Path, rows: list[Row], find_gene: GeneFinder) -> list[ListedGene]:
    if rows[0].cells[0].startswith(">") and not all(row.cells[0][:1] == ">" for row in rows):
        raise UserError(f"{path}: this is FASTA, not a list of IDs.")
    layout = find_layout(rows, find_gene)
    if len(rows) == 1 and not layout.headings and (genes := _single_line(rows[0], find_gene)):
        return genes
    refuse_rivals(path, layout)
    body = rows[layout.start :] if layout.headings else _without_titles(path, rows, find_gene)
    symbols, descriptions = _other_columns(layout, body)
    genes, lines_without_id = [], []
    for row in body:
        cell = unguarded(row.cell(layout.id_column))
        names = _names(cell, find_gene)
        if not names or cell.lower() in MISSING:
            lines_without_id.append(row.line)
        elif len(names) > 1:
            genes += [ListedGene(name, row.line) for name in names]
        else:
            rest = cell.partition(" ")[2].strip()
            symbol, description = _text(row, symbols), _text(row, descriptions) or rest
            genes.append(ListedGene(names[0], row.line, symbol, description))
    if not genes:
        raise UserError(f"{path}: found no IDs.")
    if lines_without_id:
        log.warning(
            f"{path}: no ID in column {layout.id_column + 1} of line {some_of(lines_without_id)}"
        )
    return genes


def _names(cell: str, find_gene: GeneFinder) -> list[str]:
    """Of `AT1G01010 NAC001`, the symbol names the same gene again. Of `SCR, SHR` it does not."""
    words = re.split(r"[\s,;]+", cell)
    if len(words) == 1:
        return names_in(cell)
    genes = [find_gene(word) for word in words]
    if all(genes):
        return [
            word for position, word in enumerate(words) if genes.index(genes[position]) == position
        ]
    return names_in(cell)


def _single_line(row: Row, find_gene: GeneFinder) -> list[ListedGene]:
    """IDs side by side, or one row of a table."""
    is_table = any(map(is_number, row.cells)) and not all(map(is_number, row.cells))
    cells = row.cells
    if is_table:
        known = [cell for cell in cells if not is_number(cell) and gene_in(cell, find_gene)]
        cells = (known or [cell for cell in cells if looks_like_id(cell)] or cells)[:1]
    return [ListedGene(name, row.line) for cell in cells for name in _names(cell, find_gene)]


def _without_titles(path: Path, rows: list[Row], find_gene: GeneFinder) -> list[Row]:
    """A lone word above the first ID may be a gene's symbol. A phrase is a title."""
    kept = []
    for position, row in enumerate(rows):
        names = [name for cell in row.cells for name in names_in(cell)]
        if any(looks_like_id(name) or find_gene(name) for name in names):
            titles = [title for title in rows[:position] if title not in kept]
            for title in titles:
                log.info(
                    f"{path}: took line {title.line} for a title: {' '.join(title.cells)[:60]}"
                )
            return kept + rows[position:]
        if " " not in " ".join(row.cells).strip():
            kept.append(row)
    return rows


def _other_columns(layout: Layout, body: Sequence[Row]) -> tuple[list[int], list[int]]:
    """Those of the symbols and of the descriptions: by their headings, or else by their words."""
    if layout.headings:
        others = [pair for pair in enumerate(layout.headings) if pair[0] != layout.id_column]
        return (
            [column for column, heading in others if _SYMBOL_HEADING.search(heading)],
            [column for column, heading in others if _DESCRIPTION_HEADING.search(heading)],
        )
    symbols, descriptions = [], []
    for column in (layout.id_column + 1, layout.id_column + 2):
        cells = [cell for row in body[:200] if (cell := row.cell(column))]
        if any(" " in cell for cell in cells):
            descriptions.append(column)
        elif cells and all(cell[0].isalpha() for cell in cells) and len(set(cells)) == len(cells):
            symbols.append(column)
    return symbols, descriptions


def _text(row: Row, columns: Sequence[int]) -> str:
    cells = (unguarded(row.cell(column)) for column in columns)
    return next((cell for cell in cells if cell and cell.lower() not in MISSING), "")
