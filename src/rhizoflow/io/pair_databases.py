"""The downloads of interaction databases: BioGRID, MITAB and STRING's links."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.tables import MAX_ROWS, Row, tabbed_rows
from rhizoflow.io.text import check_input, check_is_data, open_text

log = logging.getLogger(__name__)

MAX_LINKS = 100_000_000
NOT_PHYSICAL = "not a physical interaction"

_LINK_COLUMNS = {"protein1": "category", "protein2": "category", "combined_score": "float32"}
_BIOGRID_NAMES = (
    "SWISS-PROT Accessions",
    "Systematic Name",
    "TREMBL Accessions",
    "REFSEQ Accessions",
    "Entrez Gene",
    "Official Symbol",
)
_MITAB_TYPE, _MITAB_NEGATIVE = 11, 35
_MITAB_NAME = re.compile(r'(?:^|\|)(?!biogrid:|intact:|psi-mi:)[^:|]+:"?([^|"(]+)')
_MITAB_NOT_PHYSICAL = re.compile("genetic|sensu|colocali[sz]ation", re.IGNORECASE)
_ISOFORM_OR_CHAIN = re.compile(r"-(\d+|PRO_\d+)$")


class PairRow(NamedTuple):
    line: int
    names: tuple[tuple[str, ...], ...]  # for each of the two proteins, the best name first
    label: int = 1
    split: str = ""
    problem: str = ""


def database_rows(path: Path, min_score: float) -> Iterator[PairRow] | None:
    """None if the file is in none of these formats."""
    with open_text(path) as text:
        start = text.read(1 << 16)
    if re.search(r"^protein1[ \t]protein2[ \t].*combined_score", start, re.MULTILINE):
        return _string_rows(path, min_score)
    if "BioGRID Interaction ID\t" in start:
        return _biogrid_rows(path)
    if re.search(r'\t"?psi-mi:"*MI:|^#ID\(s\) interactor A\t', start, re.MULTILINE):
        return _mitab_rows(path)
    return None


def read_string_links(path: Path) -> pd.DataFrame:
    check_is_data(path)
    with open_text(path) as text:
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
    check_input(path, MAX_ROWS)
    rows = tabbed_rows(path)
    headings = next(row.cells for row in rows if "BioGRID Interaction ID" in row.cells[0])
    for row in rows:
        cells = dict(zip(headings, row.cells, strict=False))
        names = tuple(
            tuple(
                name
                for kind in _BIOGRID_NAMES
                for name in cells.get(f"{kind} Interactor {end}", "").split("|")
                if name not in ("", "-")
            )
            for end in "AB"
        )
        is_genetic = cells.get("Experimental System Type", "").lower() == "genetic"
        is_colocated = cells.get("Experimental System", "").lower() == "co-localization"
        if not row.cells[0].startswith("#"):
            yield PairRow(row.line, names, problem=NOT_PHYSICAL * (is_genetic or is_colocated))


def _mitab_rows(path: Path) -> Iterator[PairRow]:
    def names(row: Row, end: int) -> tuple[str, ...]:
        """From its ID, alternative IDs and aliases. An isoform also stands for its entry."""
        found = (n.strip() for at in (0, 2, 4) for n in _MITAB_NAME.findall(row.cell(end + at)))
        spelt = [own for name in found for own in (name, _ISOFORM_OR_CHAIN.sub("", name))]
        return tuple(dict.fromkeys(spelt or filter(None, [row.cell(end).strip("-")])))

    check_input(path, MAX_ROWS)
    for row in tabbed_rows(path):
        if not row.cells[0].startswith("#"):
            label = int(row.cell(_MITAB_NEGATIVE).lower() != "true")
            problem = NOT_PHYSICAL if _MITAB_NOT_PHYSICAL.search(row.cell(_MITAB_TYPE)) else ""
            yield PairRow(row.line, (names(row, 0), names(row, 1)), label, problem=problem)
