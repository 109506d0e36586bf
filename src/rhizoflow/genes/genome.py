"""A proteome's genes in order along their chromosomes."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate

from rhizoflow.errors import some_of
from rhizoflow.genes.gene import Gene, Location
from rhizoflow.genes.proteome import Proteome

_CHROMOSOME_PREFIX = re.compile(r"^(chromosome|chrom|chr|ch(?=\d))?[ _.-]?0*(?=\w)")
_ORGANELLES = {"pt": "c", "chloroplast": "c", "mt": "m", "mitochondria": "m"}
_CHROMOSOMES_SHOWN = 25


def chromosome_key(name: str) -> str:
    """The same for `Chr1`, `chr01` and `1`."""
    key = _CHROMOSOME_PREFIX.sub("", name.lower())
    return _ORGANELLES.get(key, key)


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
