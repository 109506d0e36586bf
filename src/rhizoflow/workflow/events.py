"""How jobs tell `rhizoflow run` what they are doing, also from another machine.

Each process appends lines of JSON to a file of its own, in the folder that the command names in
the environment. Without that folder, as under plain Snakemake, nothing is written.
"""

import json
import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal
from uuid import uuid4

FOLDER_VARIABLE = "RHIZOFLOW_EVENTS"
JOBS_BEGIN = "rhizoflow: the jobs begin.\n"
SUMMARY = "rhizoflow.summary"  # what this logger says ends the run's output

Kind = Literal["started", "planned", "progress", "message", "summary", "error", "finished"]

# What these say is repeated for each shard or batch, so it stays in the logs.
_ROUTINE = (
    "rhizoflow.features.pssm.search",
    "rhizoflow.io.downloads.transfer",
    "rhizoflow.genes.uniprot.api",
    "rhizoflow.evaluation.atlas.build",
)


@dataclass
class Event:
    kind: Kind
    rule: str = ""
    stage: str = ""  # of the store
    shard: str = ""
    text: str = ""
    share_done: float = 0  # of the job
    shard_costs: dict[str, float] = field(default_factory=dict)
    outputs: list[str] = field(default_factory=list)
    time: float = field(default_factory=time.time)


class EventWriter(logging.Handler):
    """Also turns log records into events. A record's `extra` may hold a plan or progress."""

    def __init__(self, rule: str = "", stage: str = "", shard: str = "") -> None:
        super().__init__()
        self._job = rule, stage, shard
        folder = os.environ.get(FOLDER_VARIABLE)
        self._path = Path(folder, f"{uuid4().hex}.jsonl") if folder else None

    def started(self) -> None:
        self._write(Event("started", *self._job))

    def finished(self, outputs: list[str]) -> None:
        self._write(Event("finished", *self._job, outputs=outputs))

    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(record, "shard_costs"):
            self._write(Event("planned", *self._job, shard_costs=record.shard_costs))
        elif hasattr(record, "share_done"):
            self._write(Event("progress", *self._job, share_done=record.share_done))
        elif record.levelno >= logging.ERROR:
            self._write(Event("error", *self._job, text=self.format(record)))
        elif record.name == SUMMARY:
            self._write(Event("summary", *self._job, text=self.format(record)))
        elif record.levelno >= logging.WARNING or record.name not in _ROUTINE:
            self._write(Event("message", *self._job, text=self.format(record)))

    def _write(self, event: Event) -> None:
        if self._path:
            # No job fails for want of an audience.
            with suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(asdict(event)) + "\n")


def forward_messages(snakemake_logger: logging.Logger) -> None:
    """From the main process: what the workflow declares, and Snakemake's warnings."""
    if FOLDER_VARIABLE in os.environ:
        logging.getLogger("rhizoflow.workflow").addHandler(EventWriter())
        warnings = EventWriter()
        warnings.addFilter(lambda record: record.levelno == logging.WARNING)
        snakemake_logger.addHandler(warnings)


def announce_jobs() -> None:
    """Until now, Snakemake may only have been asked to print something."""
    if FOLDER_VARIABLE in os.environ:
        sys.stderr.write(JOBS_BEGIN)
        sys.stderr.flush()


class EventReader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read_to: dict[Path, int] = {}

    def new_events(self) -> list[Event]:
        events = [event for path in self._folder.iterdir() for event in self._new_in(path)]
        return sorted(events, key=lambda event: event.time)

    def _new_in(self, path: Path) -> Iterator[Event]:
        with path.open("rb") as file:
            file.seek(self._read_to.get(path, 0))
            whole_lines = [line for line in file if line.endswith(b"\n")]
        self._read_to[path] = self._read_to.get(path, 0) + sum(map(len, whole_lines))
        for line in whole_lines:
            with suppress(ValueError):  # a full disk can tear a line
                event = Event(**json.loads(line))
                if event.kind == "finished":
                    path.unlink()  # so a thousand shards do not slow every later look
                yield event
