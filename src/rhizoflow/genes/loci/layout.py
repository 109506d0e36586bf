"""Which column of a table of regions or markers is which, by its heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.headings import ROWS_ABOVE_DATA, columns_headed, plain
from rhizoflow.genes.loci.regions import (
    CENTIMORGANS,
    NOT_CENTIMORGANS,
    SMALL_NUMBER,
    is_region,
    is_written_out,
    parse_bases,
)
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.io.tables.rows import SAMPLE_ROWS, Row, cell_at

ONE_POINT = r"\d{1,3}\.\d{3}"
UNCLEAR_POINT = "may be bases or megabases. Leave out the point, or add (Mb) to the heading."
NOT_IN_BASES = f"is not in bases. If it is megabases, add (Mb) to the heading. {NOT_CENTIMORGANS}"

_UNIT = r"( ?(in )?([kmg]?bp?|bases|cm))?"
_OF = r"((chrom|chr|qtl|ci|interval|region|block|bin|window|physical|genomic|snp|marker) ?)?"
_AT = r"( ?(pos|position|coordinate|border|bound|limit))?"
_OF_A_CHROMOSOME = r"( ?(name|id|no|number))?"
_LOGARITHM = r"(neg|minus|m)? ?log ?(10)?"
_P = r"p ?(val|value|values|vals)?"
_Q = r"q ?(val|value|values|vals)?"
_OF_RMVP = r"(.* )?(glm|mlm|farmcpu|blink)"  # it heads the column with the trait and the model

CHROMOSOME = [
    rf"(chr|chrs|chrom|chromosomes?){_OF_A_CHROMOSOME}",
    rf"(seq|seqnames?|scaffold|contig|lg|linkage group){_OF_A_CHROMOSOME}",
]
START = [
    rf"{_OF}(start|begin|from|left|lower|bp1){_AT}{_UNIT}",
    rf"(pos(ition)? start|ci (lo|low)|(left|lower) ?ci){_UNIT}",
]
END = [
    rf"{_OF}(end|stop|to|right|upper|bp2){_AT}{_UNIT}",
    rf"(pos(ition)? (end|stop)|ci (hi|high)|(right|upper) ?ci){_UNIT}",
]
# Their cells may be the names of markers.
LEFT_MARKER = [*START, r"(left|start) ?(flanking)? ?(marker|snp)"]
RIGHT_MARKER = [*END, r"(right|end) ?(flanking)? ?(marker|snp)"]
POSITION = [
    rf"{_OF}(pos|position|positions|ps|bp|genpos|chrpos|base pair location){_UNIT}",
    rf"{_OF}(location|interval|region|coordinates?|site|locus pos){_UNIT}|mb",
    rf"(peak|lead){_AT}{_UNIT}",
]
_RANGE = r"(.* )?(ci|interval|range)( .*)?"
MARKER = [r"(snp|marker|variant|rs) ?(id|name)?", r"(lead|peak|top) (snp|marker)", r"id|name"]
TRAIT = [r"(trait|phenotype|pheno)s?( name)?"]
NAME = [r"(qtl|qtn|locus|region|interval|block) ?(name|id)?", r"name|label", *MARKER, *TRAIT]
NAME += [r"lodcolumn"]  # R/qtl2's word for the trait
TEST = [r"test"]
MODEL = [r"model|method"]

LOG_P_VALUE = rf"(.* )?{_LOGARITHM} ?({_P}|{_Q}|fdr|p?adj\w*)( .*)?|({_P}|fdr) {_LOGARITHM}|lp"
_P_VALUE = [
    rf"{_P}|pr f|(raw|unadjusted|marker) {_P}|unadj",
    *("p wald", "p lrt", "p score"),  # GEMMA's three tests; its manual leads with Wald's
    r"(.* )?(p ?val|p ?value)( .*)?|p .*|.* p",
    LOG_P_VALUE,
    _OF_RMVP,
]
_ADJUSTED = [
    r".*(fdr|fwer|bonf|holm|hochberg|hommel|sidak).*",
    rf"(?!unadj|{_OF_RMVP}$).*(adj|correct|perm).*",  # a trait may be endosperm or adjusted height
    rf"(.* )?(h b|bh|q ?val(ue)?s?)( .*)?|{_P} by|{_LOGARITHM} ?{_Q}",
]
_OF_ANOTHER_TEST = r"(.* )?(hwe?|het|miss(ing)?|add|dom|mean ?p\w*)( .*)?"


@dataclass(frozen=True)
class Layout:
    path: Path
    line: int  # that of the headings
    headings: list[str]  # one for each column of the rows
    first_rows: Sequence[Row]  # below the headings

    def column(self, patterns: Sequence[str]) -> int | None:
        """The best fit. One in centimorgans is none: PLINK and FaST-LMM give both positions."""
        fitting = columns_headed(self.headings, patterns)
        return next(
            (at for at in fitting if not CENTIMORGANS.search(plain(self.headings[at]))), None
        )

    def unit(self, column: int) -> str:
        """A key of `UNITS`."""
        unit = re.search(r"([kmg])bp?$", plain(cell_at(self.headings, column)))
        return unit[1] if unit else ""

    @property
    def is_of_intervals(self) -> bool:
        has_ends = self.column(START) is not None and self.column(END) is not None
        return has_ends or self.column_of_ranges() is not None

    def column_of_ranges(self) -> int | None:
        """One with both ends of an interval in a cell, as in a paper: 24.6-24.9 under CI (Mb)."""
        for column in columns_headed(self.headings, [*POSITION, _RANGE]):
            rows = (row for row in self.first_rows if not is_written_out(row.cell(column)))
            if any(is_region(self.as_region("1", row, column)) for row in rows):
                return column
        return None

    def as_region(self, chromosome: str, row: Row, column: int) -> str:
        """The range of a cell as a region is typed."""
        cell = row.cell(column)
        return f"{chromosome}:{cell}{self.unit(column) if cell[-1:].isdigit() else ''}"

    @property
    def is_of_markers(self) -> bool:
        """With their p-values. A table of differential expression has those too, but no place."""
        position = self.column(POSITION)
        if position is None:
            is_placed = self.column(MARKER[:1]) is not None
        else:  # a whole region may stand there
            is_placed = any(is_number(row.cell(position)) for row in self.first_rows)
        return is_placed and not self.is_of_intervals and bool(self.p_value_columns())

    def p_value_columns(self) -> list[int]:
        """Those that are equally likely to hold a marker's own, unadjusted p-value."""
        others = set(columns_headed(self.headings, [_OF_ANOTHER_TEST])) | set(self.adjusted())
        for pattern in _P_VALUE:
            if found := [at for at in columns_headed(self.headings, [pattern]) if at not in others]:
                return found
        return []

    def adjusted(self) -> list[int]:
        """The columns of p-values that were adjusted for multiple testing."""
        return columns_headed(self.headings, _ADJUSTED)

    def named(self, columns: Sequence[int]) -> str:
        return some_of([self.headings[column] for column in columns])

    def refuse_centimorgans(self) -> None:
        """For a table in which no column of bases was found."""
        if genetic := [name for name in self.headings if CENTIMORGANS.search(plain(name))]:
            raise UserError(f"{self.path}: {genetic[0]} is in centimorgans. {NOT_CENTIMORGANS}")


def has_position(row: Row) -> bool:
    """It tells a workbook's sheet of data from its notes."""
    is_far = ((parse_bases(cell) or 0) >= SMALL_NUMBER for cell in row.cells)
    return any(is_far) or any(map(is_written_out, row.cells))


def find_layout(path: Path, rows: Sequence[Row], delimiter: str) -> Layout | None:
    """From a table's first rows. None if it has no headings that tell a place or a marker."""
    vocabulary = [*CHROMOSOME, *START, *END, *POSITION, *NAME, *_P_VALUE]
    fits: dict[int, int] = {}
    for number, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        if any(is_number(cell) or is_written_out(cell) for cell in row.cells[:4]):
            if fits:
                break
        elif known := columns_headed(row.cells, vocabulary):
            fits[number] = len(known)
    if not fits:
        return None
    best = max(reversed(fits), key=fits.__getitem__)  # a title above it may have one known word
    line, headings = rows[best]
    body = rows[best + 1 :][:SAMPLE_ROWS]
    if delimiter == " ":
        headings = _with_their_units(path, headings, body)
    return Layout(path, line, ["", *headings] if _has_row_names(headings, body) else headings, body)


def _with_their_units(path: Path, words: Sequence[str], body: Sequence[Row]) -> list[str]:
    """Where spaces part the cells, they also part Start from (Mb), and shift all later headings."""
    headings: list[str] = []
    for word in words:
        if headings and word.startswith(("(", "[")):
            headings[-1] += f" {word}"
        else:
            headings.append(word)
    width = max((len(row.cells) for row in body), default=0)
    if 1 < width < len(headings):
        raise UserError(
            f"{path}: spaces part its cells, and it has {len(headings)} headings for {width} "
            "columns. Write each heading as one word, or part the cells with tabs."
        )
    return headings


def _has_row_names(headings: Sequence[str], body: Sequence[Row]) -> bool:
    """R writes no heading above them. A user's remarks at the end of a row have none either."""
    if not body or max(len(row.cells) for row in body) != len(headings) + 1:
        return False
    if len({row.cells[0] for row in body}) < len(body) or not headings[0]:
        return False
    for column in columns_headed(headings, CHROMOSOME)[:1]:
        return all((parse_bases(row.cell(column + 1)) or 0) < SMALL_NUMBER for row in body)
    return all(row.cells[0].isdigit() for row in body)
