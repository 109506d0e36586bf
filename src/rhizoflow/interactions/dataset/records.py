"""Pair datasets: one row for every input pair and protein, with what became of it."""

from dataclasses import dataclass, field
from functools import cached_property

from rhizoflow.dataset.proteins import KEPT, Protein

TRAIN = "train"
GIVEN = "given"


@dataclass
class Pair:
    protein_a: str
    protein_b: str
    label: int
    split: str = TRAIN
    status: str = KEPT
    origin: str = GIVEN  # or the method that sampled it
    source: str = ""
    line: int | None = None
    key: str = ""


@dataclass
class PairSet:
    pairs: list[Pair]
    proteins: list[Protein]
    negatives: dict[str, str]  # for the protocols `own` and `papers`: the origin of theirs

    @cached_property
    def in_use(self) -> dict[str, Protein]:
        return {protein.key: protein for protein in self.proteins if protein.status == KEPT}

    def kept(self, protocol: str) -> list[Pair]:
        origin = self.negatives[protocol]
        usable = (pair for pair in self.pairs if pair.status == KEPT)
        return [pair for pair in usable if pair.label or pair.origin == origin]


@dataclass
class PairSets:
    by_name: dict[str, PairSet]
    inputs: dict[str, dict[str, str]] = field(default_factory=dict)  # checksums
    programs: dict[str, str] = field(default_factory=dict)

    @property
    def in_use(self) -> dict[str, Protein]:
        return {
            key: protein
            for pair_set in self.by_name.values()
            for key, protein in pair_set.in_use.items()
        }
