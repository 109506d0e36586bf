"""Stretches and positions of a genome, as users write them."""

import re
from decimal import Decimal
from typing import NamedTuple

from rhizoflow.errors import UserError

DEFAULT_WINDOW = 100_000
# No chromosome's number is as high, and every genetic map is shorter in centimorgans.
SMALL_NUMBER = 1000
UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
NOT_CENTIMORGANS = "Centimorgans place no gene: give positions in bases on the assembly."

_GROUPED_DIGITS = r"\d{1,3}(?:[,_' ]\d{3})+|\d{1,3}(?:\.\d{3}){2,}"
_DECIMAL = r"\d{1,12}(?:\.\d+)?(?:e\+?0?\d)?"
_POSITION = rf"({_GROUPED_DIGITS}|{_DECIMAL}) ?([kmg]?)(?:bp?)?"
_DASH = r"[-\u2010-\u2015\u2212~: ]|\.\.+"
_STRAND_OR_LENGTH = r"(?::-?1|:[+-])?(?: ?\(.*\))?"  # which a genome browser adds
_CHROMOSOME = r"([^\s,;]+?)(?: ?: ?| )"  # with a comma, it would be a row of a table
_LENGTH = re.compile(_POSITION, re.IGNORECASE)
_POINT = re.compile(rf"([^\s:,;]+)(?: ?: ?| ){_POSITION}", re.IGNORECASE)
_REGION = re.compile(
    rf"{_CHROMOSOME}{_POSITION} ?(?:{_DASH}) ?{_POSITION}{_STRAND_OR_LENGTH}", re.IGNORECASE
)
# A marker that is named for its place, perhaps with its alleles: S1_24102792, Gm01_5230_A_G.
MARKER_NAME = re.compile(
    r"^(?:S(?=\d|chr))?([^\s:,;]*?\d[a-z]?)[_:](\d{1,12})(?:[_:/][ACGT]+)*$", re.IGNORECASE
)
_MARKER_DASH = re.compile(r" ?(?:[-\u2010-\u2015\u2212~]|\.\.+) ?")
CENTIMORGANS = re.compile(r"(?<![a-z])(cm|centimorgans?)\b", re.IGNORECASE)
_CHROMOSOME_PREFIX = re.compile(r"^(chromosome|chrom|chr|ch(?=\d))?[ _.-]?0*(?=\w)")
_ORGANELLES = {"pt": "c", "chloroplast": "c", "mt": "m", "mitochondria": "m"}


class Region(NamedTuple):
    """Counted from 1, with both ends included."""

    chromosome: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.chromosome}:{self.start:,}-{self.end:,}"


class Marker(NamedTuple):
    name: str
    chromosome: str
    position: int
    p_value: float | None = None  # none for a position that was merely listed


class Interval(NamedTuple):
    """A locus as a file or an option gives it, before its genes are looked up."""

    name: str
    region: Region
    lead: Marker | None = None  # its best marker, or the single position that it surrounds
    significant_markers: int = 0
    traits: tuple[str, ...] = ()  # of those markers, if their table has several


def chromosome_key(name: str) -> str:
    """The same for `Chr1`, `chr01` and `1`."""
    key = _CHROMOSOME_PREFIX.sub("", name.lower())
    return _ORGANELLES.get(key, key)


def chromosome_name(name: str) -> str:
    """A bare number is hard to recognise before a position."""
    return f"Chr{name}" if name.isdigit() else name


def region_name(region: Region) -> str:
    return str(region._replace(chromosome=chromosome_name(region.chromosome)))


def named_place(name: str, region: Region) -> str:
    """A locus's name with its coordinates, unless it holds them already."""
    has_them = f":{region.start:,}-" in name
    return name if has_them else f"{name} ({region_name(region)})"


def marker_at(chromosome: str, position: int, name: str = "") -> Marker:
    return Marker(name or f"{chromosome_name(chromosome)}:{position:,}", chromosome, position)


def loci_counted(count: int) -> str:
    return "1 locus" if count == 1 else f"{count:,} loci"


def length_text(bases: int) -> str:
    """To three digits."""
    rounded = float(f"{bases:.3g}")
    if rounded >= UNITS["m"]:
        return f"{rounded / UNITS['m']:g} Mb"
    return f"{rounded / UNITS['k']:g} kb" if rounded >= UNITS["k"] else f"{bases} bp"


def parse_bases(text: str, unit: str = "") -> Decimal | None:
    """Such as 100kb or 24,680,000. `unit`, one of `UNITS`, applies where it has none of its own."""
    length = _LENGTH.fullmatch(" ".join(text.split()))
    return _number(length[1]) * UNITS[length[2].lower() or unit] if length else None


def parse_window(text: str) -> int:
    bases = parse_bases(text)
    if bases is None or bases % 1:
        advice = NOT_CENTIMORGANS if CENTIMORGANS.search(text) else "Write it as 100kb or 100000."
        raise UserError(f"The window {text[:60]!r} is not a number of bases. {advice}")
    return int(bases)


def is_place(text: str) -> bool:
    text = " ".join(text.split())
    is_one = any(pattern.fullmatch(text) for pattern in (_REGION, _POINT, MARKER_NAME))
    return is_one or bool(_between_markers(text))


def is_written_out(text: str) -> bool:
    """Whether it is a place all by itself, which `1 200` or `Chr1 200` in a table is not."""
    return is_place(text) and bool(
        ":" in text or MARKER_NAME.fullmatch(text) or _between_markers(text)
    )


def is_region(text: str) -> bool:
    """Of a size that only bases have. A range of centimorgans or of effects is none."""
    try:
        place = parse_place(text)
    except UserError:
        return False
    return isinstance(place, Region) and place.end >= SMALL_NUMBER


def parse_place(text: str) -> Region | Marker:
    text = " ".join(text.split())
    if between := _between_markers(text):
        return between
    region, point = _REGION.fullmatch(text), _POINT.fullmatch(text)
    if point and (not region or point[2].count(" ") > 1):  # 24 680 000 is one number
        position = _number(point[2]) * UNITS[point[3].lower()]
        return marker_at(point[1], _whole(position, text))
    if region:
        return _region(text, *region.groups())
    if named := MARKER_NAME.fullmatch(text):
        return Marker(text, named[1], int(named[2]))
    if CENTIMORGANS.search(text):
        raise UserError(f"{text[:60]} is in centimorgans. {NOT_CENTIMORGANS}")
    raise UserError(
        f"{text[:60]!r} is neither a region nor a position, such as Chr1:24,680,000-24,900,000 or "
        "S1_24102792."
    )


def _between_markers(text: str) -> Region | None:
    """Such as S1_24000000-S1_26000000, the flanking markers of a QTL."""
    ends = [MARKER_NAME.fullmatch(end) for end in _MARKER_DASH.split(text)]
    match ends:
        case [re.Match() as left, re.Match() as right] if left[1] == right[1]:
            return Region(left[1], *sorted([int(left[2]), int(right[2])]))
    return None


def _region(
    text: str, chromosome: str, first: str, first_unit: str, last: str, unit: str
) -> Region:
    start, end = _number(first), _number(last) * UNITS[unit.lower()]
    if not first_unit and start * UNITS[unit.lower()] <= end:  # 24.6-24.9 Mb
        first_unit = unit
    start *= UNITS[first_unit.lower()]
    if start > end:
        raise UserError(f"The region {text} ends before it starts.")
    return Region(chromosome, _whole(start, text), _whole(end, text))


def _whole(bases: Decimal, text: str) -> int:
    if bases % 1:
        raise UserError(
            f"{text} is not in whole bases. Add a unit, as in 24.6-24.9Mb. {NOT_CENTIMORGANS}"
        )
    return int(bases)


def _number(text: str) -> Decimal:
    separators = r"[,_' .]" if text.count(".") > 1 else r"[,_' ]"
    return Decimal(re.sub(separators, "", text))
