"""A proteome's genes in order along their chromosomes, and where loci lie among them."""

import logging
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Gene, Location
from rhizoflow.genes.loci.gwas import Gwas
from rhizoflow.genes.loci.regions import (
    NOT_CENTIMORGANS,
    SMALL_NUMBER,
    UNITS,
    Interval,
    Region,
    chromosome_key,
    chromosome_name,
    named_place,
)
from rhizoflow.genes.proteome import Proteome

log = logging.getLogger(__name__)

_CHROMOSOMES_SHOWN = 25
_NUMBERED = re.compile(r"(.*?)(?<![.\d])0*(\d+)")  # but the 1 of NC_029264.1 is a version
_MOST_GENES = 0.8  # so that neither A01 nor C01 of rapeseed is taken for chromosome 1
# Where an annotation states no lengths, a chromosome with this many genes is taken to be whole. It
# then ends soon after its last gene, while two assemblies of maize differ by 2 to 7%.
_GENES_OF_A_WHOLE_CHROMOSOME = 1000
_DOUBTFUL_EXCESS = 1.02
_IMPOSSIBLE_EXCESS = 1.1
_SAME_ASSEMBLY = "The positions and the annotation must be of the same assembly."


class Chromosome:
    def __init__(self, placed: list[tuple[Location, Gene]]) -> None:
        self.placed = sorted(placed, key=lambda entry: entry[0])
        self.starts = [location.start for location, _ in self.placed]
        self.furthest_ends = list(accumulate((location.end for location, _ in self.placed), max))
        self.last_gene_end = self.furthest_ends[-1]

    def overlapping(self, start: int, end: int) -> list[Gene]:
        near = self.placed[bisect_left(self.furthest_ends, start) : bisect_right(self.starts, end)]
        return [gene for location, gene in near if location.end >= start]


class Genome:
    """It has the annotation's coding genes, with or without a protein."""

    def __init__(self, proteome: Proteome) -> None:
        by_spelling = defaultdict(list)
        for gene in (*proteome.genes.values(), *proteome.genes_without_protein):
            if gene.location:
                by_spelling[gene.location.chromosome].append((gene.location, gene))
        if not by_spelling:
            raise UserError(
                "The proteins' headers have no coordinates. Add --gff to select a locus."
            )
        # TAIR's headers and an annotation may write one chromosome in two ways.
        self._names: dict[str, str] = {}  # by key
        placed: dict[str, list[tuple[Location, Gene]]] = defaultdict(list)
        for spelling, genes in sorted(by_spelling.items(), key=lambda item: -len(item[1])):
            placed[self._names.setdefault(chromosome_key(spelling), spelling)] += genes
        self._chromosomes = {name: Chromosome(genes) for name, genes in placed.items()}
        for alias, name in (_numbers_of(placed) | proteome.chromosome_aliases).items():
            if chromosome_key(name) in self._names:
                self._names.setdefault(chromosome_key(alias), self._names[chromosome_key(name)])
        self._stated_lengths = {
            self.name_of(name): length for name, length in proteome.chromosome_lengths.items()
        }

    def name_of(self, chromosome: str) -> str:
        """The annotation's: NC_003070.9 for Chr1. One that it lacks stays as it is."""
        return self._names.get(chromosome_key(chromosome), chromosome)

    def as_annotated(self, interval: Interval) -> Interval:
        name, lead = self.name_of(interval.region.chromosome), interval.lead
        end = min(interval.region.end, self._stated_lengths.get(name, interval.region.end))
        region = Region(name, interval.region.start, max(end, interval.region.start))
        return interval._replace(region=region, lead=lead and lead._replace(chromosome=name))

    def overlapping(self, region: Region) -> list[Gene]:
        chromosome = self._chromosomes.get(self.name_of(region.chromosome))
        return chromosome.overlapping(region.start, region.end) if chromosome else []

    def lengths(self, last_markers: Mapping[str, int]) -> dict[str, int]:
        """In natural order. Where none is stated, the end of the last gene or the last marker."""
        lengths = {name: part.last_gene_end for name, part in self._chromosomes.items()}
        lengths |= {
            name: self._stated_lengths[name] for name in lengths & self._stated_lengths.keys()
        }
        for name, position in last_markers.items():
            lengths[name] = max(lengths.get(name, 0), position)
        return {name: lengths[name] for name in sorted(lengths, key=_natural)}

    def genes_of(self, intervals: Sequence[Interval]) -> list[list[Gene]]:
        """Of each, along the chromosome."""
        self._refuse_other_units(
            {_named_end(interval): interval.region.chromosome for interval in intervals}
        )
        genes = [self.overlapping(interval.region) for interval in intervals]
        empty = [interval for interval, found in zip(intervals, genes, strict=True) if not found]
        if empty:
            first, others = empty[0], [interval.name for interval in empty[1:]]
            message = f"No gene lies in {named_place(first.name, first.region)}."
            message += f" Nor does one lie in {some_of(others)}." if others else ""
            message += f" {self._why_empty(first.region)}"
            if len(empty) == len(intervals):
                raise UserError(message)
            log.warning(message)
        return genes

    def checked(self, gwas: Gwas) -> Gwas:
        """On the annotation's names. Markers that cannot be of this assembly are refused."""
        last = {self.name_of(name): position for name, position in gwas.last_markers.items()}
        tracks = {self.name_of(name): track for name, track in gwas.tracks.items()}
        if doubt := self._doubt_of_assembly(gwas.file, last):
            log.warning(doubt)
        return replace(gwas, tracks=tracks, last_markers=last, doubt=doubt)

    def _doubt_of_assembly(self, file: str, last: Mapping[str, int]) -> str:
        known = [name for name in last if name in self._chromosomes]
        if not known:
            raise UserError(
                f"{file}: the annotation has none of its chromosomes ({some_of(last)}). "
                f"{self._existing()} Name them alike in both files."
            )
        self._refuse_other_units({last[name]: name for name in known}, f"{file}: ")
        doubt = ""
        for name in sorted(
            known, key=lambda name: last[name] / self._chromosomes[name].last_gene_end
        ):
            chromosome, stated = self._chromosomes[name], self._stated_lengths.get(name)
            where = f"{file} has a marker at {chromosome_name(name)}:{last[name]:,}"
            if stated and last[name] > stated:
                raise UserError(
                    f"{where}, but that chromosome ends at {stated:,}. {_SAME_ASSEMBLY}"
                )
            if not stated and len(chromosome.placed) >= _GENES_OF_A_WHOLE_CHROMOSOME:
                where += f", but the last gene there ends at {chromosome.last_gene_end:,}."
                if last[name] > _IMPOSSIBLE_EXCESS * chromosome.last_gene_end:
                    raise UserError(f"{where} {_SAME_ASSEMBLY}")
                if last[name] > _DOUBTFUL_EXCESS * chromosome.last_gene_end:
                    doubt = (
                        f"{where} The markers are probably of another assembly than the genes, "
                        "and then the loci hold the wrong genes."
                    )
        return doubt

    def _refuse_other_units(self, chromosome_at: Mapping[int, str], source: str = "") -> None:
        """By position. No study finds all its loci in the first kilobase of real chromosomes."""
        last = max(chromosome_at)
        chromosome = self._chromosomes.get(self.name_of(chromosome_at[last]))
        if last < SMALL_NUMBER and chromosome and chromosome.last_gene_end > UNITS["m"]:
            raise UserError(
                f"{source}No position is past {last}, so they seem to be centimorgans or "
                f"megabases. Write Mb after megabases, or in their heading. {NOT_CENTIMORGANS}"
            )

    def _why_empty(self, region: Region) -> str:
        name = self.name_of(region.chromosome)
        if not (chromosome := self._chromosomes.get(name)):
            return f"There is no {name[:60]}. {self._existing()}"
        span = f"The genes of {name} span {chromosome.starts[0]:,}-{chromosome.last_gene_end:,}."
        return f"{span} {_SAME_ASSEMBLY}" if region.start > chromosome.last_gene_end else span

    def _existing(self) -> str:
        by_size = list(self._chromosomes)
        largest, rest = by_size[:_CHROMOSOMES_SHOWN], by_size[_CHROMOSOMES_SHOWN:]
        listed = some_of(sorted(largest, key=_natural) + rest, _CHROMOSOMES_SHOWN)
        return f"The chromosomes are {listed}."


def _named_end(interval: Interval) -> int:
    """The last position that the user gave, without a window."""
    return interval.lead.position if interval.lead else interval.region.end


def _numbers_of(placed: Mapping[str, Sequence[object]]) -> dict[str, str]:
    """Gm01 or SL4.0ch01 by its number, since GAPIT and PLINK take nothing but numbers."""
    parts = list(filter(None, map(_NUMBERED.fullmatch, placed)))
    genes: Counter[str] = Counter()
    for part in parts:
        genes[part[1]] += len(placed[part[0]])
    least = _MOST_GENES * sum(map(len, placed.values()))
    return {part[2]: part[0] for part in parts if genes[part[1]] >= least}


def _natural(name: str) -> list[str | int]:
    """Chr2 sorts before Chr10."""
    parts = re.split(r"(\d+)", chromosome_key(name))
    return [int(part) if number % 2 else part for number, part in enumerate(parts)]
