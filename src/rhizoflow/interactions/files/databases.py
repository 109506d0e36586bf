"""The downloads of interaction databases: BioGRID, MITAB and STRING's links."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.interactions.files.rows import NOT_PHYSICAL, NOT_PROTEINS, Names, PairRow
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_input, check_is_data, open_text
from rhizoflow.io.tables.rows import MAX_ROWS, Row, tabbed_rows

log = logging.getLogger(__name__)

MAX_LINKS = 100_000_000

_LINK_COLUMNS = {"protein1": "category", "protein2": "category", "combined_score": "float32"}
_BIOGRID_NAMES = (
    "SWISS-PROT Accessions",
    "Systematic Name",
    "TREMBL Accessions",
    "REFSEQ Accessions",
    "Entrez Gene",
    "Official Symbol",
)

# MITAB's columns, counted from 0. Those of interactor B follow those of A. 2.5 has only 15.
_NAME_COLUMNS_OF_A = (0, 2, 4)  # its ID, its alternative IDs and its aliases
_NAME_COLUMNS_OF_B = (1, 3, 5)
_DETECTION_METHOD = 6
_INTERACTION_TYPE = 11
_INTERACTOR_TYPES = (20, 21)
_IS_NEGATIVE = 35

_MITAB_START = re.compile(r'\t"?psi-mi:"*MI:|^#ID\(s\) interactor A\t', re.MULTILINE)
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


def database_rows(path: Path, min_score: float) -> Iterator[PairRow] | None:
    """None if the file is in none of these formats."""
    with open_text(path, Content.TABLE) as text:
        start = text.read(1 << 16)
    if re.search(r"^protein1[ \t]protein2[ \t].*combined_score", start, re.MULTILINE):
        return _string_rows(path, min_score)
    if "BioGRID Interaction ID\t" in start:
        check_input(path, MAX_ROWS, Content.TABLE)
        return _biogrid_rows(path)
    if _MITAB_START.search(start):
        check_input(path, MAX_ROWS, Content.TABLE)
        return _mitab_rows(path)
    return None


def read_string_links(path: Path) -> pd.DataFrame:
    check_is_data(path, Content.TABLE)
    with open_text(path, Content.TABLE) as text:
        try:
            links = pd.read_csv(
                text,
                sep=r"\s+",
                usecols=list(_LINK_COLUMNS),
                dtype=_LINK_COLUMNS,
                nrows=MAX_LINKS + 1,
                na_filter=False,
            )
        except ValueError as error:
            raise UserError(f"{path}: not a STRING links file ({error}).") from error
    if len(links) > MAX_LINKS:
        raise UserError(f"{path}: past the limit of {MAX_LINKS:,} links. Take one species' file.")
    return links


def _string_rows(path: Path, min_score: float) -> Iterator[PairRow]:
    links = read_string_links(path)
    strong = links[links["combined_score"] >= min_score]
    if len(strong) > MAX_ROWS:
        raise UserError(f"{path}: past the limit of {MAX_ROWS:,} pairs. Raise `min_score`.")
    if weak := len(links) - len(strong):  # millions, so they get no rows of their own
        log.info(
            f"{path}: left out {weak:,} of {len(links):,} links that score under {min_score:g}"
        )
    for position, first, second in strong[["protein1", "protein2"]].itertuples():
        yield PairRow(position + 2, ((first,), (second,)))


def _biogrid_rows(path: Path) -> Iterator[PairRow]:
    rows = tabbed_rows(path)
    headings = next((row.cells for row in rows if "BioGRID Interaction ID" in row.cells[0]), [])
    for row in rows:
        if not row.cells[0].startswith("#"):
            cells = dict(zip(headings, row.cells, strict=False))
            names = _biogrid_names(cells, "A"), _biogrid_names(cells, "B")
            yield PairRow(row.line, names, problem=_biogrid_problem(cells))


def _biogrid_names(cells: dict[str, str], interactor: str) -> Names:
    lists = (cells.get(f"{kind} Interactor {interactor}", "") for kind in _BIOGRID_NAMES)
    return tuple(name for names in lists for name in names.split("|") if name not in ("", "-"))


def _biogrid_problem(cells: dict[str, str]) -> str:
    system = cells.get("Experimental System", "").lower()
    if re.search(r"\b[rd]na\b", system):  # such a row names the RNA by its gene
        return NOT_PROTEINS
    is_genetic = cells.get("Experimental System Type", "").lower() == "genetic"
    return NOT_PHYSICAL if is_genetic or system == "co-localization" else ""


def _mitab_rows(path: Path) -> Iterator[PairRow]:
    for row in tabbed_rows(path):
        if not row.cells[0].startswith(("#", "ID(s) interactor A")):
            names = _mitab_names(row, _NAME_COLUMNS_OF_A), _mitab_names(row, _NAME_COLUMNS_OF_B)
            label = int(row.cell(_IS_NEGATIVE).lower() != "true")
            yield PairRow(row.line, names, label, problem=_mitab_problem(row))


def _mitab_names(row: Row, columns: tuple[int, ...]) -> Names:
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


def _mitab_problem(row: Row) -> str:
    types = [row.cell(column) for column in _INTERACTOR_TYPES]
    if not all(map(_PROTEIN_TYPE.match, types)):
        return NOT_PROTEINS
    are_types_stated = all(text.strip("-") for text in types)
    if not are_types_stated and _NUCLEIC_ACID_METHOD.search(row.cell(_DETECTION_METHOD)):
        return NOT_PROTEINS
    return NOT_PHYSICAL if _NOT_PHYSICAL_TYPE.search(row.cell(_INTERACTION_TYPE)) else ""
