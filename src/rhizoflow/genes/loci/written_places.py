"""Cells that hold a whole place, such as Chr1:24,680,000-24,900,000 or S1_24102792."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.loci.layout import Layout
from rhizoflow.genes.loci.regions import (
    SMALL_NUMBER,
    Marker,
    Region,
    chromosome_key,
    is_region,
    is_written_out,
    parse_bases,
    parse_place,
)
from rhizoflow.io.tables.rows import Row, cell_at

_ROWS_SAMPLED = 20


def place_in(path: Path, row: Row, text: str) -> Region | Marker:
    try:
        return parse_place(text)
    except UserError as error:
        raise UserError(f"{path}: line {row.line}: {error}") from None


def written_column(body: Sequence[Row]) -> int | None:
    """The one with whole places. Intervals come before positions, and those before markers."""
    tests = (is_region, is_typed_place, is_written_out)
    return next((column for test in tests for column in columns_of(body, test)), None)


def is_typed_place(cell: str) -> bool:
    return ":" in cell and is_written_out(cell)


def columns_of(body: Sequence[Row], kind: Callable[[str], bool]) -> list[int]:
    """Those in which most cells are whole places of that kind."""
    sample = body[:_ROWS_SAMPLED]
    fitting = Counter(
        column
        for row in sample
        for column, cell in enumerate(row.cells)
        if is_written_out(cell) and kind(cell)
    )
    return sorted(column for column, cells in fitting.items() if 2 * cells > len(sample))


def region_between(path: Path, row: Row, left: int, right: int) -> Region:
    match place_in(path, row, row.cell(left)), place_in(path, row, row.cell(right)):
        case Marker() as first, Marker() as last if _share_a_chromosome(first, last):
            return Region(first.chromosome, *sorted([first.position, last.position]))
    raise UserError(f"{path}: the ends in line {row.line} are not two positions of one chromosome.")


def _share_a_chromosome(one: Region | Marker, other: Region | Marker) -> bool:
    return chromosome_key(one.chromosome) == chromosome_key(other.chromosome)


def refuse_unread_ends(
    layout: Layout, body: Sequence[Row], places: Sequence[Region | Marker]
) -> None:
    """A window around a QTL's peak or first marker must not stand in for its whole interval."""
    doubted = [
        (row, place.name, ends)
        for row, place in zip(body, places, strict=True)
        if isinstance(place, Marker) and (ends := _likely_ends(layout, row, place))
    ]
    if 2 * len(doubted) > len(body):
        row, name, ends = doubted[0]
        raise UserError(
            f"{layout.path}: line {row.line} has other positions ({some_of(ends)}) beside {name}. "
            "If it is an interval, head its columns chromosome, start and end. If not, take the "
            "others out."
        )


def _likely_ends(layout: Layout, row: Row, marker: Marker) -> list[str]:
    """The row's other positions, if they and the marker seem to make an interval."""
    others = _other_positions(layout, row, marker)
    cells = [row.cells[column] for column in others]
    enclose_it = bool(others) and min(others.values()) < marker.position < max(others.values())
    # A heading that spans a start and an end stands above the start alone.
    lack_heading = any(column and not cell_at(layout.headings, column) for column in others)
    has_two_markers = any(map(is_written_out, cells)) and sum(map(is_written_out, row.cells)) > 1
    return cells if enclose_it or lack_heading or has_two_markers else []


def _other_positions(layout: Layout, row: Row, marker: Marker) -> dict[int, int]:
    """By column: the cells that could be another position on the marker's chromosome."""
    positions = {}
    for column, cell in enumerate(row.cells):
        if not is_written_out(cell):
            positions[column] = int(parse_bases(cell, layout.unit(column)) or 0)
        elif isinstance(other := place_in(layout.path, row, cell), Marker):
            positions[column] = other.position if _share_a_chromosome(marker, other) else 0
    return {
        column: position
        for column, position in positions.items()
        if position >= SMALL_NUMBER and position != marker.position
    }
