"""Opening a user's file as text."""

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from rhizoflow.errors import UserError

# Wheat's proteome with every isoform is 150 MB in 3 million lines.
MAX_INPUT_BYTES = 500_000_000
MAX_INPUT_LINES = 20_000_000
MAX_LINE_BYTES = 10_000_000
_BLOCK = 1 << 20


def require_file(path: Path) -> None:
    if not path.is_file():
        cause = "this is a folder or a pipe, not a file" if path.exists() else "no such file"
        raise UserError(f"{path}: {cause}.")


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Plain or compressed UTF-8. Other bytes, such as a Latin-1 accent, show as escapes."""
    require_file(path)
    try:
        # By descriptor, so that xopen goes by the content: browsers unpack a .gz but keep its name.
        with (
            os.fdopen(os.open(path, os.O_RDONLY), "rb") as raw,
            xopen(raw, "rt", threads=0, encoding="utf-8-sig", errors="backslashreplace") as text,
        ):
            yield text
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UserError(f"{path}: the compressed file is cut short or damaged.") from error


def check_is_data(path: Path) -> None:
    """Refuse what a failed download or the wrong 'Save as' leaves in place of a data file."""
    with open_text(path) as text:
        start = text.read(_BLOCK).lstrip()
    if not start:
        raise UserError(f"{path}: the file is empty.")
    if "\0" in start or start.startswith("{\\rtf"):
        raise UserError(f"{path}: this is not plain UTF-8 text. Save it again as plain UTF-8.")
    if start.startswith(("<", "{")):
        kind = "an HTML or XML page" if start.startswith("<") else "JSON"
        raise UserError(f"{path}: this is {kind}, probably a server's error, and not data.")


def check_input(path: Path, max_lines: int = MAX_INPUT_LINES) -> None:
    """Check a user's file before it is parsed, in constant memory however far it inflates."""
    size = lines = unbroken = 0
    with open_text(path) as text:
        while block := text.read(_BLOCK):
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
    check_is_data(path)
