"""How Snakemake's dry run tells `rhizoflow run` which jobs are due."""

import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from rhizoflow.config.project import Config
from rhizoflow.io.files.atomic import write_json
from rhizoflow.workflow.project import Project

FILE_VARIABLE = "RHIZOFLOW_DUE_JOBS"


@dataclass
class DueJobs:
    config: Config
    parts: list[str]
    cores: int | None
    rules: set[str] = field(default_factory=set)
    stages: set[str] = field(default_factory=set)  # of the store


class DueJobRecorder(logging.Handler):
    """For Snakemake's logger, which is the only place where a dry run lists its jobs."""

    def __init__(self, project: Callable[[], Project], cores: int | None) -> None:
        super().__init__()
        self._project, self._cores = project, cores
        self._due: DueJobs | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if FILE_VARIABLE not in os.environ or getattr(record, "event", None) != "job_info":
            return
        project = self._project()
        self._due = self._due or DueJobs(project.config, list(project.parts), self._cores)
        self._due.rules.add(vars(record)["rule_name"])
        if stage := vars(record)["wildcards"].get("stage"):
            self._due.stages.add(stage)
        write_json(Path(os.environ[FILE_VARIABLE]), self._due)
