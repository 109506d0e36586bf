"""The one place where pairs are read: tables, BioGRID, MITAB and STRING's links."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.files import check_input, check_is_data, open_text
from rhizoflow.io.tables import Row, is_workbook, looks_like_id, read_rows
from rhizoflow.progress import say

MAX_PAIRS = 5_000_000
MAX_LINKS = 100_000_000
NOT_PHYSICAL = "not a physical interaction"

_END = r"(protein|gene|interactor|partner|node|id|accession|uniprot|locus|seq|p)?( ?id)? ?"
_HEADINGS = {
    "first": rf"{_END}[a1]( id)?|bait|source|from",
    "second": rf"{_END}[b2]( id)?|prey|target|to",
    "label": r"labels?|class|interacts?|interacting|y",
    "split": r"split|set|partition",
}
_LABELS = dict.fromkeys(["1", "1.0", "1,0", "+1", "true", "yes", "positive", "pos"], 1)
_LABELS |= dict.fromkeys(["0", "0.0", "0,0", "-1", "false", "no", "negative", "neg"], 0)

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


def read_pairs(path: Path, min_score: float = 0, labelled: bool = True) -> list[PairRow]:
    """Without `labelled`, a table's other columns may hold anything."""
    rows = list(islice(_rows(path, min_score, labelled), MAX_PAIRS + 1))
    if len(rows) > MAX_PAIRS:
        raise UserError(f"{path}: past the limit of {MAX_PAIRS:,} pairs. Split the file.")
    if not rows:
        raise UserError(f"{path}: found no pairs.")
    return rows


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


def _rows(path: Path, min_score: float, labelled: bool) -> Iterator[PairRow]:
    start = ""
    if not is_workbook(path):
        with open_text(path) as text:
            start = text.read(1 << 16)
    if re.search(r"^protein1[ \t]protein2[ \t].*combined_score", start, re.MULTILINE):
        return _string_rows(path, min_score)
    if "BioGRID Interaction ID\t" in start:
        return _biogrid_rows(path)
    if re.search(r'\t"?psi-mi:"*MI:|^#ID\(s\) interactor A\t', start, re.MULTILINE):
        return _mitab_rows(path)
    return _table_rows(path, labelled)


def _string_rows(path: Path, min_score: float) -> Iterator[PairRow]:
    links = read_string_links(path)
    strong = links[links["combined_score"] >= min_score]
    if weak := len(links) - len(strong):  # millions, so they get no rows of their own
        say(f"{path}: left out {weak:,} of {len(links):,} links that score under {min_score:g}")
    for position, first, second in strong[["protein1", "protein2"]].itertuples():
        yield PairRow(position + 2, ((first,), (second,)))


def _tabbed_rows(path: Path) -> Iterator[Row]:
    """Both databases leave quotes unbalanced, so a CSV reader would join their lines."""
    check_input(path)
    with open_text(path) as text:
        for number, line in enumerate(text, start=1):
            if line.strip():
                yield Row(number, [cell.strip('" \n') for cell in line.split("\t")])


def _biogrid_rows(path: Path) -> Iterator[PairRow]:
    rows = _tabbed_rows(path)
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

    for row in _tabbed_rows(path):
        if not row.cells[0].startswith("#"):
            label = int(row.cell(_MITAB_NEGATIVE).lower() != "true")
            problem = NOT_PHYSICAL if _MITAB_NOT_PHYSICAL.search(row.cell(_MITAB_TYPE)) else ""
            yield PairRow(row.line, (names(row, 0), names(row, 1)), label, problem=problem)


def _table_rows(path: Path, labelled: bool) -> Iterator[PairRow]:
    rows = read_rows(path)
    if all(len(row.cells) == 1 for row in rows):
        rows = [Row(row.line, row.cells[0].split()) for row in rows]
    columns, rows = _find_columns(path, rows)
    if labelled and "label" not in columns:
        _refuse_unnamed_labels(path, rows, set(columns.values()))
    for row in rows:
        cells = {role: row.cell(column) for role, column in columns.items()}
        names = tuple(tuple(cells[end].lstrip(">").split()[:1]) for end in ("first", "second"))
        label = _LABELS.get(cells.get("label", "1").lower()) if labelled else 1
        if label is None:
            raise UserError(
                f"{path}: line {row.line} has the label {cells['label'][:30]!r}, not 1 or 0. "
                "Name the columns protein_a, protein_b and label in the first row."
            )
        yield PairRow(row.line, names, label, cells.get("split", "").lower())


def _find_columns(path: Path, rows: list[Row]) -> tuple[dict[str, int], list[Row]]:
    """The column of each role, and the rows of data."""
    for position, row in enumerate(rows[:20]):
        cells = [re.sub(r"[\W_]+", " ", cell.lower()).strip() for cell in row.cells]
        columns = {
            role: column
            for role, pattern in _HEADINGS.items()
            for column in reversed(range(len(cells)))
            if re.fullmatch(pattern, cells[column])
        }
        # P1 and P2, or A and B, can be headings, but can also be proteins of later rows.
        later = {cell for other in rows[position + 1 : position + 1000] for cell in other.cells}
        if {"first", "second"} <= columns.keys():
            ends = {row.cells[columns[end]] for end in ("first", "second")}
            if "label" in columns or max(map(len, ends)) > 2 or not ends & later:
                return columns, rows[position + 1 :]
        if any(looks_like_id(cell) for cell in row.cells[:2]):
            break
    first = next((n for n, row in enumerate(rows) if len(row.cells) > 1), None)
    if first is None:
        raise UserError(f"{path}: a pair table needs two columns, protein_a and protein_b.")
    for title in rows[:first]:
        say(f"{path}: took line {title.line} for a title: {title.cells[0][:60]}")
    width = max(len(row.cells) for row in rows)
    return dict(zip(_HEADINGS, range(width), strict=False)), rows[first:]


def _refuse_unnamed_labels(path: Path, rows: list[Row], known: set[int]) -> None:
    """Without a label column every pair is a positive, which must not befall real negatives."""
    for column in set(range(max((len(row.cells) for row in rows), default=0))) - known:
        if {_LABELS.get(row.cell(column).lower()) for row in rows} == {0, 1}:
            raise UserError(
                f"{path}: column {column + 1} looks like labels. "
                "Head it `label`, or delete it if every pair interacts."
            )
