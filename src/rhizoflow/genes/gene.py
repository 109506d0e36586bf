"""A gene and its proteins."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Isoform:
    """One record of a proteome. Its ID is a label; its identity is its sequence."""

    id: str
    gene: str  # the gene's ID
    sequence: str
    key: str  # the sequence's hash, or empty if it is unusable
    problem: str  # why it is unusable


@dataclass(frozen=True, slots=True)
class Gene:
    id: str
    isoforms: tuple[Isoform, ...]

    @property
    def protein(self) -> Isoform:
        """The isoform that stands for the gene: the longest usable one, then the first by ID."""
        return min(self.isoforms, key=_preference)


def _preference(isoform: Isoform) -> tuple[bool, int, str]:
    return bool(isoform.problem), -len(isoform.sequence), isoform.id
