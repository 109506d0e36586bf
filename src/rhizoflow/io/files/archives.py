"""The one fitting file of a zip or a tar, as BioGRID and NCBI deliver them."""

import logging
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from xopen import xopen

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.files.pipes import check_size, rereadable, scratch_copy

log = logging.getLogger(__name__)

WORKBOOK_MEMBER = "xl/workbook.xml"
MAX_MEMBERS = 1000

_PAPERWORK = re.compile(r"\.|readme|licen[sc]e|md5|sha\d*sum|checksum|manifest", re.IGNORECASE)
_ANNOTATION_LINE = re.compile(rb"^##gff|^([^\t\n]*\t){3}\d+\t\d+\t[^\t\n]*\t[-+.?]\t", re.MULTILINE)
DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)

Members = dict[str, Callable[[], IO[bytes]]]  # each file's name, and what opens it


class Content(Enum):
    PROTEINS = "protein FASTA"
    NUCLEOTIDES = "nucleotide FASTA"
    ANNOTATION = "annotation"
    TABLE = "table"


@contextmanager
def open_bytes(file: Path, shown_as: Path | None = None) -> Iterator[IO[bytes]]:
    """Decompressed, if the file is compressed."""
    try:
        # By descriptor, so that xopen goes by the content: browsers unpack a .gz but keep its name.
        with (
            os.fdopen(os.open(file, os.O_RDONLY), "rb") as raw,
            xopen(raw, "rb", threads=0) as stream,
        ):
            yield stream
    except (*DAMAGE, OSError) as error:
        if isinstance(error, OSError) and error.errno:  # the system's, not a decompressor's
            raise
        name = shown_as or file
        raise UserError(f"{name}: the compressed file is cut short or damaged.") from error


def unpacked(path: Path, wanted: Content) -> Path:
    """A file that holds the data of `path`, whether that is a file, a pipe or an archive."""
    file = rereadable(path)
    with open_bytes(file, path) as stream:
        start = stream.read(512)
    is_zip = start.startswith((b"PK\3\4", b"PK\5\6"))
    if not is_zip and start[257:263] not in (b"ustar\0", b"ustar "):
        return file
    status = file.stat()
    try:
        return _extract(path, file, is_zip, wanted, (status.st_mtime_ns, status.st_size))
    except DAMAGE as error:
        raise UserError(f"{path}: the archive or workbook is cut short or damaged.") from error
    except RuntimeError as error:  # a password, or a compression that zipfile lacks
        raise UserError(f"{path}: unpack this archive first ({error}).") from error


@cache
def _extract(path: Path, file: Path, is_zip: bool, wanted: Content, version: object) -> Path:
    """`version` keeps a changed archive from being answered from the cache."""
    with _zip_members(file) if is_zip else _tar_members(path, file) as members:
        if WORKBOOK_MEMBER in members:
            return file
        if {"[Content_Types].xml", "mimetype"} & members.keys():
            raise UserError(f"{path}: this office format is not read. Save it as .xlsx or text.")
        _check_member_count(path, len(members))
        name = _fitting_member(path, members, wanted)
        log.info(f"{path}: reading {name}")
        with members[name]() as member:
            return scratch_copy(path, member)  # no name in an archive is ever used as a path


def _check_member_count(path: Path, count: int) -> None:
    if count > MAX_MEMBERS:
        raise UserError(f"{path}: this archive is past the limit of {MAX_MEMBERS:,} files.")


def _fitting_member(path: Path, members: Members, wanted: Content) -> str:
    contents = {}
    for name, open_member in members.items():
        if not _PAPERWORK.match(PurePosixPath(name).name):
            with open_member() as member, xopen(member, "rb", threads=0) as stream:
                contents[name] = _content_of(name, stream.read(1 << 14))
    fitting = [name for name in contents if contents[name] == wanted]
    # The reader can say best what is wrong with a lone file of another kind.
    names = fitting or [name for name in contents if contents[name]]
    if len(names) != 1:
        raise UserError(
            f"{path}: this is an archive with {len(fitting) or 'no'} {wanted.value} files "
            f"({some_of(names or members) or 'it is empty'}). Unpack it and give the one you mean."
        )
    return names[0]


def _content_of(name: str, start: bytes) -> Content | None:
    if name.lower().endswith(".xlsx") or start.startswith(b"\xff\xfe"):  # Excel's Unicode text
        return Content.TABLE
    if b"\0" in start or start.lstrip()[:1] in b"<{[%" or name.endswith(".md"):
        return None
    if re.search(rb"^(\xef\xbb\xbf)?>", start, re.MULTILINE) and not _ANNOTATION_LINE.search(start):
        residues = re.sub(rb">.*|\s", b"", start).upper()
        is_nucleotide = 10 * len(residues.translate(None, b"ACGTUN")) < len(residues)
        return Content.NUCLEOTIDES if is_nucleotide else Content.PROTEINS
    return Content.ANNOTATION if _ANNOTATION_LINE.search(start) else Content.TABLE


@contextmanager
def _zip_members(file: Path) -> Iterator[Members]:
    with zipfile.ZipFile(file) as archive:
        files = [member for member in archive.infolist() if not member.is_dir()]
        yield {member.filename: partial(archive.open, member) for member in files}


@contextmanager
def _tar_members(path: Path, file: Path) -> Iterator[Members]:
    with tarfile.open(file) as archive:
        members = {}
        for count, member in enumerate(archive):
            check_size(path, member.offset + member.size)  # listing a tar inflates all of it
            _check_member_count(path, count)
            if member.isfile():
                members[member.name] = partial(archive.extractfile, member)
        yield cast(Members, members)
