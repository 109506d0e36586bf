"""The store beside an output, from which an interrupted command resumes."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rhizoflow.io.outputs import Output
from rhizoflow.io.store.packs import PackWriter
from rhizoflow.io.store.shelves import Recipe, Shelf, Store
from rhizoflow.signals import unwinding_on_sigterm


class _PartialStore(Store):
    """Made and locked at its first use. A second command for the same output gets a scratch one."""

    _claim: ExitStack | None = None

    def shelf(self, recipe: Recipe) -> Shelf:
        self._claim = self._claim or self._claimed()
        return super().shelf(recipe)

    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        self._claim = self._claim or self._claimed()
        return super().writer(recipe, made_with)

    def _claimed(self) -> ExitStack:
        from filelock import FileLock, Timeout  # slow to import, and most models need no store

        claim = ExitStack()
        try:
            claim.enter_context(FileLock(self.root / "lock", blocking=False, thread_local=False))
        except Timeout:
            self.root = Path(claim.enter_context(tempfile.TemporaryDirectory()))
        return claim

    def leave(self, is_finished: bool) -> None:
        """It is removed unless it holds work that may be resumed."""
        if self._claim or self.root.is_dir():
            (self._claim or self._claimed()).close()
            if is_finished or not self.recipes():
                shutil.rmtree(self.root, ignore_errors=True)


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
