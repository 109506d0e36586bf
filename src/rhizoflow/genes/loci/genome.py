"""A proteome's genes in order along their chromosomes, and those in a region."""

import logging
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Gene, Location
from rhizoflow.genes.loci.regions import Region, chromosome_key
from rhizoflow.genes.proteome import Proteome

log = logging.getLogger(__name__)

_CHROMOSOMES_SHOWN = 25


class Chromosome:
    def __init__(self, placed: list[tuple[Location, Gene]]) -> None:
        self.placed = sorted(placed, key=lambda entry: entry[0])
        self.starts = [location.start for location, _ in self.placed]
        self.furthest_ends = list(accumulate((location.end for location, _ in self.placed), max))

    def overlapping(self, start: int, end: int) -> list[Gene]:
        near = self.placed[bisect_left(self.furthest_ends, start) : bisect_right(self.starts, end)]
        return [gene for location, gene in near if location.end >= start]


class Genome:
    def __init__(self, proteome: Proteome) -> None:
        placed = defaultdict(list)
        for gene in proteome.genes.values():
            if gene.location:
                placed[gene.location.chromosome].append((gene.location, gene))
        self.chromosomes = {name: Chromosome(genes) for name, genes in placed.items()}
        self._names_by_key = defaultdict(set)
        names = {name: name for name in placed} | proteome.chromosome_aliases
        for alias, name in names.items():
            self._names_by_key[chromosome_key(alias)].add(name)

    def overlapping(self, chromosome: str, start: int, end: int) -> list[Gene]:
        """One file may write a chromosome in two ways, as TAIR's headers and an annotation do."""
        return [gene for part in self._named(chromosome) for gene in part.overlapping(start, end)]

    def extent(self, chromosome: str) -> str:
        """For a message: where there are genes."""
        by_size = sorted(self.chromosomes, key=lambda name: -len(self.chromosomes[name].placed))
        largest, rest = by_size[:_CHROMOSOMES_SHOWN], by_size[_CHROMOSOMES_SHOWN:]
        largest.sort(key=lambda name: (len(name), name))
        existing = f"The chromosomes are {some_of(largest + rest, _CHROMOSOMES_SHOWN)}."
        if not (parts := self._named(chromosome)):
            return f"There is no {chromosome[:60]}. {existing}"
        first = min(part.starts[0] for part in parts)
        last = max(part.furthest_ends[-1] for part in parts)
        return f"The genes of {chromosome} span {first:,}-{last:,}. {existing}"

    def _named(self, chromosome: str) -> list[Chromosome]:
        names = self._names_by_key.get(chromosome_key(chromosome), set())
        return [self.chromosomes[name] for name in sorted(names) if name in self.chromosomes]


def genes_in(proteome: Proteome, regions: Sequence[Region]) -> list[Gene]:
    """Those that overlap any region, each once: region by region, along the chromosome."""
    genome = Genome(proteome)
    if not genome.chromosomes:
        raise UserError("The proteins' headers have no coordinates. Add --gff to select a region.")
    found: dict[str, Gene] = {}
    empty = []
    for region in regions:
        genes = genome.overlapping(*region)
        found |= {gene.id: gene for gene in genes}
        if not genes:
            empty.append(region)
    if empty:
        others = f" Nor does one lie in {some_of(empty[1:])}." if empty[1:] else ""
        message = f"No gene lies in {empty[0]}.{others} {genome.extent(empty[0].chromosome)}"
        if not found:
            raise UserError(message)
        log.warning(message)
    return list(found.values())


def as_annotated(proteome: Proteome, regions: Sequence[Region]) -> list[Region]:
    """On the annotation's name for a chromosome where that is another one: NC_003070.9 for Chr1."""
    names = {chromosome_key(alias): name for alias, name in proteome.chromosome_aliases.items()}
    renamed = []
    for region in regions:
        key = chromosome_key(region.chromosome)
        is_alias = key in names and chromosome_key(names[key]) != key
        renamed.append(region._replace(chromosome=names[key]) if is_alias else region)
    return renamed
