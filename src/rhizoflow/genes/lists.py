"""Lists of genes as tools write them, and `predict`'s table as a shortlist."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headings import ROWS_ABOVE_DATA, with_row_numbers
from rhizoflow.genes.identifiers import GeneFinder, gene_in, looks_like_id, names_in, no_gene
from rhizoflow.genes.layout import find_layout, refuse_other_formats, refuse_rivals
from rhizoflow.genes.name_columns import by_cells, by_headings
from rhizoflow.io.tables.numbers import MISSING, is_number, readings, whole_numbers
from rhizoflow.io.tables.results import unguarded
from rhizoflow.io.tables.rows import Row, has_id, read_rows

log = logging.getLogger(__name__)


class ListedGene(NamedTuple):
    name: str  # as it is written
    line: int
    symbol: str = ""  # from the rest of its row
    description: str = ""


def read_gene_list(path: Path, find_gene: GeneFinder = no_gene) -> list[ListedGene]:
    """One ID a line, several a line, or the column of a table that holds known genes."""
    return _listed_genes(path, _read(path, find_gene), find_gene)


def read_ids(path: Path, find_gene: GeneFinder = no_gene) -> list[str]:
    return [gene.name for gene in read_gene_list(path, find_gene)]


def read_shortlist(path: Path, count: int | None, find_gene: GeneFinder = no_gene) -> list[str]:
    """The calls of `predict`'s table or its `count` best genes, or else the genes of a list."""
    rows = _read(path, find_gene)
    candidates = _ranked(path, rows, only_called=not count)
    if candidates is None:
        candidates = [(gene.name, "") for gene in _listed_genes(path, rows, find_gene)]
    name_by_gene: dict[str, str] = {}
    for name, stated_gene in candidates:
        if len(name_by_gene) == count:
            break
        name_by_gene.setdefault(find_gene(name) or stated_gene or name, name)
    return list(name_by_gene.values())


def _read(path: Path, find_gene: GeneFinder) -> list[Row]:
    def has_gene(row: Row) -> bool:
        return any(find_gene(cell) for cell in row.cells if not is_number(cell))

    return read_rows(path, has_id if find_gene is no_gene else has_gene)


def _ranked(path: Path, rows: Sequence[Row], only_called: bool) -> list[tuple[str, str]] | None:
    """The ID and the gene of each row, the best first. None unless the table is `predict`'s."""
    for position, heading_row in enumerate(rows[:ROWS_ABOVE_DATA]):
        headings = [cell.lower() for cell in heading_row.cells]
        if {"id", "call", "rank"} <= set(headings):
            body = rows[position + 1 :]
            break
    else:
        return None
    headings = with_row_numbers(headings, body)

    def cell(row: Row, heading: str) -> str:
        return unguarded(row.cell(headings.index(heading))) if heading in headings else ""

    scored = [row for row in body if cell(row, "rank").lower() not in ("", *MISSING)]

    def numbers(heading: str) -> list[float]:
        return whole_numbers(path, heading, [(row.line, cell(row, heading)) for row in scored])

    # Each locus's best gene comes before any locus's second, as with `predict --partners`.
    in_loci = numbers("locus_rank" if "locus_rank" in headings else "rank")
    # A gene's isoforms share its rank, which is that of the longest.
    shortness = [-max(readings(cell(row, "length")), default=0) for row in scored]
    ranked = sorted(zip(in_loci, numbers("rank"), shortness, scored, numbers("call"), strict=True))
    chosen = [row for *_, row, call in ranked if call or not only_called]
    if not chosen:
        raise UserError(f"{path}: no protein is called. Take the best ones with --candidates.")
    return [(cell(row, "id"), cell(row, "gene")) for row in chosen]


def _listed_genes(path: Path, rows: list[Row], find_gene: GeneFinder) -> list[ListedGene]:
    refuse_other_formats(path, rows)
    layout = find_layout(rows, find_gene)
    body = rows[layout.start :] if layout.headings else _without_titles(path, rows, find_gene)
    if len(body) == 1 and not layout.headings and (ids := _single_line(body[0], find_gene)):
        return [ListedGene(name, body[0].line) for name in ids]
    refuse_rivals(path, layout)
    if layout.headings:
        beside = by_headings(layout.headings, body, layout.id_column)
    else:
        beside = by_cells([layout.id_column + 1, layout.id_column + 2], body, layout.id_column)
    genes, lines_without_id = [], []
    for row in body:
        cell = unguarded(row.cell(layout.id_column))
        names = [] if cell.lower() in MISSING else names_in(cell, find_gene)
        if not names:
            lines_without_id.append(row.line)
        elif len(names) == 1:
            (name,) = names
            facts = beside.facts(row, is_id={name, find_gene(name)}.__contains__)
            description = facts.description or cell.partition(f"{name} ")[2].strip()
            genes.append(ListedGene(name, row.line, facts.symbol, description))
        else:
            genes += [ListedGene(name, row.line) for name in names]
    if not genes:
        raise UserError(f"{path}: found no IDs.")
    if lines_without_id:
        lines = some_of(lines_without_id)
        log.warning(f"{path}: column {layout.id_column + 1} has no ID in line {lines}")
    return genes


def _single_line(row: Row, find_gene: GeneFinder) -> list[str]:
    """IDs side by side, or one row of a table."""
    cells = row.cells
    texts = [cell for cell in cells if not is_number(cell)]
    if 0 < len(texts) < len(cells):
        known = [cell for cell in texts if gene_in(cell, find_gene)]
        cells = (known or [cell for cell in texts if looks_like_id(cell)] or texts)[:1]
    return [name for cell in cells for name in names_in(cell, find_gene)]


def _without_titles(path: Path, rows: list[Row], find_gene: GeneFinder) -> list[Row]:
    """A lone word above the first ID may be a gene's symbol. A phrase is a title."""
    words: list[Row] = []
    titles: list[Row] = []
    for position, row in enumerate(rows):
        names = [name for cell in row.cells for name in names_in(cell, find_gene)]
        if any(looks_like_id(name) or find_gene(name) for name in names):
            for title in titles:
                log.info(f"{path}: took line {title.line} for a title: {' '.join(title.cells):.60}")
            return words + rows[position:]
        if " " in " ".join(row.cells).strip():
            titles.append(row)
        else:
            words.append(row)
    return rows
