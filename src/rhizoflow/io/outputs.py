"""Where a command's results go. Only an earlier result of the same kind is ever replaced."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import naming_a_full_disk, require_writable
from rhizoflow.io.tables.results import headings_of

_STANDARD_OUTPUT = 1
_BROKEN_PIPE_EXIT_CODE = 141


@dataclass(frozen=True)
class Kind:
    name: str
    recognises: Callable[[Path], bool]


def _table_starting(*beginnings: tuple[str, ...]) -> Callable[[Path], bool]:
    def recognises(path: Path) -> bool:
        headings = tuple(headings_of(path))
        starts_right = any(headings[: len(first)] == first for first in beginnings)
        return starts_right and {"probability", "note"} <= set(headings)

    return recognises


def _is_shortlist_page(path: Path) -> bool:
    with path.open("rb") as page:
        return b"<title>Rhizoflow shortlist" in page.read(2000)


SCORES = Kind("a table of `rhizoflow predict`", _table_starting(("id",)))
PAIRS = Kind(
    "a table of `rhizoflow predict-pairs`",
    _table_starting(("protein_a", "protein_b"), ("source", "target")),
)
PAGE = Kind("a page of `rhizoflow predict`", _is_shortlist_page)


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
        if os.path.lexists(self.target):
            if not self.target.is_file():
                raise UserError(f"{self} is not a plain file. Give the name of the file to write.")
            if self.target.stat().st_size and not self.kind.recognises(self.target):
                raise UserError(
                    f"{self} exists and is not {self.kind.name}, so it is not replaced. "
                    "Give another name, or delete it."
                )
            if not os.access(self.target, os.W_OK):
                raise UserError(f"{self} is read-only, so it is not replaced.")
        require_writable(self.target.parent)

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """A path of the same name to write to. It is delivered only if the block finishes."""
        beside = None if self.is_stream else self.target.parent
        if beside:
            beside.mkdir(parents=True, exist_ok=True)
        with (
            naming_a_full_disk(self.path),
            tempfile.TemporaryDirectory(".partial", ".", beside) as scratch,
        ):
            written = Path(scratch, self.path.name)
            yield written
            if self.is_stream:
                self._stream(written)
                return
            self.check()  # again, since hours may have passed
            if self.target.exists():
                shutil.copymode(self.target, written)
            written.replace(self.target)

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
