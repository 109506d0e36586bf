"""A pipe can be read only once, so its bytes are kept in a scratch file."""

import atexit
import shutil
import sys
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import IO

from rhizoflow.errors import UserError

MAX_INPUT_BYTES = 500_000_000  # wheat's proteome with every isoform is 150 MB
MAX_STREAMED_BYTES = 10_000_000_000  # for a file that is never held in memory
BLOCK = 1 << 20

_STANDARD_INPUT = (Path("-"), Path("/dev/stdin"))
_copy_of_pipe: dict[Path, Path] = {}


def check_size(path: Path, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise UserError(f"{path}: past the limit of {max_bytes // 10**6:,} MB, uncompressed.")


def rereadable(path: Path, max_bytes: int) -> Path:
    """The file itself, or a copy of what came through a pipe. `-` is standard input."""
    is_standard_input = path in _STANDARD_INPUT
    if not is_standard_input and path.is_file():
        return path
    if not is_standard_input and (path.is_dir() or not path.exists()):
        cause = "this is a folder, not a file" if path.exists() else "no such file"
        raise UserError(f"{path}: {cause}.")
    if path not in _copy_of_pipe:
        with nullcontext(sys.stdin.buffer) if is_standard_input else path.open("rb") as pipe:
            _copy_of_pipe[path] = scratch_copy(path, pipe, max_bytes)
    return _copy_of_pipe[path]


def forget_pipes() -> None:
    """Call after a piece of work: a pipe of the same name may next bring other bytes."""
    while _copy_of_pipe:
        _copy_of_pipe.popitem()[1].unlink()


def scratch_copy(path: Path, source: IO[bytes], max_bytes: int) -> Path:
    """It lasts until the process ends. `path` is the source's name in messages."""
    with tempfile.NamedTemporaryFile(dir=_scratch_folder(), delete=False) as copy:
        while block := source.read(BLOCK):
            copy.write(block)
            check_size(path, copy.tell(), max_bytes)
    return Path(copy.name)


@cache
def _scratch_folder() -> str:
    folder = tempfile.mkdtemp(prefix="rhizoflow-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
