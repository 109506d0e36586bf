"""A gene, its proteins, and where it lies."""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST_INTRON = 200_000  # parts of one ID that lie further apart are taken for two genes


class Location(NamedTuple):
    """Counted from 1, with both ends included, as in GFF."""

    chromosome: str
    start: int
    end: int
    strand: str = ""  # "+", "-", or empty if unknown

    def __str__(self) -> str:
        return f"{self.chromosome}:{self.start:,}-{self.end:,}"

    def is_within(self, distance: int, other: "Location") -> bool:
        """Whether at most so many bases lie between the two."""
        is_near = other.start - distance - 1 <= self.end and self.start - distance - 1 <= other.end
        return is_near and other.chromosome == self.chromosome

    def widened_to(self, other: "Location") -> "Location":
        is_inside = self.start <= other.start and other.end <= self.end
        if is_inside or other.chromosome != self.chromosome:
            return self
        start, end = min(self.start, other.start), max(self.end, other.end)
        return Location(self.chromosome, start, end, self.strand)


@dataclass(frozen=True, slots=True)
class Isoform:
    """One record of a proteome. Its ID is a label; its identity is its sequence."""

    id: str
    gene: str  # the gene's ID
    sequence: str
    key: str  # the sequence's hash, or empty if it is unusable
    problem: str  # why it is unusable
    aliases: tuple[str, ...] = ()  # its other IDs, such as its transcript's


@dataclass(frozen=True, slots=True)
class Gene:
    id: str  # as the user's files write it
    isoforms: tuple[Isoform, ...]  # none for a gene of the annotation that the FASTA lacks
    symbol: str = ""
    description: str = ""
    location: Location | None = None
    synonyms: tuple[str, ...] = ()  # its other symbols and IDs

    @property
    def protein(self) -> Isoform:
        """The isoform that stands for the gene: the longest usable one, then the first by ID."""
        return min(self.isoforms, key=preference)


class Facts(NamedTuple):
    """What a header or an annotation says of one protein. Any part may be missing."""

    gene: str = ""
    symbols: tuple[str, ...] = ()  # the main one first
    description: str = ""
    location: Location | None = None
    gene_aliases: tuple[str, ...] = ()
    protein_aliases: tuple[str, ...] = ()

    @property
    def symbol(self) -> str:
        return self.symbols[0] if self.symbols else ""

    def completed_by(self, weaker: "Facts") -> "Facts":
        if weaker is NO_FACTS:
            return self
        return Facts(
            self.gene or weaker.gene,
            self.symbols + weaker.symbols,
            self.description or weaker.description,
            self.location or weaker.location,
            self.gene_aliases + weaker.gene_aliases,
            self.protein_aliases + weaker.protein_aliases,
        )


NO_FACTS = Facts()


def preference(isoform: Isoform) -> tuple[bool, int, str]:
    return bool(isoform.problem), -len(isoform.sequence), isoform.id
