"""The values of --region: places as they are typed, BED files, and tables with headings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headings import columns_headed, plain
from rhizoflow.genes.loci.layout import (
    CHROMOSOME,
    END,
    LEFT_MARKER,
    NAME,
    NOT_IN_BASES,
    ONE_POINT,
    POSITION,
    RIGHT_MARKER,
    START,
    UNCLEAR_POINT,
    Layout,
    find_layout,
    has_position,
)
from rhizoflow.genes.loci.markers import MarkerTable
from rhizoflow.genes.loci.regions import (
    CENTIMORGANS,
    SMALL_NUMBER,
    Interval,
    Marker,
    Region,
    is_place,
    is_region,
    is_written_out,
    marker_at,
    parse_bases,
    parse_place,
    region_name,
)
from rhizoflow.genes.loci.written_places import (
    columns_of,
    is_typed_place,
    place_in,
    refuse_unread_ends,
    region_between,
    written_column,
)
from rhizoflow.io.tables.lines import PADDING, find_delimiter
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import Row, Sheet, read_sheet

_NEEDS_HEADINGS = "Head its columns chromosome, start, end and name, or chromosome and position."
# The commas of Chr1:24,680,000-24,900,000 part no cells.
_WITH_COMMAS = re.compile(
    r": ?\d{1,3}(,\d{3})+(?![\d.])([^\w,;\t\n]{1,3}\d{1,3}(,\d{3})+(?![\d.]))?"
)


class NamedPlace(NamedTuple):
    place: Region | Marker
    name: str = ""


def read_regions(texts: Iterable[str | Path], window: int) -> list[Interval]:
    """Each is a place, or a file of them. A single position gets `window` bases on each side."""
    places = []
    for text in texts:
        if isinstance(text, Path) or is_file_name(text):
            places += read_places(Path(text))
        elif is_place(text) or CENTIMORGANS.search(text):
            places.append(NamedPlace(parse_place(text)))
        else:
            raise UserError(
                f"{text[:60]!r} is neither a region, such as Chr1:24,680,000-24,900,000, nor a "
                "file."
            )
    return with_distinct_names(list(dict.fromkeys(_interval(*named, window) for named in places)))


def is_file_name(text: str) -> bool:
    return not (":" in text and is_place(text)) and (text == "-" or Path(text[:250]).exists())


def with_distinct_names(intervals: Sequence[Interval]) -> list[Interval]:
    """Several QTL may be named for one trait."""
    uses = Counter(interval.name for interval in intervals)
    return [
        interval._replace(name=f"{interval.name} ({region_name(interval.region)})")
        if uses[interval.name] > 1
        else interval
        for interval in intervals
    ]


def _interval(place: Region | Marker, name: str, window: int) -> Interval:
    name = " ".join(name.split())
    if isinstance(place, Region):
        return Interval(name or region_name(place), place)
    region = Region(place.chromosome, max(place.position - window, 1), place.position + window)
    return Interval(name or place.name, region, place)


def read_places(path: Path) -> list[NamedPlace]:
    start = MarkerTable(path)  # a whole GWAS is past the limit of other tables
    if start.layout and start.layout.is_of_markers:
        raise UserError(f"{path}: this is a table of markers with p-values. Give it as --gwas.")
    sheet = read_sheet(path, has_position)
    rows = rows_of_places(sheet)
    layout = find_layout(path, rows, sheet.delimiter)
    body = [row for row in rows if not layout or row.line > layout.line]
    if not body:
        raise UserError(f"{path}: there is no region in it.")
    if layout is None:
        return list(_without_headings(path, body))
    body = [row for row in body if row.cells != layout.headings]  # of files that were joined
    places = list(_by_headings(layout, body))
    refuse_unread_ends(layout, body, places)
    return list(map(NamedPlace, places, _names(layout, body)))


def rows_of_places(sheet: Sheet) -> list[Row]:
    """A line that is one place stays one cell, whatever spaces and commas it has."""
    lines = [
        _WITH_COMMAS.sub(lambda found: found[0].replace(",", ""), line) for line in sheet.lines
    ]
    delimiter = sheet.delimiter if lines == sheet.lines else find_delimiter(lines)
    rows = []
    for row in Sheet(sheet.path, lines, delimiter).rows():
        line = lines[row.line - 1].strip(PADDING)
        if "\t" not in line and is_written_out(line):
            rows.append(Row(row.line, [line]))
        elif len(row.cells) == 1 and any(map(is_written_out, line.split())):
            rows.append(Row(row.line, line.split()))  # a place and its name
        else:
            rows.append(row)
    return rows


def _by_headings(layout: Layout, body: Sequence[Row]) -> Iterator[Region | Marker]:
    """An interval comes before a position, which may be only its peak."""
    path = layout.path
    chromosome, ranges = layout.column(CHROMOSOME), layout.column_of_ranges()
    position = layout.column(POSITION) if ranges is None else ranges
    start, end = layout.column(START), layout.column(END)
    points, written = columns_of(body, is_written_out), written_column(body)
    has_own_column = chromosome is not None and position is not None and position not in points
    left, right = (
        [at for at in columns_headed(layout.headings, side) if at in points]
        for side in (LEFT_MARKER, RIGHT_MARKER)
    )
    if left and right and (start is None or start in points):
        yield from (region_between(path, row, left[0], right[0]) for row in body)
    elif chromosome is not None and start is not None and end is not None:
        is_bed = ".bed" in path.suffixes or plain(layout.headings[start]) == "chromstart"
        either = layout.unit(start) or layout.unit(end)  # it may be written only once
        for row in body:
            first, last = (_bases(path, row, at, layout.unit(at) or either) for at in (start, end))
            yield _region(path, row, chromosome, first, last, is_bed)
    elif written is not None and (not has_own_column or written in columns_of(body, is_region)):
        yield from (place_in(path, row, row.cell(written)) for row in body)
    elif chromosome is not None and position is not None:
        for row in body:
            name, cell = _chromosome(path, row, chromosome), row.cell(position)
            if is_number(cell) or parse_bases(cell) is not None:
                yield marker_at(name, _bases(path, row, position, layout.unit(position)))
            else:
                yield place_in(path, row, layout.as_region(name, row, position))
    else:
        layout.refuse_centimorgans()
        raise UserError(
            f"{path}: its headings ({some_of(layout.headings, 8)}) tell no place. {_NEEDS_HEADINGS}"
        )


def _names(layout: Layout, body: Sequence[Row]) -> list[str]:
    """From the best column of names, or else from R's row names, if they are more than numbers."""
    columns = columns_headed(layout.headings, NAME)
    if not layout.headings[0] and not all(row.cells[0].isdigit() for row in body):
        columns.append(0)
    places = [layout.column(POSITION), *columns_of(body, is_typed_place)[:1]]
    for column in columns:
        cells = [row.cell(column) for row in body]
        if any(cells) and column not in places:
            return ["" if cell == "." else cell for cell in cells]
    return [""] * len(body)


def _without_headings(path: Path, rows: Sequence[Row]) -> Iterator[NamedPlace]:
    if not any(re.search(r"\d", cell) for cell in rows[0].cells) and len(rows) > 1:
        if len(rows[0].cells) > 1 and written_column(rows[1:]) is None:
            raise UserError(
                f"{path}: its headings ({some_of(rows[0].cells)}) tell no place. {_NEEDS_HEADINGS}"
            )
        rows = rows[1:]
    rows = [Row(row.line, part) for row in rows for part in _one_place_each(row.cells)]
    is_bed = all(parse_bases(rows[0].cell(column)) is not None for column in (1, 2))
    written = written_column(rows)
    if written is not None and (not is_bed or ":" in rows[0].cell(written)):
        places = [place_in(path, row, row.cell(written)) for row in rows]
        if len(columns_of(rows, is_written_out)) > 1:
            refuse_unread_ends(Layout(path, 0, [], rows), rows, places)
        for row, place in zip(rows, places, strict=True):
            others = [cell for at, cell in enumerate(row.cells) if at != written and cell]
            yield NamedPlace(place, next((cell for cell in others if not is_number(cell)), ""))
    elif is_bed and not _is_shifted(rows):
        for row in rows:
            region = _region(path, row, 0, _bases(path, row, 1), _bases(path, row, 2), is_bed=True)
            yield NamedPlace(region, "" if row.cell(3) == "." else row.cell(3))
    elif all(len(row.cells) == 2 for row in rows):
        yield from (
            NamedPlace(marker_at(_chromosome(path, row, 0), _bases(path, row, 1))) for row in rows
        )
    elif len(rows[0].cells) == 1:
        yield from (NamedPlace(place_in(path, row, row.cells[0])) for row in rows)
    else:
        raise UserError(
            f"{path}: it has no headings that are known, and is not BED. {_NEEDS_HEADINGS}"
        )


def _one_place_each(cells: list[str]) -> list[list[str]]:
    """Several places may be typed on one line. But a marker beside a region is its name."""
    are_alike = len({":" in cell for cell in cells}) == 1
    return [[cell] for cell in cells] if are_alike and all(map(is_written_out, cells)) else [cells]


def _is_shifted(rows: Sequence[Row]) -> bool:
    """Whether a name or a row's number comes first, so that BED's start would be the chromosome."""
    for row in rows:
        second, third, fourth = (parse_bases(row.cell(column)) for column in (1, 2, 3))
        if (
            second is None
            or third is None
            or fourth is None
            or second >= SMALL_NUMBER
            or fourth < third
        ):
            return False
    return True


def _region(path: Path, row: Row, chromosome: int, first: int, last: int, is_bed: bool) -> Region:
    """BED counts from 0, and leaves out the end."""
    if first > last:
        raise UserError(f"{path}: line {row.line} ends before it starts.")
    return Region(_chromosome(path, row, chromosome), min(first + is_bed, last), last)


def _chromosome(path: Path, row: Row, column: int) -> str:
    if not row.cell(column):
        raise UserError(f"{path}: line {row.line} has no chromosome.")
    return row.cell(column).replace(" ", "").removesuffix(".0")  # 1.0 in a column with gaps


def _bases(path: Path, row: Row, column: int, unit: str = "") -> int:
    cell = row.cell(column)
    has_decimal_comma = "." not in cell and unit and (unit == "m" or parse_bases(cell) is None)
    bases = parse_bases(cell.replace(",", ".") if has_decimal_comma else cell, unit)
    mistake = f"{path}: line {row.line} has the position {cell[:30]!r}"
    if not unit and re.fullmatch(ONE_POINT, cell):
        raise UserError(f"{mistake}, which {UNCLEAR_POINT}")
    if bases is None or (bases % 1 and not unit):
        is_other_unit = is_number(cell) or CENTIMORGANS.search(cell)
        raise UserError(f"{mistake}, which {NOT_IN_BASES if is_other_unit else 'is not a number.'}")
    return round(bases)
