"""Writing atomically, and naming things by their content."""

import bz2
import errno
import gzip
import hashlib
import json
import lzma
import os
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from rhizoflow.errors import UserError

T = TypeVar("T")

COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": partial(gzip.compress, compresslevel=6, mtime=0),  # the same bytes on every run
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
}
_CHECKSUMS = "checksums.json"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def require_writable(folder: Path) -> None:
    """Whether files can be made in a folder, which need not exist yet. It creates nothing."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise UserError(f"{nearest} is a file, so nothing can be written under it.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise UserError(f"{nearest}: no permission to write in this folder.")


@contextmanager
def naming_a_full_disk(path: Path) -> Iterator[None]:
    """The system's own error names no file, or only a scratch one."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise OSError(error.errno, os.strerror(error.errno), str(path)) from None


def scratch_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{uuid.uuid4().hex}.partial")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` only if the block finishes. A link is followed."""
    target = Path(os.path.realpath(path))
    scratch = scratch_beside(target)
    try:
        with naming_a_full_disk(path):
            yield scratch
            with scratch.open("r+b") as written:  # Windows syncs only what it may write
                os.fsync(written.fileno())
        if target.is_file():
            shutil.copymode(target, scratch)  # a private file stays private
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def creating_folder(path: Path) -> Iterator[Path]:
    """A scratch folder that becomes `path`, unless another process got there first."""
    scratch = scratch_beside(path)
    scratch.mkdir()
    try:
        with naming_a_full_disk(path):
            yield scratch
        try:
            scratch.rename(path)
        except OSError:
            if not path.is_dir():
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_bytes(path: Path, content: bytes) -> None:
    """Compressed, if the name says so."""
    compress = COMPRESSORS.get(path.suffix.lower(), bytes)
    with replacing(path) as scratch:
        scratch.write_bytes(compress(content))


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_json(path: Path, value: object, indent: int | None = 2) -> None:
    """Dataclasses and pydantic models too."""
    write_bytes(path, to_json(value, indent=indent) + b"\n")


def read_json(path: Path, kind: type[T]) -> T:
    try:
        return TypeAdapter(kind).validate_json(path.read_bytes())
    except ValidationError as failure:
        error = failure.errors()[0]
        cause = " ".join([*map(str, error["loc"]), error["msg"]])
        raise UserError(f"{path} is damaged ({cause}).") from None


def read_json_if_whole(path: Path, kind: type[T]) -> T | None:
    """For a file that can be made again."""
    try:
        return read_json(path, kind)
    except (FileNotFoundError, NotADirectoryError, UserError):
        return None


def digest(value: object) -> str:
    """128 bits of the SHA-256 of a JSON value, whatever the order of its mappings."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def file_digest(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def file_checksum(path: Path) -> str:
    """CRC-32, which finds damage several times faster than a digest."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"


def seal_folder(folder: Path) -> None:
    write_json(folder / _CHECKSUMS, {path.name: file_checksum(path) for path in folder.iterdir()})


def keep_if_intact(folder: Path) -> bool:
    """Whether a folder is there, after removing it if it has changed since it was sealed."""
    if (folder / _CHECKSUMS).exists():
        sealed = read_json_if_whole(folder / _CHECKSUMS, dict[str, str]) or {}
        files = [folder / name for name in sealed]
        found = {path.name: file_checksum(path) for path in files if path.is_file()}
        if not sealed or found != sealed:
            shutil.rmtree(folder)
    return folder.is_dir()


def signature(path: Path) -> str:
    """Changes whenever a file, or a file in a folder, may have. It reads none of them."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return digest([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
