"""Pair datasets: one row for every input pair and protein, with what became of it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from rhizoflow.dataset.proteins import KEPT, Protein
from rhizoflow.io.files import read_json, write_json

TRAIN = "train"
GIVEN = "given"


@dataclass(slots=True)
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

    def as_row(self) -> list[Any]:
        return [getattr(self, name) for name in self.__slots__]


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
        return [p for p in self.pairs if p.status == KEPT and (p.label or p.origin == origin)]


@dataclass
class PairSets:
    by_name: dict[str, PairSet]
    inputs: dict[str, dict[str, str]] = field(default_factory=dict)  # checksums
    programs: dict[str, str] = field(default_factory=dict)

    @property
    def in_use(self) -> dict[str, Protein]:
        return {key: p for own in self.by_name.values() for key, p in own.in_use.items()}

    def save(self, path: Path) -> None:
        by_name = {
            name: (
                [pair.as_row() for pair in own.pairs],
                [list(vars(protein).values()) for protein in own.proteins],
                own.negatives,
            )
            for name, own in self.by_name.items()
        }
        write_json(path, vars(self) | {"by_name": by_name}, indent=None)

    @classmethod
    def load(cls, path: Path | str) -> Self:
        saved = read_json(Path(path))
        by_name = {
            name: PairSet([Pair(*row) for row in pairs], [Protein(*row) for row in proteins], made)
            for name, (pairs, proteins, made) in saved.pop("by_name").items()
        }
        return cls(by_name, **saved)
