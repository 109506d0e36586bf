"""The one place where FASTA is read."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError
from rhizoflow.io.files.pipes import BLOCK
from rhizoflow.io.files.text import check_input, check_is_data, open_text
from rhizoflow.io.sequences import (
    LOOKS_LIKE_DNA,
    clean,
    is_ordinary,
    is_prose,
    problem_with,
    sequence_key,
)

MAX_RECORDS = 1_000_000
_MAX_RECORD_CHARACTERS = 1_000_000
_SURELY_WITHIN_LIMITS = 20_000_000  # characters; most proteomes are smaller
# Concatenated files leave a byte-order mark before a header.
_HEADER_START = re.compile(r"\n[ \t\ufeff]*>")
_COMMENT = re.compile(r"^[ \t\ufeff]*[;#].*", re.MULTILINE)


class Record(NamedTuple):
    id: str
    description: str
    sequence: str  # cleaned
    problem: str  # why the sequence is unusable, or empty

    @property
    def key(self) -> str:
        return "" if self.problem else sequence_key(self.sequence)


def is_fasta(path: Path) -> bool:
    with open_text(path) as text:
        return any(line.lstrip().startswith(">") for line in text.read(1 << 16).splitlines())


def stream_fasta(path: Path) -> Iterator[Record]:
    """Every record of a file of any size, such as a sequence database."""
    check_is_data(path)
    for name, description, raw in _entries(path):
        yield _record(name, description, raw)


def read_fasta(path: Path) -> list[Record]:
    """Every record of a user's protein file, with the checks that concern the whole file."""
    check_is_data(path)
    records: list[Record] = []
    dotted: dict[int, str] = {}
    widths: set[int] = set()  # an alignment's rows are of one width
    has_gaps = False
    size = 0
    for name, description, raw in _entries(path):
        size_before, size = size, size + len(name) + len(description) + len(raw)
        if size_before < _SURELY_WITHIN_LIMITS <= size:
            check_input(path)  # a second pass, before much more is held
        if len(records) == MAX_RECORDS:
            raise UserError(f"{path}: past the limit of {MAX_RECORDS:,} records. Split the file.")
        if len(widths) <= 1:
            widths.add(len("".join(raw.split())))
            has_gaps |= "-" in raw or ".." in raw
        if "." in raw and "-" not in raw and not is_prose(raw):
            dotted[len(records)] = raw
        records.append(_record(name, description, raw))
    is_alignment = len(records) > 1 and len(widths) == 1 and has_gaps
    if not is_alignment:  # gffread writes a stop as a dot
        for position, raw in dotted.items():
            name, description, _, _ = records[position]
            records[position] = _record(name, description, raw.replace(".", "*"))
    _check_records(path, records)
    return records


def _record(name: str, description: str, raw: str) -> Record:
    letters = raw.replace("\n", "").rstrip("*")
    if is_ordinary(letters):
        return Record(name, description, letters, "")
    sequence = clean(raw)
    if "X" in sequence and is_prose(raw):
        return Record(name, description, "", f"no sequence, but {' '.join(raw.split())[:40]!r}")
    return Record(name, description, sequence, problem_with(sequence))


def _check_records(path: Path, records: list[Record]) -> None:
    sequence_of: dict[str, str] = {}
    for record in records:
        if sequence_of.setdefault(record.id, record.sequence) != record.sequence:
            raise UserError(
                f"{path}: the ID {record.id[:60]} names two different sequences. "
                "An ID is the first word of a header; give each sequence its own."
            )
    if sum(record.problem == LOOKS_LIKE_DNA for record in records) > len(records) / 2:
        raise UserError(f"{path}: these sequences are DNA or RNA. Give their protein translations.")


def _entries(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each record's ID, description, and sequence as written."""
    pieces = _pieces(path)
    preamble = _COMMENT.sub("", next(pieces)).strip("\ufeff \t\n")
    if preamble:
        start = preamble.partition("\n")[0][:40]
        raise UserError(f"{path}: FASTA starts with a '>' header, but this starts with {start!r}.")
    number = 0
    for number, piece in enumerate(pieces, start=1):
        header, _, raw = piece.partition("\n")
        name, _, description = " ".join(header.split()).partition(" ")
        if len(raw) > _MAX_RECORD_CHARACTERS:
            raise UserError(
                f"{path}: record {name[:60]} is past the limit of "
                f"{_MAX_RECORD_CHARACTERS:,} characters. Is it DNA?"
            )
        if ";" in raw or "#" in raw:
            raw = _COMMENT.sub("", raw)
        if ">" in raw:
            raise UserError(
                f"{path}: a header starts in the middle of a line, in record {name[:60]}. "
                "Were files joined without a line break between them?"
            )
        yield name or f"record-{number}", description, raw
    if not number:
        raise UserError(f"{path}: there is no FASTA record in it, only comments.")


def _pieces(path: Path) -> Iterator[str]:
    """What precedes the first `>`, then each record. Whole blocks split much faster than lines."""
    unfinished = "\n"
    with open_text(path) as text:
        while block := text.read(BLOCK):
            *finished, unfinished = _HEADER_START.split(unfinished + block)
            yield from finished
            if len(unfinished) > 2 * _MAX_RECORD_CHARACTERS:  # before a chromosome is held
                yield unfinished
                raise UserError(f"{path}: a header or comment is past the limit of 2 MB.")
    yield unfinished


def write_fasta(path: Path, sequences: Iterable[tuple[object, str]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f">{name}\n{sequence}\n" for name, sequence in sequences)
