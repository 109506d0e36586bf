"""A dataset: one row for every input record, with what became of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from rhizoflow.dataset.splits import Item
from rhizoflow.expression.reading import Reading
from rhizoflow.genes.gene import Isoform
from rhizoflow.io.fasta import Record

KEPT = "kept"
DECOY = "decoy for the audit"
BETWEEN = "between the classes"  # by expression; a held-out sample is scored, never trained on
NOT_DRAWN = "not drawn"


@dataclass
class Protein:
    id: str
    label: int | None
    split: str = ""
    status: str = KEPT
    species: str = ""
    source: str = ""
    note: str = ""
    group: str = ""
    key: str = ""
    sequence: str = ""
    gene: str = ""  # empty if unknown

    def take(self, record: Record | Isoform) -> Self:
        """Adopt a record's sequence, or its problem."""
        self.sequence, self.key = record.sequence, record.key
        if isinstance(record, Isoform):
            self.gene = record.gene
        if record.problem:
            self.drop(record.problem)
        return self

    def drop(self, reason: str, note: str = "") -> None:
        self.status, self.split = reason, ""
        self.note = "; ".join(filter(None, (self.note, note)))


@dataclass
class Dataset:
    proteins: list[Protein]
    prevalence: float = 0.0  # of positives, in what they and the negatives were taken from
    inputs: dict[str, dict[str, str]] = field(default_factory=dict)  # checksums and releases
    programs: dict[str, str] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list)  # of its expression tables

    def with_status(self, status: str) -> list[Protein]:
        return [protein for protein in self.proteins if protein.status == status]

    @property
    def in_use(self) -> dict[str, Protein]:
        """By key: the kept proteins, the decoys, and the scored ones between the classes."""
        used = (protein for protein in self.proteins if protein.split or protein.status == DECOY)
        return {protein.key: protein for protein in used}

    def items(self, split: str) -> list[Item]:
        return as_items(protein for protein in self.with_status(KEPT) if protein.split == split)


def as_items(proteins: Iterable[Protein], unlabelled_as: int = 0) -> list[Item]:
    return sorted(
        Item(protein.key, unlabelled_as if protein.label is None else protein.label, protein.group)
        for protein in proteins
    )
