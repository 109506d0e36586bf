"""Stretches of a genome, as users write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError
from rhizoflow.genes.bed import bed_rows
from rhizoflow.genes.gff import data_lines

_GROUPED_DIGITS = r"\d{1,3}(?:[,_' ]\d{3})+|\d{1,3}(?:\.\d{3}){2,}"
_DECIMAL = r"\d{1,12}(?:\.\d+)?(?:e\+?0?\d)?"
_POSITION = rf"({_GROUPED_DIGITS}|{_DECIMAL}) ?([kmg]?)(?:bp?)?"
_DASH = r"[-\u2010-\u2015\u2212: ]|\.\.+"
_STRAND_OR_LENGTH = r"(?::-?1|:[+-])?(?: ?\(.*\))?"  # which a genome browser adds
_REGION = re.compile(
    rf"(\S+?)(?: ?: ?| ){_POSITION} ?(?:{_DASH}) ?{_POSITION}{_STRAND_OR_LENGTH}", re.IGNORECASE
)
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}
_CHROMOSOME_PREFIX = re.compile(r"^(chromosome|chrom|chr|ch(?=\d))?[ _.-]?0*(?=\w)")
_ORGANELLES = {"pt": "c", "chloroplast": "c", "mt": "m", "mitochondria": "m"}


class Region(NamedTuple):
    """Counted from 1, with both ends included."""

    chromosome: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.chromosome}:{self.start:,}-{self.end:,}"


def chromosome_key(name: str) -> str:
    """The same for `Chr1`, `chr01` and `1`."""
    key = _CHROMOSOME_PREFIX.sub("", name.lower())
    return _ORGANELLES.get(key, key)


def parse_region(text: str) -> Region:
    region = _REGION.fullmatch(" ".join(text.split()))
    if not region:
        raise UserError(
            f"{text[:60]!r} is neither a region, such as Chr1:24,680,000-24,900,000, nor a file."
        )
    chromosome, start_text, start_unit, end_text, end_unit = region.groups()
    start, end = _number(start_text), _number(end_text) * _UNITS[end_unit.lower()]
    if not start_unit and start * _UNITS[end_unit.lower()] <= end:  # 24.6-24.9 Mb
        start_unit = end_unit
    start *= _UNITS[start_unit.lower()]
    if start % 1 or end % 1:
        raise UserError(f"The region {text} is not in whole bases. Add a unit, as in 24.6-24.9Mb.")
    if start > end:
        raise UserError(f"The region {text} ends before it starts.")
    return Region(chromosome, int(start), int(end))


def _number(text: str) -> Decimal:
    separators = r"[,_' .]" if text.count(".") > 1 else r"[,_' ]"
    return Decimal(re.sub(separators, "", text))


def read_regions(texts: Iterable[str | Path]) -> list[Region]:
    """Each is a region, or a file of regions: BED, or one a line."""
    regions = []
    for text in texts:
        if isinstance(text, Path) or (not _REGION.fullmatch(text) and Path(text[:250]).exists()):
            regions += _read_file(Path(text))
        else:
            regions.append(parse_region(text))
    return list(dict.fromkeys(regions))


def _read_file(path: Path) -> list[Region]:
    lines = list(data_lines(path))
    if lines and ":" in lines[0][1].split()[0]:
        return [parse_region(line.partition("\t")[0]) for _, line in lines]
    regions = [Region(*location[:3]) for location, _ in bed_rows(path, lines)]
    if not regions:
        raise UserError(f"{path}: there is no region in it.")
    return regions


def region_name(region: Region) -> str:
    return f"Chr{region}" if region.chromosome.isdigit() else str(region)
