"""Compressed files, and the one wanted file of a zip or a tar, as BioGRID and NCBI deliver them."""

import io
import logging
import lzma
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from functools import cache
from pathlib import Path, PurePosixPath
from typing import IO

from xopen import xopen

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.files import pipes
from rhizoflow.io.files.atomic import replacing

log = logging.getLogger(__name__)

_WORKBOOK_MEMBER = "xl/workbook.xml"
MAX_MEMBERS = 1000
_MAX_LAYERS = 4  # a gzipped workbook in a tar in a zip

ZIP_MARKS = (b"PK\3\4", b"PK\5\6")
_COMPRESSION_MARKS = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_PAPERWORK = re.compile(r"\.|readme|licen[sc]e|md5|sha\d*sum|checksum|manifest", re.IGNORECASE)
_ANNOTATION_LINE = re.compile(rb"^##gff|^([^\t\n]*\t){3}\d+\t\d+\t[^\t\n]*\t[-+.?]\t", re.M)
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class Content(Enum):
    PROTEINS = "protein FASTA"
    NUCLEOTIDES = "nucleotide FASTA"
    ANNOTATION = "annotation"
    ARCHIVE = "archive"
    TABLE = "table"
    LARGE_TABLE = "large table"  # which its reader streams

    @property
    def max_bytes(self) -> int:
        is_streamed = self in (Content.ANNOTATION, Content.LARGE_TABLE)
        return pipes.MAX_STREAMED_BYTES if is_streamed else pipes.MAX_INPUT_BYTES


@contextmanager
def open_bytes(file: Path, shown_as: Path | None = None) -> Iterator[IO[bytes]]:
    """Decompressed, if its content is compressed: browsers unpack a .gz but keep its name."""
    try:
        with (
            file.open("rb") as named,
            open(named.fileno(), "rb", closefd=False) as nameless,
            xopen(nameless, "rb", threads=0) as stream,
        ):
            yield stream
    except _DAMAGE as error:
        if getattr(error, "errno", None):  # the system's, not a decompressor's
            raise
        raise UserError(f"{shown_as or file}: the file is cut short or damaged.") from error


def is_archive(start: bytes) -> bool:
    """By a file's first 512 bytes. A workbook is a zip archive."""
    with suppress(tarfile.HeaderError):
        return bool(tarfile.TarInfo.frombuf(start[: tarfile.BLOCKSIZE], "utf-8", "replace"))
    return start.startswith(ZIP_MARKS)


def members(file: Path, shown_as: Path | None = None) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the bytes of each file of an archive. Never use such a name as a path."""
    with open_bytes(file, shown_as) as stream:
        is_zip = stream.read(4) in ZIP_MARKS
    with open_bytes(file, shown_as) as stream:
        if is_zip:
            with zipfile.ZipFile(stream) as zipped:
                for entry in zipped.infolist():
                    if not entry.is_dir():
                        yield entry.filename, zipped.open(entry)
            return
        with tarfile.open(fileobj=stream, mode="r|", bufsize=1 << 16) as tar:
            for member in tar:  # this inflates all that it passes
                end = member.offset + member.size
                pipes.check_size(shown_as or file, end, pipes.MAX_STREAMED_BYTES)
                if member.isfile() and (content := tar.extractfile(member)):
                    yield member.name, content
        stream.read(pipes.BLOCK)  # gzip's checksum comes after the last member's padding


def extract(archive: Path, ending: str, path: Path) -> None:
    """Copy to `path` the file with that whole name, or else the only one whose name ends so."""
    wanted = PurePosixPath(ending).parts
    parts_of = {name: PurePosixPath(name).parts for name, _ in members(archive)}
    names = [name for name, parts in parts_of.items() if parts == wanted] or [
        name for name, parts in parts_of.items() if parts[-len(wanted) :] == wanted
    ]
    if len(names) > 1:
        raise UserError(
            f"{archive} holds several files named {ending}. Name one of {some_of(names)}."
        )
    if not names:
        raise UserError(f"{archive} holds no file named {ending}.")
    with replacing(path) as scratch:
        for name, content in members(archive):
            if name == names[0]:
                with scratch.open("wb") as file:
                    shutil.copyfileobj(content, file)


def unpacked(path: Path, wanted: Content) -> Path:
    """A file that holds the data of `path`, whether that is a file, a pipe or an archive."""
    file = pipes.rereadable(path, wanted.max_bytes)
    status = file.stat()
    try:
        return _innermost(path, file.absolute(), wanted, (status.st_mtime_ns, status.st_size))
    except (EOFError, zlib.error, zipfile.BadZipFile, tarfile.TarError) as error:
        raise UserError(f"{path}: the archive or workbook is cut short or damaged.") from error
    except RuntimeError as error:  # a password, or a compression that zipfile lacks
        raise UserError(f"{path}: unpack this archive first ({error}).") from error


@cache
def _innermost(path: Path, file: Path, wanted: Content, version: object) -> Path:
    """`version` keeps a changed archive from being answered from the cache."""
    for _ in range(_MAX_LAYERS + 1):
        with open_bytes(file, path) as stream, file.open("rb") as raw:
            start = stream.read(tarfile.BLOCKSIZE)
            is_compressed = raw.read(len(start)) != start
        if is_compressed and start.startswith(ZIP_MARKS + _COMPRESSION_MARKS):
            with open_bytes(file, path) as stream:
                file = pipes.scratch_copy(path, stream, wanted.max_bytes)
        elif is_archive(start) and (fitting := _fitting_member(path, file, wanted)):
            log.info(f"{path}: reading {fitting}")
            for name, content in members(file, path):
                if name == fitting:
                    file = pipes.scratch_copy(path, content, wanted.max_bytes)
        else:
            return file
    raise UserError(f"{path}: this is packed more than {_MAX_LAYERS} times over. Unpack it first.")


def _fitting_member(path: Path, file: Path, wanted: Content) -> str | None:
    """None for a workbook, which is read whole."""
    contents: dict[str, Content | None] = {}
    for count, (name, content) in enumerate(members(file, path), start=1):
        if name == _WORKBOOK_MEMBER:
            return None
        if count > MAX_MEMBERS:
            raise UserError(f"{path}: this archive is past the limit of {MAX_MEMBERS:,} files.")
        is_paperwork = _PAPERWORK.match(PurePosixPath(name).name)
        contents[name] = None if is_paperwork else _content_of(name, content)
    if {"[Content_Types].xml", "mimetype"} & contents.keys():
        raise UserError(f"{path}: this office format is not read. Save it as .xlsx or text.")
    sought = Content.TABLE if wanted == Content.LARGE_TABLE else wanted
    fitting = [name for name in contents if contents[name] == sought]
    # The reader can say best what is wrong with a lone file of another kind.
    names = fitting or [name for name in contents if contents[name]]
    if len(names) != 1:
        raise UserError(
            f"{path}: this is an archive with {len(fitting) or 'no'} {sought.value} files "
            f"({some_of(names or contents) or 'it is empty'}). Unpack it and give the one you mean."
        )
    return names[0]


def _content_of(name: str, content: IO[bytes]) -> Content | None:
    # One block holds enough of any compression. Without a name, xopen goes by the content.
    with xopen(io.BytesIO(content.read(pipes.BLOCK)), "rb", threads=0) as stream:
        start = stream.read(1 << 14)
    if re.search(r"\.xlsx(\.gz)?$", name.lower()):
        return Content.TABLE
    if re.search(r"\.(zip|tar|tgz|tar\.\w+)$", name.lower()):
        return Content.ARCHIVE
    start = start[2::2] if start.startswith(b"\xff\xfe") else start  # Windows' Unicode text
    if b"\0" in start or start.lstrip()[:1] in b"<{[%" or name.endswith(".md"):
        return None
    if re.search(rb"^(\xef\xbb\xbf)?>", start, re.MULTILINE) and not _ANNOTATION_LINE.search(start):
        residues = re.sub(rb">.*|\s", b"", start).upper()
        is_nucleotide = 10 * len(residues.translate(None, b"ACGTUN")) < len(residues)
        return Content.NUCLEOTIDES if is_nucleotide else Content.PROTEINS
    return Content.ANNOTATION if _ANNOTATION_LINE.search(start) else Content.TABLE
