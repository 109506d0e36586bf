"""From a GWAS's markers to its loci."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.loci.layout import CHROMOSOME, MARKER, POSITION, Layout
from rhizoflow.genes.loci.markers import MarkerReader, MarkerTable
from rhizoflow.genes.loci.region_tables import read_places, rows_of_places, with_distinct_names
from rhizoflow.genes.loci.regions import (
    NOT_CENTIMORGANS,
    SMALL_NUMBER,
    Interval,
    Marker,
    Region,
    chromosome_key,
    is_written_out,
    length_text,
    loci_counted,
    marker_at,
)
from rhizoflow.io.tables.numbers import is_number
from rhizoflow.wording import counted, series

log = logging.getLogger(__name__)

SIGNIFICANCE = 0.05  # over the whole genome, by Bonferroni's correction
MOST_HITS = 10_000  # a longer list without p-values is a map of all markers

# A Manhattan plot keeps one marker in each cell of a grid about as fine as its dots.
_PLOT_COLUMNS = 400
_PLOT_ROWS = 80
# Weaker markers than this are so many that a sample of them fills their cells.
_ALWAYS_PLOTTED = 0.01
_PLOTTED_IN_FULL = 50_000
_WIDEST_STEP = 50


class Track(NamedTuple):
    """One chromosome's markers, thinned for a plot."""

    positions: np.ndarray
    log_p: np.ndarray  # -log10 p


@dataclass(frozen=True)
class Gwas:
    file: str
    columns: Mapping[str, str]  # the headings of marker, chromosome, position and p-value
    markers: int
    threshold: float | None = None  # none for a list of hits, which are all taken
    is_bonferroni: bool = False  # or else the threshold is the user's
    tracks: Mapping[str, Track] = field(default_factory=dict)  # by chromosome
    last_markers: Mapping[str, int] = field(default_factory=dict)  # the position, by chromosome
    doubt: str = ""  # a sentence, if the markers seem to be of another assembly


def read_gwas(path: Path, threshold: float | None, window: int) -> tuple[Gwas, list[Interval]]:
    """The loci come best first. Without a threshold, Bonferroni's applies."""
    table = MarkerTable(path)
    layout = table.layout or _emmax_layout(table)
    if layout and layout.is_of_intervals and layout.column(POSITION) is None:
        raise UserError(
            f"{path}: this is a table of intervals, not of markers. Give it as --region."
        )
    column = _p_value_column(layout, threshold) if layout else None
    if layout and column is not None:
        return _from_p_values(MarkerReader(table, layout, column), threshold, window)
    _check_is_list_of_hits(table)
    if threshold is not None:
        raise UserError(
            f"{path} has no p-values, so all its markers are hits. Leave out --p-value."
        )
    return _from_hits(path, window)


def with_the_right_option(path: Path, mistake: UserError) -> UserError:
    """For a file that failed as a list of genes, and may hold markers or regions."""
    try:
        layout = MarkerTable(path).layout
        if layout and layout.is_of_markers:
            return UserError(f"{path}: this is a table of markers, not genes. Give it as --gwas.")
        places = read_places(path)
    except UserError:
        return mistake
    if any(isinstance(place, Region) for place, _ in places):
        return UserError(f"{path}: these are regions, not genes. Give it as --region.")
    # A gene's ID may look like a marker's name.
    return UserError(f"{mistake} If these are markers, give the file as --gwas.")


def _emmax_layout(table: MarkerTable) -> Layout | None:
    """EMMAX's .ps has no headings: a marker, its effect, perhaps that effect's error, and p."""
    width = len(table.first_rows[0].cells) if table.first_rows else 0
    if ".ps" not in table.path.suffixes or width < 3:
        return None
    return Layout(table.path, 0, ["marker", *[""] * (width - 2), "p-value"], table.first_rows)


def _p_value_column(layout: Layout, threshold: float | None) -> int | None:
    columns = layout.p_value_columns()
    if not columns and (columns := layout.adjusted()) and threshold is None:
        raise UserError(
            f"{layout.path}: its p-values ({layout.named(columns)}) are adjusted already, and must "
            "not be corrected again. Give the threshold for them, such as --p-value 0.05."
        )
    if len(columns) > 1:
        raise UserError(
            f"{layout.path}: it has {len(columns)} columns of p-values ({layout.named(columns)}). "
            "Give the one that you mean the heading p."
        )
    return columns[0] if columns else None


def _check_is_list_of_hits(table: MarkerTable) -> None:
    """A statistic that is not understood must not make every marker a hit."""
    path, layout = table.path, table.layout
    if layout is None:
        others = [_beside_the_place(row.cells) for row in rows_of_places(table.start)]
        if any(len(cells) > 1 or any(map(is_number, cells)) for cells in others):
            raise UserError(
                f"{path}: it has no headings that are known. Head its columns marker, chromosome, "
                "position and p. If these are intervals, give the file as --region."
            )
        return
    body, position = layout.first_rows, layout.column(POSITION)
    if position is None:
        layout.refuse_centimorgans()
    known = {position, layout.column(CHROMOSOME), layout.column(MARKER)}
    numeric = [
        column
        for column, heading in enumerate(layout.headings)
        if heading and column not in known and any(is_number(row.cell(column)) for row in body)
    ]
    if not numeric:
        return
    if position is not None and not layout.unit(position):
        digits = (row.cell(position).partition(".")[0] for row in body)
        if all(whole.isdigit() and int(whole) < SMALL_NUMBER for whole in digits):
            raise UserError(
                f"{path}: {layout.headings[position]} stays below {SMALL_NUMBER:,}, as do the "
                f"centimorgans of a QTL scan. {NOT_CENTIMORGANS} Intervals go to --region."
            )
    raise UserError(
        f"{path}: no column is headed as p-values ({layout.named(numeric)}). Give theirs the "
        "heading p. If all these markers are hits, keep only their names and places."
    )


def _beside_the_place(cells: list[str]) -> list[str]:
    """In a row without headings, a hit is written out, or is a chromosome and a position."""
    others = [cell for cell in cells if not is_written_out(cell)]
    return others if len(others) < len(cells) else cells[2:]


def _from_hits(path: Path, window: int) -> tuple[Gwas, list[Interval]]:
    places = read_places(path)
    hits = [
        place._replace(name=name or place.name)
        for place, name in places
        if isinstance(place, Marker)
    ]
    if len(hits) < len(places):
        raise UserError(
            f"{path}: this is a list of intervals, not of markers. Give it as --region."
        )
    if len(hits) > MOST_HITS:
        raise UserError(
            f"{path}: it has {len(hits):,} markers and no p-values. A list of hits may have "
            f"{MOST_HITS:,}; give the GWAS's own table."
        )
    markers = pd.DataFrame(hits).assign(p_value=np.nan, trait="")
    spelling = markers.groupby(markers["chromosome"].map(chromosome_key))["chromosome"]
    markers["chromosome"] = spelling.transform("first")
    last = markers.groupby("chromosome")["position"].max().to_dict()
    intervals = _loci(markers, window, has_traits=False)
    log.info(
        f"{path.name}: {counted(len(hits), 'hit')} without p-values. {_made(intervals, window)}"
    )
    return Gwas(path.name, {}, len(hits), last_markers=last), intervals


class _Scan:
    """What is kept of the markers while they pass."""

    def __init__(self, reader: MarkerReader, threshold: float | None, window: int) -> None:
        self._reader, self._threshold, self._window = reader, threshold, window
        self._spellings: dict[str, str] = {}  # the first of each chromosome
        self._by_scan: Counter[object] = Counter()
        self.traits: dict[str, None] = {}
        self.last_markers: dict[str, int] = {}
        self.promising: list[pd.DataFrame] = []
        self.plotted: list[pd.DataFrame] = []
        for markers in reader.blocks():
            if len(markers):
                self._add(markers)

    @property
    def markers(self) -> int:
        """A table of several traits or models has each marker once for each."""
        return max(self._by_scan.values(), default=0)

    @property
    def threshold(self) -> float:
        """Bonferroni's only falls as markers are added, so it never drops one too early."""
        return self._threshold or SIGNIFICANCE / self.markers

    def _add(self, markers: pd.DataFrame) -> None:
        if scans := list(self._reader.scan_columns):
            self._by_scan.update(markers.groupby(scans, observed=True).size().to_dict())
        else:
            self._by_scan[""] += len(markers)
        if "trait" in markers:
            self.traits |= dict.fromkeys(filter(None, markers["trait"].unique()))
        chromosomes, p_values = markers["chromosome"].array, markers["p_value"].to_numpy()
        names = np.array([self._spelt(name) for name in chromosomes.categories], object)
        last = np.zeros(len(names), np.int64)
        np.maximum.at(last, chromosomes.codes, markers["position"].to_numpy(np.int64))
        for name, position in zip(names[last > 0], last[last > 0].tolist(), strict=True):
            self.last_markers[name] = max(position, self.last_markers.get(name, 0))

        def taken(is_taken: np.ndarray) -> pd.DataFrame:
            rows = np.flatnonzero(is_taken)
            return markers.take(rows).assign(chromosome=names[chromosomes.codes[rows]])

        is_promising = p_values <= self.threshold
        is_promising[p_values.argmin()] = True  # to name it, should none be significant
        self.promising.append(self._named(taken(is_promising)))
        is_plotted = p_values <= _ALWAYS_PLOTTED
        is_plotted[:: min(self.markers // _PLOTTED_IN_FULL + 1, _WIDEST_STEP)] = True
        self.plotted.append(taken(is_plotted))

    def _spelt(self, chromosome: object) -> str:
        name = str(chromosome).strip().removesuffix(".0")  # 1.0 in a column with gaps
        return self._spellings.setdefault(chromosome_key(name), name)

    def _named(self, markers: pd.DataFrame) -> pd.DataFrame:
        """Markers within a window of each other share a locus, so only their best can lead it."""
        stretches = [markers["chromosome"], markers["position"] // (self._window + 1)]
        rows = sorted(markers.groupby(stretches)["p_value"].idxmin())
        return markers.assign(name=pd.Series(self._reader.names(rows), rows))


def _from_p_values(
    reader: MarkerReader, threshold: float | None, window: int
) -> tuple[Gwas, list[Interval]]:
    path, scan = reader.layout.path, _Scan(reader, threshold, window)
    if not scan.markers:
        test = f" in a row of the test {reader.kept_test}" if reader.kept_test else ""
        raise UserError(f"{path}: no marker has a chromosome, a position and a p-value{test}.")
    gwas = Gwas(path.name, _headings_read(reader), scan.markers, scan.threshold, threshold is None)
    log.info(" ".join(_how_it_was_read(gwas, reader, scan)))
    promising = pd.concat(scan.promising, ignore_index=True)
    significant = promising[promising["p_value"] <= scan.threshold]
    rule = f"p <= {scan.threshold:.3g}"
    rule += f" ({SIGNIFICANCE} over the number of markers)" if gwas.is_bonferroni else ""
    if significant.empty:
        best = _marker(*promising.loc[promising["p_value"].idxmin(), list(Marker._fields)])
        raise UserError(
            f"{path}: no marker has {rule}. The best is {best.name}, at position {best.position:,} "
            f"of chromosome {best.chromosome}, with p = {best.p_value:.3g}. To look at weaker "
            "peaks, give a larger --p-value."
        )
    intervals = _loci(significant, window, has_traits=len(scan.traits) > 1)
    count = sum(interval.significant_markers for interval in intervals)
    have = "has" if count == 1 else "have"
    log.info(f"{counted(count, 'marker')} {have} {rule}. {_made(intervals, window)}")
    plotted = pd.concat(scan.plotted, ignore_index=True)
    if gwas.is_bonferroni and plotted["p_value"].max() < SIGNIFICANCE:
        log.warning(
            f"{path.name} seems to hold only the best markers, and the threshold counts no others. "
            "Give the study's own threshold as --p-value."
        )
    tracks = _thinned(plotted, sum(scan.last_markers.values()), intervals)
    return replace(gwas, tracks=tracks, last_markers=scan.last_markers), intervals


def _headings_read(reader: MarkerReader) -> dict[str, str]:
    columns = {
        "marker": reader.name,
        "chromosome": reader.chromosome,
        "position": reader.position,
        "p-value": reader.p_value,
    }
    headings = reader.layout.headings
    return {what: headings[at] for what, at in columns.items() if at is not None}


def _how_it_was_read(gwas: Gwas, reader: MarkerReader, scan: _Scan) -> Iterator[str]:
    columns = series(f"{heading!r} as the {what}" for what, heading in gwas.columns.items())
    yield f"{gwas.file}: {counted(gwas.markers, 'marker')}, with {columns}."
    if reader.position is None:
        yield "Their places are taken from their names."
    if reader.is_logarithm:
        yield f"{gwas.columns['p-value']} holds -log10 p."
    if reader.kept_test:
        yield f"Only the rows of the test {reader.kept_test} are read."
    if len(scan.traits) > 1:
        yield f"Its {len(scan.traits)} traits ({some_of(scan.traits)}) share the loci."
    if reader.without_p_value:
        yield f"It leaves out {counted(reader.without_p_value, 'marker')} without a p-value."
    if reader.without_place:
        yield f"It leaves out {counted(reader.without_place, 'marker')} without a place."


def _made(intervals: Sequence[Interval], window: int) -> str:
    return f"With {length_text(window)} on each side, that makes {loci_counted(len(intervals))}."


def _marker(name: object, chromosome: str, position: int, p_value: float) -> Marker:
    is_named = isinstance(name, str) and name not in (".", "NA")
    marker = marker_at(chromosome, int(position), str(name) if is_named else "")
    return marker._replace(p_value=None if np.isnan(p_value) else float(p_value))


def _loci(markers: pd.DataFrame, window: int, has_traits: bool) -> list[Interval]:
    """Windows that overlap are one locus. Of equally good markers, the table's first leads it."""
    along = markers.sort_values(["chromosome", "position"])
    steps = along.groupby("chromosome")["position"].diff()
    along["locus"] = (steps.isna() | (steps > 2 * window)).cumsum()
    loci = along.groupby("locus")
    extents = loci["position"].agg(["min", "max", "nunique"])
    best_first = along.sort_index().sort_values("p_value", kind="stable")
    leads = best_first.drop_duplicates("locus").join(extents, on="locus")
    traits = loci["trait"].unique() if has_traits else {}
    intervals = []
    for *fields, locus, first, last, count in leads[[*Marker._fields, "locus", *extents]].values:
        lead = _marker(*fields)
        region = Region(lead.chromosome, max(int(first) - window, 1), int(last) + window)
        named = tuple(filter(None, traits.get(locus, ())))
        intervals.append(Interval(lead.name, region, lead, count, named))
    return with_distinct_names(intervals)


def _thinned(markers: pd.DataFrame, length: int, loci: Sequence[Interval]) -> dict[str, Track]:
    """A marker for each cell of the plot that has one, and every lead marker."""
    log_p = -np.log10(markers["p_value"])
    cells = {
        "chromosome": markers["chromosome"],
        "column": (markers["position"] * (_PLOT_COLUMNS / length)).astype(int),
        "row": (log_p * (_PLOT_ROWS / max(log_p.max(), 1))).astype(int),
    }
    leads = pd.DataFrame([locus.lead for locus in loci])
    shown = pd.concat([markers[~pd.DataFrame(cells).duplicated()], leads])
    shown = shown.drop_duplicates(["chromosome", "position", "p_value"]).sort_values("position")
    return {
        chromosome: Track(
            part["position"].to_numpy(np.int64), np.abs(np.log10(part["p_value"].to_numpy()))
        )
        for chromosome, part in shown.groupby("chromosome")
    }
