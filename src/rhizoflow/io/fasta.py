"""The one place where FASTA is read."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from Bio.SeqIO.FastaIO import SimpleFastaParser

from rhizoflow.errors import UserError
from rhizoflow.io.sequences import LOOKS_LIKE_DNA, clean, problem_with, sequence_key
from rhizoflow.io.text import check_input, check_is_data, open_text

MAX_RECORDS = 1_000_000
_MAX_RECORD_CHARACTERS = 1_000_000


class Record(NamedTuple):
    id: str
    description: str
    sequence: str  # cleaned
    problem: str  # why the sequence is unusable, or empty

    @property
    def key(self) -> str:
        return "" if self.problem else sequence_key(self.sequence)


def _content_lines(path: Path, lines: Iterable[str]) -> Iterator[str]:
    header, size = "", 0
    for line in lines:
        # Concatenated files leave a byte-order mark before a header.
        line = line.lstrip(" \t\ufeff")
        header, size = (line, 0) if line.startswith(">") else (header, size + len(line))
        if header and size > _MAX_RECORD_CHARACTERS:  # here, before a whole chromosome is held
            raise UserError(
                f"{path}: record {header[1:61].strip()} is past the limit of "
                f"{_MAX_RECORD_CHARACTERS:,} characters. Is it DNA?"
            )
        if line.strip() and not line.startswith((";", "#")):
            yield line


def is_fasta(path: Path) -> bool:
    with open_text(path) as text:
        return any(line.lstrip().startswith(">") for line in text.read(1 << 16).splitlines())


def stream_fasta(path: Path) -> Iterator[Record]:
    """Every record of a file of any size, such as a sequence database."""
    check_is_data(path)
    with open_text(path) as text:
        first = next(_content_lines(path, text), "")
    if not first.startswith(">"):
        raise UserError(
            f"{path}: FASTA starts with a '>' header, but this starts with {first.strip()[:40]!r}."
        )
    with open_text(path) as text:
        records = SimpleFastaParser(_content_lines(path, text))
        for number, (title, raw) in enumerate(records, start=1):
            name, _, description = " ".join(title.split()).partition(" ")
            if ">" in raw:
                raise UserError(
                    f"{path}: a header starts in the middle of a line, in record {name[:60]}. "
                    "Were files joined without a line break between them?"
                )
            sequence = clean(raw)
            yield Record(name or f"record-{number}", description, sequence, problem_with(sequence))


def read_fasta(path: Path) -> Iterator[Record]:
    """Every record of a user's protein file, with the checks that concern the whole file."""
    check_input(path)
    sequence_of: dict[str, int] = {}
    count = nucleotide_records = 0
    for count, record in enumerate(stream_fasta(path), start=1):
        if count > MAX_RECORDS:
            raise UserError(f"{path}: past the limit of {MAX_RECORDS:,} records. Split the file.")
        if sequence_of.setdefault(record.id, hash(record.sequence)) != hash(record.sequence):
            raise UserError(
                f"{path}: the ID {record.id[:60]} names two different sequences. "
                "An ID is the first word of a header; give each sequence its own."
            )
        nucleotide_records += record.problem == LOOKS_LIKE_DNA
        yield record
    if nucleotide_records > count / 2:
        raise UserError(f"{path}: these sequences are DNA or RNA. Give their protein translations.")


def write_fasta(path: Path, sequences: Iterable[tuple[object, str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f">{name}\n{sequence}\n" for name, sequence in sequences)
