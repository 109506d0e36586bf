"""What is to be scored: a row for each record of a FASTA file, or for each listed gene."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rhizoflow.dataset.genes import GeneIndex
from rhizoflow.errors import UserError, some_of
from rhizoflow.features.language.windows import WINDOW, cut_windows
from rhizoflow.io.fasta import Record, read_fasta, stream_fasta
from rhizoflow.io.gene_lists import read_ids
from rhizoflow.io.sequences import sequence_key

log = logging.getLogger(__name__)


class Query(NamedTuple):
    id: str
    protein: str  # the record's ID; empty for a gene that was not found
    length: int
    key: str
    windows: tuple[str, ...]  # the keys of the pieces that are scored
    problem: str


class Window(NamedTuple):
    key: str
    sequence: str
    protein: str


@dataclass
class Queries:
    """Holds no sequences. They are read from the file again when they are needed."""

    fasta: Path
    genes: Path | None = None
    windowed: bool = True  # imported features describe whole proteins

    def __post_init__(self) -> None:
        self.rows = [self._describe(record) for record in read_fasta(self.fasta)]
        if self.genes:
            self.rows = self._of_genes(self.genes)

    @property
    def window_keys(self) -> list[str]:
        return list(dict.fromkeys(key for row in self.rows for key in row.windows))

    def windows(self, keys: Collection[str]) -> Iterator[Window]:
        """Each of these windows once."""
        waiting = set(keys)
        proteins = {row.protein for row in self.rows if not waiting.isdisjoint(row.windows)}
        for record in stream_fasta(self.fasta) if waiting else ():
            for piece in self._pieces(record) if record.id in proteins else ():
                if (key := sequence_key(piece)) in waiting:
                    waiting.remove(key)
                    yield Window(key, piece, record.id)

    def _pieces(self, record: Record) -> list[str]:
        if record.problem:
            return []
        if not self.windowed:
            return [record.sequence]
        return [record.sequence[at : at + WINDOW] for at in cut_windows(len(record.sequence))]

    def _describe(self, record: Record) -> Query:
        windows = tuple(map(sequence_key, self._pieces(record)))
        key = windows[0] if len(windows) == 1 else record.key
        return Query(record.id, record.id, len(record.sequence), key, windows, record.problem)

    def _of_genes(self, path: Path) -> list[Query]:
        index, by_protein = GeneIndex(stream_fasta(self.fasta)), {r.id: r for r in self.rows}
        rows = []
        for name in dict.fromkeys(read_ids(path)):
            protein, problem = index.find(name)
            found = by_protein.get(protein) or Query(name, "", 0, "", (), problem)
            rows.append(found._replace(id=name))
        unmapped = [row.id for row in rows if not row.protein]
        if len(unmapped) == len(rows):
            raise UserError(
                f"{path}: none of its IDs ({some_of(unmapped, 3)}) is in {self.fasta} "
                f"({some_of(by_protein, 3)}). Are both of the same annotation version?"
            )
        if unmapped:
            log.info(f"Not in {self.fasta.name}: {some_of(unmapped, 50)}")
        return rows
