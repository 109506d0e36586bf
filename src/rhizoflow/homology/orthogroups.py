"""OrthoFinder's table of orthogroups, or a long table of species, genes and orthogroups."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.tables.rows import read_rows, tabbed_rows
from rhizoflow.io.tables.workbooks import is_workbook

_LONG_HEADINGS = ("species", "gene", "orthogroup")
_ORTHOFINDER_FIRST_HEADINGS = ("orthogroup", "hog")


class Member(NamedTuple):
    name: str  # of a gene or a protein
    orthogroup: str


def read_orthogroups(path: Path, species_names: Sequence[str]) -> list[Member]:
    """Of one species, by the first of its names that the table has, in any case."""
    by_species = _wide_table(path) or _long_table(path)
    spellings = {species.lower(): species for species in by_species}
    for name in species_names:
        if name.lower() in spellings:
            return by_species[spellings[name.lower()]]
    raise UserError(
        f"{path} has no species {species_names[0]}. It has {some_of(by_species, 30)}. "
        "Say which it is with `orthogroups_name`."
    )


def _wide_table(path: Path) -> dict[str, list[Member]]:
    """Empty unless it is OrthoFinder's: a row an orthogroup, and a column a species."""
    rows = iter(read_rows(path)) if is_workbook(path) else tabbed_rows(path)
    headings = next((row.cells for row in rows), [""])
    lowered = [heading.lower() for heading in headings]
    if lowered[0] not in _ORTHOFINDER_FIRST_HEADINGS or "gene" in lowered:
        return {}
    by_species: dict[str, list[Member]] = {species: [] for species in headings[1:]}
    for row in rows:
        for species, cell in zip(headings[1:], row.cells[1:], strict=False):
            names = filter(None, map(str.strip, cell.split(",")))
            by_species[species] += [Member(name, row.cells[0]) for name in names]
    return by_species


def _long_table(path: Path) -> dict[str, list[Member]]:
    heading, *rows = read_rows(path)
    lowered = [cell.lower() for cell in heading.cells]
    if not set(_LONG_HEADINGS) <= set(lowered):
        raise UserError(
            f"{path} is neither OrthoFinder's Orthogroups.tsv nor a table with the columns "
            f"{', '.join(_LONG_HEADINGS)}. Its headings are {some_of(heading.cells)}."
        )
    columns = [lowered.index(name) for name in _LONG_HEADINGS]
    by_species = defaultdict(list)
    for row in rows:
        species, gene, orthogroup = map(row.cell, columns)
        if gene and orthogroup not in ("", "NA"):
            by_species[species].append(Member(gene, orthogroup))
    return by_species
