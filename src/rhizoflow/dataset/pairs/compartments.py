"""Users' tables of where in the cell each protein is."""

import re
from collections import defaultdict
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.tables import find_heading, read_rows

_HEADING = re.compile(r"compartment|locali[sz]ation|location|organelle", re.IGNORECASE)
_UNKNOWN = {"", "-", "na", "n/a", "unknown"}


def read_compartments(path: Path, proteome: Proteome) -> dict[str, set[str]]:
    """By record ID. A protein's compartments may be in several rows, cells, or one list."""
    rows = read_rows(path)
    position, id_column = find_heading(rows) or (-1, 0)
    headings = rows[position].cells if position >= 0 else []
    others = set(range(len(headings))) - {id_column}
    named = {column for column in others if _HEADING.search(headings[column])}
    if len(others) > 1 and not named:
        raise UserError(f"{path}: write `compartment` above the column that holds them.")
    skipped = {id_column} | (others - named if named else set())
    compartments: dict[str, set[str]] = defaultdict(set)
    for row in rows[position + 1 :]:
        if isoform := proteome.find(row.cell(id_column)).isoform:
            cells = (cell for column, cell in enumerate(row.cells) if column not in skipped)
            names = re.split(r"[;,|]", "|".join(cells).lower())
            compartments[isoform.id] |= {name.strip(" .") for name in names} - _UNKNOWN
    if not any(compartments.values()):
        raise UserError(f"{path}: no row has one of the FASTA's proteins and a compartment.")
    return compartments
