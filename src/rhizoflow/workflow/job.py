"""What every script does around its one library call."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rhizoflow.config.loading import resolve_config
from rhizoflow.errors import exit_on_mistake
from rhizoflow.hardware import collect_garbage_rarely
from rhizoflow.progress import messages_to
from rhizoflow.signals import unwinding_on_sigterm
from rhizoflow.workflow.events import SUMMARY, EventWriter
from rhizoflow.workflow.freshness import renewing
from rhizoflow.workflow.project import Project, RuleInputs

if TYPE_CHECKING:
    from snakemake.script import Snakemake

log = logging.getLogger(__name__)


@contextmanager
def job(snakemake: "Snakemake") -> Iterator[Project]:
    """Progress and errors go to the terminal and the log; libraries' warnings to the log alone."""
    log_file = logging.FileHandler(snakemake.log[0], "w", encoding="utf-8")
    logging.captureWarnings(True)
    collect_garbage_rarely()
    events = _event_writer(snakemake)
    events.started()
    with (
        unwinding_on_sigterm(),
        messages_to(logging.StreamHandler()),
        messages_to(events),
        messages_to(log_file),
        messages_to(log_file, "py.warnings"),
    ):
        try:
            with exit_on_mistake():
                parts = snakemake.params.get("parts") or ()
                inputs = RuleInputs.model_validate(dict(snakemake.input.items()))
                config = resolve_config(snakemake.config)
                with renewing(snakemake.output, config):
                    yield Project(config, parts, inputs)
        except Exception:
            log.exception("The job failed.")
            raise SystemExit(1) from None
    events.finished([str(path) for path in snakemake.output])


def conclude(summary: str) -> None:
    """Say what `rhizoflow run` should end with."""
    logging.getLogger(SUMMARY).info(summary)


def _event_writer(snakemake: "Snakemake") -> EventWriter:
    if name := snakemake.input.get("shard"):
        shard = Path(name)
        return EventWriter(snakemake.rule, shard.parents[1].name, shard.stem)
    return EventWriter(snakemake.rule, snakemake.wildcards.get("stage") or "")
