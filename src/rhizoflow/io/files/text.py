"""The one door through which a user's file, pipe or archive becomes text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import IO

from rhizoflow.errors import UserError
from rhizoflow.io.files.archives import Content, open_bytes, unpacked
from rhizoflow.io.files.pipes import BLOCK, MAX_INPUT_BYTES

MAX_INPUT_LINES = 20_000_000  # wheat's proteome with every isoform has 3 million
MAX_LINE_BYTES = 10_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # of two that fit, the earlier is right
_BLOCKS_SAMPLED = 50
_OTHER_FORMATS = {
    "PK\3\4": "a workbook, not text",
    "%PDF": "a PDF, not text",
    "{\\rtf": "not plain text but RTF. Save it again as plain UTF-8",
    "<": "an HTML or XML page, probably a server's error, and not data",
    "{": "JSON, probably a server's error, and not data",
}


@contextmanager
def open_text(path: Path, wanted: Content = Content.PROTEINS) -> Iterator[IO[str]]:
    """Any number of times, even a pipe. `wanted` picks among the files of an archive."""
    file = unpacked(path, wanted)
    status = file.stat()
    encoding = _encoding(path, file, (status.st_mtime_ns, status.st_size))
    with (
        open_bytes(file, path) as stream,
        io.TextIOWrapper(stream, encoding, errors="backslashreplace") as text,
    ):
        yield text


@cache
def _encoding(path: Path, file: Path, version: object) -> str:
    """`version` keeps a changed file from being answered from the cache."""
    with open_bytes(file, path) as stream:
        blocks = (stream.read(BLOCK) for _ in range(_BLOCKS_SAMPLED))
        sample = next((block for block in blocks if not block.isascii()), b"")
        while not sample[-2:].isascii() and len(sample) < BLOCK + 200 and (rest := stream.read(2)):
            sample += rest  # do not end inside a character
    if not sample:
        return "utf_8"
    from charset_normalizer import from_bytes

    # Its own ranking would take a few Chinese characters among IDs for Windows' accents.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index, default="utf_8")
    return "utf_8_sig" if encoding == "utf_8" else encoding


def check_is_data(path: Path, wanted: Content = Content.PROTEINS) -> None:
    """Refuse what a failed download or the wrong 'Save as' leaves in place of a data file."""
    with open_text(path, wanted) as text:
        start = text.read(BLOCK).lstrip()
    if not start:
        raise UserError(f"{path}: the file is empty.")
    for mark, description in _OTHER_FORMATS.items():
        if start.startswith(mark):
            raise UserError(f"{path}: this is {description}.")
    if "\0" in start:
        raise UserError(f"{path}: this is not plain text. Save it as plain UTF-8, or as .xlsx.")


def check_input(
    path: Path, max_lines: int = MAX_INPUT_LINES, wanted: Content = Content.PROTEINS
) -> None:
    """Check a user's file before it is parsed, in constant memory however far it inflates."""
    size = lines = unbroken = 0
    with open_text(path, wanted) as text:
        while block := text.read(BLOCK):
            size += len(block)
            lines += block.count("\n")
            unbroken = 0 if "\n" in block else unbroken + len(block)
            if unbroken > MAX_LINE_BYTES:
                raise UserError(
                    f"{path}: line {lines + 1:,} is past the limit of {MAX_LINE_BYTES // 10**6} MB."
                )
            if size > MAX_INPUT_BYTES or lines > max_lines:
                raise UserError(
                    f"{path}: past the limit of {MAX_INPUT_BYTES // 10**6} MB or "
                    f"{max_lines:,} lines, uncompressed. Split the file."
                )
    check_is_data(path, wanted)


def rest_of_line(path: Path, text: IO[str]) -> str:
    """For a file that is too large to be checked before it is read."""
    line = text.readline(MAX_LINE_BYTES)
    if len(line) == MAX_LINE_BYTES:
        raise UserError(f"{path}: a line is past the limit of {MAX_LINE_BYTES // 10**6} MB.")
    return line
