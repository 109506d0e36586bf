"""Where a command's results go. Only an earlier result of the same kind is ever replaced."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.files.archives import open_bytes
from rhizoflow.io.files.atomic import naming_a_full_disk, require_writable, scratch_beside
from rhizoflow.io.tables.earlier import Layout, NotOurs, check_is_as_written
from rhizoflow.locations import IS_WINDOWS

_STANDARD_OUTPUT = 1
_BROKEN_PIPE_EXIT_CODE = 141
_UNWRITTEN_PACKINGS = {".zip", ".tar", ".tgz", ".zst", ".bgz", ".7z"}


@dataclass(frozen=True)
class Kind:
    name: str
    check: Callable[[Path], None]  # raises NotOurs


def table_kind(command: str, *layouts: Layout) -> Kind:
    return Kind(f"a table of `rhizoflow {command}`", partial(check_is_as_written, layouts=layouts))


def _check_is_page(path: Path) -> None:
    with open_bytes(path) as page:
        if b"<title>Rhizoflow shortlist" not in page.read(2000):
            raise NotOurs


PAGE = Kind("a page of `rhizoflow predict`", _check_is_page)


@cache
def _objection(file: Path, kind: Kind, version: object) -> str:
    """Why a file must not be replaced, if at all. It is read again only if `version` changes."""
    work = ""
    try:
        kind.check(file)
        return ""
    except NotOurs as finding:
        work = str(finding)
    except Exception:  # each parser has its own errors for a file that is not its kind
        pass
    return f"has {work}" if work else f"exists and is not {kind.name}"


@dataclass(frozen=True)
class Output:
    path: Path  # as the user named it
    kind: Kind

    def __str__(self) -> str:
        return "standard output" if str(self.path) == "-" else str(self.path)

    @property
    def is_standard_output(self) -> bool:
        """Under any name, such as /dev/stdout. The shell has opened it, perhaps to append."""
        with suppress(OSError):
            return str(self.path) == "-" or os.path.samestat(
                self.path.stat(), os.fstat(_STANDARD_OUTPUT)
            )
        return False

    @property
    def is_stream(self) -> bool:
        return self.is_standard_output or self.path.is_fifo() or self.path.is_char_device()

    @property
    def target(self) -> Path:
        """The file behind any links."""
        return Path(os.path.realpath(self.path))

    def check(self) -> None:
        if self.is_stream:
            return
        if {suffix.lower() for suffix in self.path.suffixes[-2:]} & _UNWRITTEN_PACKINGS:
            raise UserError(f"{self}: to compress a result, end its name in .gz, .bz2 or .xz.")
        if os.path.lexists(self.target):
            self._check_existing()
        require_writable(self.target.parent)

    def _check_existing(self) -> None:
        if not self.target.is_file():
            raise UserError(f"{self} is not a plain file. Give the name of the file to write.")
        if not os.access(self.target, os.W_OK):
            raise UserError(f"{self} is read-only, so it is not replaced.")
        with self._naming_a_lock():
            self.target.open("r+b").close()
        status = self.target.stat()
        version = (status.st_mtime_ns, status.st_size)
        if status.st_size and (objection := _objection(self.target, self.kind, version)):
            raise UserError(
                f"{self} {objection}, so it is not replaced. Give another name, or delete it."
            )

    @contextmanager
    def _naming_a_lock(self) -> Iterator[None]:
        """Windows refuses to change a file that a program has open."""
        try:
            yield
        except PermissionError:
            if not IS_WINDOWS:
                raise
            raise UserError(
                f"{self} is open in another program, such as Excel. Close it, or give another name."
            ) from None

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """A path of the same name to write to. It is delivered only if the block finishes."""
        # On Windows, a file from one of tempfile's folders would stay private to its owner.
        scratch = Path(tempfile.mkdtemp()) if self.is_stream else scratch_beside(self.target)
        written = scratch / self.path.name
        try:
            with naming_a_full_disk(self.path):
                scratch.mkdir(exist_ok=True)
                yield written
                if self.is_stream:
                    self._stream(written)
                    return
                self.check()  # again, since hours may have passed
                if self.target.exists():
                    shutil.copymode(self.target, written)
                with self._naming_a_lock():
                    written.replace(self.target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _stream(self, written: Path) -> None:
        is_open = self.is_standard_output
        sink = os.dup(_STANDARD_OUTPUT) if is_open else os.open(self.path, os.O_WRONLY)
        try:
            with written.open("rb") as source, os.fdopen(sink, "wb") as stream:
                shutil.copyfileobj(source, stream)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            raise SystemExit(_BROKEN_PIPE_EXIT_CODE) from None


def check_outputs(outputs: Iterable[Output | None], inputs: Iterable[Path | None]) -> None:
    """Find out now, not after hours, that a result has nowhere to go."""
    taken = {os.path.realpath(path) for path in inputs if path and str(path) != "-"}
    for output in filter(None, outputs):
        place = "-" if output.is_standard_output else str(output.target)
        if place in taken and not output.path.is_char_device():
            raise UserError(f"{output} is named twice. Writing it would destroy the other file.")
        taken.add(place)
        output.check()
