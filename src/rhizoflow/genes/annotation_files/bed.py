"""BED files of genes or transcripts. They count from 0, and leave out the end."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes.annotation_files.trees import GenomeFeature
from rhizoflow.genes.gene import Location

# R writes 1e+05, pandas 100000.0 and a spreadsheet 100,000.
POSITION = re.compile(r"\d{1,12}(\.0)?|\d{1,3}(,\d{3}){1,3}|\d(\.\d+)?[eE]\+?0?\d")
_STRANDS = {"+": "+", "-": "-"}


def position(text: str) -> int:
    """Of a text that fits `POSITION`."""
    return round(float(text.replace(",", "")))


def _rows(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[Location, str]]:
    """Each row's place and name. The first row may be a heading."""
    for row, (number, line) in enumerate(lines):
        cells = _cells(line)
        chromosome, start, end, name, score, strand = (cells + [""] * 6)[:6]
        if not (POSITION.fullmatch(start) and POSITION.fullmatch(end)):
            if row == 0 and re.search("start|begin|from|left", start, re.IGNORECASE):
                continue
            raise UserError(
                f"{path}: line {number} ({line.strip()[:40]!r}) is neither GFF nor BED, whose "
                "columns are chromosome, start, end and name."
            )
        first, last = position(start), position(end)
        if first > last:
            raise UserError(f"{path}: line {number} ends before it starts.")
        direction = _STRANDS.get(strand) or _STRANDS.get(score, "")
        yield Location(chromosome, min(first + 1, last), last, direction), name


def _cells(line: str) -> list[str]:
    if "\t" in line:
        cells = line.split("\t")
    else:
        cells = line.split() if len(line.split(None, 3)) >= 3 else re.split("[,;]", line)
    return [cell.strip().strip('"') for cell in cells]


def read_bed_features(path: Path, lines: Iterable[tuple[int, str]]) -> list[GenomeFeature]:
    """A name may be a gene's or a transcript's, so BED does not say what a gene is."""
    features: dict[str, GenomeFeature] = {}
    for location, name in _rows(path, lines):
        if name in features:  # the rows may be a gene's exons
            features[name].extend(location)
        elif name not in ("", "."):
            features[name] = GenomeFeature(name, location)
    if not features:
        raise UserError(f"{path}: a BED file of genes needs their IDs in its fourth column.")
    return list(features.values())
