"""What is predicted of a pair, and of a candidate's partners."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rhizoflow.genes.gene import Isoform


class Match(NamedTuple):
    """How close a protein is to its nearest training protein."""

    closeness: Literal["same sequence", "close", "moderate", "weak"]
    shared_kmers: int

    def __str__(self) -> str:
        if self.closeness == "same sequence":
            return self.closeness
        return f"{self.closeness} match, {self.shared_kmers} shared k-mers"


class Evidence(NamedTuple):
    """What a pair's score rests on, in the model's training data."""

    source_relative: str  # the ID of the nearest training protein
    target_relative: str
    interactions: int  # known between the two proteins' families
    source_match: Match
    target_match: Match

    def __str__(self) -> str:
        plural = "" if self.interactions == 1 else "s"
        return (
            f"like {self.source_relative} ({self.source_match}) "
            f"and {self.target_relative} ({self.target_match}); "
            f"{self.interactions or 'no'} known interaction{plural} between their families"
        )


@dataclass(frozen=True)
class Partner:
    protein: Isoform  # the one that stands for its gene
    probability: float
    note: str
    seen_in_training: int  # how many of the pair's two sequences
    evidence: Evidence | None  # a `pair-kernel` model has none to give


@dataclass(frozen=True)
class PartnerList:
    source: Isoform
    partners: tuple[Partner, ...]  # the best first
    note: str = ""  # why there are none
