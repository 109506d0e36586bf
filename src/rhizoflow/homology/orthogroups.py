"""OrthoFinder's table of orthogroups, or a long table of species, genes and orthogroups."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headings import ROWS_ABOVE_DATA, columns_headed, plain, with_row_numbers
from rhizoflow.io.tables.numbers import MISSING
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, read_rows, tabbed_rows
from rhizoflow.io.tables.workbooks import is_workbook

_ORTHOGROUP = ["hog", "orthogroups?"]  # N0.tsv has both, and its hierarchical groups are finer
_SPECIES = ["species"]
_GENE = ["genes?( ids?)?"]


class Member(NamedTuple):
    name: str  # of a gene or a protein
    orthogroup: str


def read_orthogroups(path: Path, species_names: Sequence[str]) -> list[Member]:
    """Of one species, by the first of its names that the table has, in any case."""
    by_species = defaultdict(list)
    for species, name, orthogroup in _memberships(path):
        by_species[species].append((name, orthogroup))
    for wanted in map(_spelling, species_names):
        rows = [row for each in by_species if _spelling(each) == wanted for row in by_species[each]]
        if members := [Member(*row) for row in rows if all(map(_is_given, row))]:
            return members
    raise UserError(
        f"{path} has no species {species_names[0]}. It has {some_of(by_species, 30) or 'none'}. "
        "Say which it is with `orthogroups_name`."
    )


def _is_given(cell: str) -> bool:
    return bool(cell) and cell.lower() not in MISSING


def _spelling(species: str) -> str:
    return plain(unicodedata.normalize("NFKC", species))


def _memberships(path: Path) -> Iterator[tuple[str, str, str]]:
    """A species, a gene and its orthogroup."""
    headings, rows = _headings_and_rows(path)
    group = columns_headed(headings, _ORTHOGROUP)[0]
    species, gene = columns_headed(headings, _SPECIES), columns_headed(headings, _GENE)
    if species and gene:
        yield from ((row.cell(species[0]), row.cell(gene[0]), row.cell(group)) for row in rows)
    elif species or gene:
        raise UserError(f"{path} needs all three of the columns species, gene, orthogroup.")
    elif headings[-1] == "Total":
        raise UserError(f"{path} counts genes. Give Orthogroups.tsv, which names them.")
    else:  # OrthoFinder's: a row for each orthogroup, and a column for each species
        for row in rows:
            for column, (heading, cell) in enumerate(zip(headings, row.cells, strict=False)):
                if heading and column != group:
                    yield from (
                        (heading, name.strip(), row.cell(group)) for name in cell.split(",")
                    )


def _headings_and_rows(path: Path) -> tuple[list[str], list[Row]]:
    """OrthoFinder's own file is no CSV: a large family's cell is longer than CSV's may be."""
    first = None if is_workbook(path) else next(tabbed_rows(path), None)
    is_as_written = first and first.cell(0) in ("Orthogroup", "HOG") and len(first.cells) > 1
    rows = list(tabbed_rows(path)) if is_as_written else read_rows(path)
    for position, row in enumerate(rows[:ROWS_ABOVE_DATA], start=1):
        if sum(map(bool, row.cells)) > 1 and columns_headed(row.cells, _ORTHOGROUP):
            body = rows[position:]
            return with_row_numbers(row.cells, body[:SAMPLE_ROWS]), body
    raise UserError(
        f"{path} is neither OrthoFinder's Orthogroups.tsv nor a table with the columns "
        f"species, gene, orthogroup. Its headings are {some_of(rows[0].cells)}."
    )
