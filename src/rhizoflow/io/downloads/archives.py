"""Checking a downloaded archive, and taking one file out of it."""

import gzip
import shutil
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.files.archives import DAMAGE
from rhizoflow.io.files.atomic import replacing

_BLOCK = 1 << 20
_DAMAGE = (*DAMAGE, gzip.BadGzipFile)


def is_archive(path: Path) -> bool:
    """By its first or last bytes alone. A workbook is a zip archive."""
    try:
        return zipfile.is_zipfile(path) or tarfile.is_tarfile(path)
    except _DAMAGE:
        return False


def is_whole_archive(path: Path) -> bool:
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as zipped:
                return zipped.testzip() is None
        with tarfile.open(path) as tar:
            tar.getmembers()
            while tar.fileobj.read(_BLOCK):  # gzip's checksum comes after the last member
                pass
    except _DAMAGE:
        return False
    return True


def extract(archive: Path, member: str, path: Path) -> None:
    """Copy one file of a tar archive to `path`. No name inside it is ever used as a path."""
    try:
        with tarfile.open(archive) as tar, replacing(path) as scratch, scratch.open("wb") as file:
            content = tar.extractfile(_find(tar, member, archive))
            assert content is not None
            shutil.copyfileobj(content, file)
    except _DAMAGE as error:
        raise UserError(f"{archive}: not a whole tar archive.") from error


def _find(tar: tarfile.TarFile, member: str, archive: Path) -> tarfile.TarInfo:
    """The file with that whole path, or else the only one whose path ends so."""
    wanted = PurePosixPath(member).parts
    candidates = []
    for entry in tar:
        parts = PurePosixPath(entry.name).parts
        if entry.isfile() and parts == wanted:
            return entry
        if entry.isfile() and parts[-len(wanted) :] == wanted:
            candidates.append(entry)
    if len(candidates) > 1:
        names = some_of(entry.name for entry in candidates)
        raise UserError(f"{archive} holds several files named {member}. Name one of {names}.")
    if not candidates:
        raise UserError(f"{archive} holds no file named {member}.")
    return candidates[0]
