"""Which columns of a user's table hold the two proteins, the label and the split."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headings import (
    FIRST_PARTNER,
    ROWS_ABOVE_DATA,
    SECOND_PARTNER,
    columns_headed,
    with_row_numbers,
)
from rhizoflow.genes.identifiers import GeneFinder, looks_like_id, shape_of
from rhizoflow.genes.layout import (
    GeneColumn,
    fullest,
    id_like_columns,
    known_gene_columns,
    sample_of,
)
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import Row

log = logging.getLogger(__name__)

Ends = tuple[list[int], list[int]]  # for each protein, the columns that name it, the best first


@dataclass(frozen=True)
class PairColumns:
    ends: Ends
    start: int  # the position of the first row of data
    label: int | None = None
    split: int | None = None
    string_score: int | None = None
    is_sif: bool = False  # a source, a kind of interaction, and any number of targets


def find_pair_columns(path: Path, rows: Sequence[Row], find_gene: GeneFinder) -> PairColumns:
    sample = sample_of(rows)
    known = fullest(known_gene_columns(sample, find_gene))
    if (position := _named_heading(rows)) is not None:
        headings = with_row_numbers(rows[position].cells, sample[position + 1 :])
        ends = _ends_by_heading(headings)
        named = {*ends[0], *ends[1]}
        if known and not named & {found.column for found in known}:
            ends = _ends_by_genes(path, known) or ends
        return _headed(headings, ends, position + 1)

    start = next((position for position, row in enumerate(rows) if len(row.cells) > 1), None)
    if start is None:
        raise UserError(f"{path}: a pair table needs two columns, protein_a and protein_b.")
    candidates = known or fullest(id_like_columns(sample))
    if _is_sif(sample[start:], candidates):
        return PairColumns(([0], [2]), 0, is_sif=True)
    if [found.column for found in candidates[:2]] == [0, 1] and _are_partners(*candidates[:2]):
        ends = [0], [1]
    else:
        ends = _ends_by_genes(path, candidates if known else candidates[:2]) or ([0], [1])
    data_start = _first_pair(rows, start, ends, known)
    for title in rows[:data_start]:
        log.info(f"{path}: took line {title.line} for a heading: {' '.join(title.cells)[:60]}")
    if data_start > start:
        return _headed(
            with_row_numbers(rows[data_start - 1].cells, sample[data_start:]), ends, data_start
        )
    width, after = max(len(row.cells) for row in rows), max(*ends[0], *ends[1]) + 1
    label, split = (column if column < width else None for column in (after, after + 1))
    return PairColumns(ends, start, label, split)


def _ends_by_heading(headings: Sequence[str]) -> Ends:
    firsts = columns_headed(headings, FIRST_PARTNER)[:1]
    seconds = columns_headed(headings, SECOND_PARTNER)[:1]
    return (
        columns_headed(headings, ["node1 string id"]) + firsts,
        columns_headed(headings, ["node2 string id"]) + seconds,
    )


def _headed(headings: Sequence[str], ends: Ends, start: int) -> PairColumns:
    def first(pattern: str) -> int | None:
        return min(columns_headed(headings, [pattern]), default=None)

    is_from_string = first("node1|protein1") is not None
    return PairColumns(
        ends,
        start,
        label=first("labels?|class|interacts?|interacting|y"),
        split=first("split|set|partition"),
        string_score=first("combined score") if is_from_string else None,
    )


def _named_heading(rows: Sequence[Row]) -> int | None:
    """The position of a row such as `protein_a protein_b`."""
    for position, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        headings = row.cells
        firsts, seconds = _ends_by_heading(headings)
        if firsts and seconds:
            # P1 and P2, or A and B, can be headings, but can also be proteins of later rows.
            ends = {row.cells[firsts[0]], row.cells[seconds[0]]}
            later = {cell for below in rows[position + 1 : position + 1000] for cell in below.cells}
            has_label = _headed(headings, (firsts, seconds), 0).label is not None
            if has_label or max(map(len, ends)) > 2 or not ends & later:
                return position
        if any(map(looks_like_id, row.cells[:2])):
            break
    return None


def _is_sif(rows: Sequence[Row], candidates: Sequence[GeneColumn]) -> bool:
    columns = {found.column for found in candidates}
    kinds = [row.cell(1) for row in rows if len(row.cells) > 1]
    are_words = all(kind and not is_number(kind) and not looks_like_id(kind) for kind in kinds)
    is_repeated = len(set(kinds)) <= max(2, len(kinds) // 2) and kinds.count(kinds[0]) > 1
    is_table = len({len(row.cells) for row in rows}) == 1 and len(rows[0].cells) > 3
    further = [cell for row in rows for cell in row.cells[3:]]
    has_only_targets = 3 in columns or (all(map(looks_like_id, further)) and not is_table)
    is_usual = kinds[0].lower() in ("pp", "pd", "pr")
    has_ends = 1 not in columns and {0, 2} <= columns
    return has_ends and are_words and has_only_targets and (is_usual or is_repeated)


def _are_partners(first: GeneColumn, second: GeneColumn) -> bool:
    return first.differs_from(second) or first.gene_by_line.keys().isdisjoint(second.gene_by_line)


def _ends_by_genes(path: Path, candidates: Sequence[GeneColumn]) -> Ends | None:
    """Columns that give the same genes, as an ID and a symbol do, name the same protein."""
    groups: list[list[GeneColumn]] = []
    for found in candidates:
        same = next((group for group in groups if not _are_partners(group[0], found)), None)
        if same is None:
            groups.append([found])
        else:
            same.append(found)
    if len(groups) > 2:
        raise UserError(
            f"{path}: columns {some_of(group[0].column + 1 for group in groups)} all hold genes. "
            "Head the two that you mean protein_a and protein_b."
        )
    if len(groups) < 2:
        return None
    return [found.column for found in groups[0]], [found.column for found in groups[1]]


def _first_pair(rows: Sequence[Row], start: int, ends: Ends, known: Sequence[GeneColumn]) -> int:
    """Past headings in any words, which look nothing like the IDs below them."""
    known_lines = {line for found in known for line in found.gene_by_line}
    top = rows[start : start + ROWS_ABOVE_DATA]
    names = [[row.cell(column) for column in (*ends[0], *ends[1])] for row in top]
    for position, row in enumerate(top):
        later_shapes = {shape_of(name) for later in names[position + 1 :] for name in later}
        ids = list(filter(looks_like_id, names[position]))
        is_like_data = any(
            shape_of(name) in later_shapes or re.search(r"\d\d", name) for name in ids
        )
        if row.line in known_lines or is_like_data:
            return start + position
        if any(map(is_number, row.cells)):
            break
    return start
