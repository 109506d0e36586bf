"""The store beside an output, from which an interrupted command resumes."""

import fcntl
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from rhizoflow.io.outputs import Output
from rhizoflow.io.store.packs import PackWriter
from rhizoflow.io.store.shelves import Recipe, Shelf, Store
from rhizoflow.signals import unwinding_on_sigterm


class _PartialStore(Store):
    """Made at its first use. Every command that uses it holds a shared lock on its folder."""

    _lock: int | None = None

    def shelf(self, recipe: Recipe) -> Shelf:
        self._join()
        return super().shelf(recipe)

    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        self._join()
        return super().writer(recipe, made_with)

    def _join(self) -> None:
        while self._lock is None:
            self.root.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):  # the last command to leave has just removed it
                self._lock = os.open(self.root / "lock", os.O_RDWR | os.O_CREAT, 0o666)
                with suppress(OSError):  # some cluster file systems have no locks
                    fcntl.flock(self._lock, fcntl.LOCK_SH)
                if not self._holds_the_folder(self._lock):
                    os.close(self._lock)
                    self._lock = None

    def _holds_the_folder(self, lock: int) -> bool:
        path = self.root / "lock"
        return path.exists() and os.path.samestat(path.stat(), os.fstat(lock))

    def leave(self, is_finished: bool) -> None:
        """The last to leave removes it, unless it holds work that may be resumed."""
        if not self.root.is_dir():
            return
        self._join()
        assert self._lock is not None
        removed = self.root.with_name(f".{uuid.uuid4().hex}.partial")
        if _is_alone(self._lock) and (is_finished or not self.recipes()):
            self.root.rename(removed)
        os.close(self._lock)
        shutil.rmtree(removed, ignore_errors=True)


def _is_alone(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


@contextmanager
def resumable(output: Output, kept: Path | None = None) -> Iterator[Store]:
    """The user's own store, or else one that stays only until the output is written."""
    with unwinding_on_sigterm():
        if kept:
            yield Store(kept)
        elif output.is_stream:  # there is no place beside it
            with tempfile.TemporaryDirectory() as scratch:
                yield Store(scratch)
        else:
            target = output.target
            store = _PartialStore(target.with_name(f"{target.name}.rhizoflow-partial"))
            is_finished = False
            try:
                yield store
                is_finished = True
            finally:
                store.leave(is_finished)
