"""MITAB, the table in which IntAct and other databases exchange interactions."""

import re
from collections.abc import Iterator
from pathlib import Path

from rhizoflow.interactions.files.rows import NOT_PHYSICAL, NOT_PROTEINS, Names, PairRow
from rhizoflow.io.tables.rows import Row, tabbed_rows

# Columns, counted from 0. Those of interactor B follow those of A. Version 2.5 ends after 15.
_NAME_COLUMNS_OF_A = (0, 2, 4)  # its ID, its alternative IDs and its aliases
_NAME_COLUMNS_OF_B = (1, 3, 5)
_DETECTION_METHOD = 6
_INTERACTION_TYPE = 11
_INTERACTOR_TYPES = (20, 21)
_IS_NEGATIVE = 35

# A cell lists entries such as `uniprotkb:At2g02020(locus name)`, parted by `|`.
_ENTRY = re.compile(r'(?P<database>[^:]+):"?(?P<name>[^"(]+)')
_OWN_RECORD_NUMBERS = ("biogrid", "intact", "psi-mi")  # databases whose names no FASTA has
_ISOFORM_OR_CHAIN = re.compile(r"-(\d+|PRO_\d+)$")

_NOT_PHYSICAL_TYPE = re.compile("genetic|sensu|colocali[sz]ation", re.IGNORECASE)
_PROTEIN_TYPE = re.compile(r"-?$|.*MI:032[679]")  # unstated, protein, peptide or unknown
_NUCLEIC_ACID_METHOD = re.compile(
    r"one.hybrid|chromatin immunoprecipitation|\bchip\b|rna immunoprecipitation|\bclip\b"
    r"|electrophoretic mobility|affinity capture-rna|protein-rna",
    re.IGNORECASE,
)


def is_mitab(start: str) -> bool:
    return bool(re.search(r'\t"?psi-mi:"*MI:|^#ID\(s\) interactor A\t', start, re.MULTILINE))


def mitab_rows(path: Path) -> Iterator[PairRow]:
    for row in tabbed_rows(path):
        if not row.cells[0].startswith(("#", "ID(s) interactor A")):
            names = _names(row, _NAME_COLUMNS_OF_A), _names(row, _NAME_COLUMNS_OF_B)
            label = int(row.cell(_IS_NEGATIVE).lower() != "true")
            yield PairRow(row.line, names, label, problem=_problem(row))


def _names(row: Row, columns: tuple[int, ...]) -> Names:
    """An isoform or a chain also stands for its whole entry."""
    names = []
    for column in columns:
        for text in row.cell(column).split("|"):
            entry = _ENTRY.match(text)
            if entry and entry["database"] not in _OWN_RECORD_NUMBERS:
                name = entry["name"].strip()
                names += [name, _ISOFORM_OR_CHAIN.sub("", name)]
    written_id = row.cell(columns[0]).strip("-")
    return tuple(dict.fromkeys(names or filter(None, [written_id])))


def _problem(row: Row) -> str:
    types = [row.cell(column) for column in _INTERACTOR_TYPES]
    if not all(map(_PROTEIN_TYPE.match, types)):
        return NOT_PROTEINS
    are_types_stated = all(text.strip("-") for text in types)
    if not are_types_stated and _NUCLEIC_ACID_METHOD.search(row.cell(_DETECTION_METHOD)):
        return NOT_PROTEINS
    return NOT_PHYSICAL if _NOT_PHYSICAL_TYPE.search(row.cell(_INTERACTION_TYPE)) else ""
