"""The record of how a table was read, for the terminal and the reports."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Tissue:
    name: str
    headings: list[str]  # of its replicates
    is_target: bool

    def __str__(self) -> str:
        if len(self.headings) > 1:
            return f"{self.name} (the mean of {', '.join(self.headings)})"
        return self.name if self.headings == [self.name] else f"{self.name} ({self.headings[0]})"


@dataclass(frozen=True)
class Reading:
    file: str  # the table's name
    tissues: list[Tissue]
    left_out: list[tuple[str, str]]  # the heading of a column, and the reason
    notes: list[tuple[str, str]] = field(default_factory=list)  # as in `lines`
    species: str = ""

    @property
    def lines(self) -> list[tuple[str, str]]:
        """All of it in words, as a subject and what is said of it."""
        headings_by_reason = defaultdict(list)
        for heading, reason in self.left_out:
            headings_by_reason[reason].append(heading or "a column")
        left_out = [f"{', '.join(names)} ({why})" for why, names in headings_by_reason.items()]
        targets = [str(tissue) for tissue in self.tissues if tissue.is_target]
        compared = [str(tissue) for tissue in self.tissues if not tissue.is_target]
        return [
            ("target", ", ".join(targets) or "none"),
            ("compared", ", ".join(compared) or "none"),
            ("left out", "; ".join(left_out) or "none"),
            *self.notes,
        ]
