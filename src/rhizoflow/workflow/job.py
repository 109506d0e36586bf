"""What every script does around its one library call."""

import io
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any, TextIO

from rhizoflow.errors import exit_on_mistake
from rhizoflow.workflow.project import Project


class _Tee(io.TextIOBase):
    def __init__(self, *streams: TextIO) -> None:
        self._streams = streams

    def write(self, text: str) -> int:
        for stream in self._streams:
            stream.write(text)
            stream.flush()
        return len(text)


@contextmanager
def job(snakemake: Any) -> Iterator[Project]:
    """Progress and errors go to the terminal and the log; libraries' warnings to the log alone."""
    with (
        Path(snakemake.log[0]).open("w", encoding="utf-8") as log,
        redirect_stderr(_Tee(sys.stderr, log)),
    ):
        warnings.showwarning = lambda message, *_: print(message, file=log)
        try:
            with exit_on_mistake():
                parts = snakemake.params.get("parts") or ()
                yield Project(snakemake.config, parts, dict(snakemake.input.items()))
        except Exception:
            traceback.print_exc()
            raise SystemExit(1) from None
