"""Users' tables of where in the cell each protein is."""

import logging
import re
from collections import defaultdict
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.layout import find_layout
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.tables.rows import read_rows

log = logging.getLogger(__name__)

_HEADING = re.compile(r"compartment|locali[sz]ation|location|organelle", re.IGNORECASE)
_UNKNOWN = {"", "-", "na", "n/a", "unknown"}


def read_compartments(path: Path, proteome: Proteome) -> dict[str, set[str]]:
    """By record ID. A protein's compartments may be in several rows, cells, or one list."""
    rows = read_rows(path)
    layout = find_layout(rows, proteome.gene_named)
    headings, id_column = layout.headings, layout.id_column
    others = set(range(len(headings))) - {id_column}
    named = {column for column in others if _HEADING.search(headings[column])}
    if len(others) > 1 and not named:
        raise UserError(f"{path}: write `compartment` above the column that holds them.")
    skipped = {id_column} | (others - named if named else set())
    compartments: dict[str, set[str]] = defaultdict(set)
    unknown = []
    for row in rows[layout.start :]:
        if isoform := proteome.find(row.cell(id_column)).isoform:
            cells = (cell for column, cell in enumerate(row.cells) if column not in skipped)
            names = re.split(r"[;,|]", "|".join(cells).lower())
            compartments[isoform.id] |= {name.strip(" .") for name in names} - _UNKNOWN
        else:
            unknown.append(row.cell(id_column) or f"line {row.line}")
    if not any(compartments.values()):
        raise UserError(f"{path}: no row has one of the FASTA's proteins and a compartment.")
    if unknown:
        log.info(f"{path}: {len(unknown):,} rows name none of the proteins ({some_of(unknown, 3)})")
    return compartments
