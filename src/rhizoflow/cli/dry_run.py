"""What the terminal shows of a dry run: a plan, in place of Snakemake's list of jobs."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rhizoflow.cli.run_output import UP_TO_DATE, FullOutput, had_nothing_to_do
from rhizoflow.io.files.atomic import read_json
from rhizoflow.workflow.dry_run.due import FILE_VARIABLE, DueJobs


class PlanOutput(FullOutput):
    merges_stdout = True  # a dry run lists its jobs there

    def __init__(self) -> None:
        self._folder = TemporaryDirectory()
        self._due_file = Path(self._folder.name, "due.json")
        self.environment = os.environ | {FILE_VARIABLE: str(self._due_file)}
        self._lines: list[str] = []

    def take(self, line: str, follows_mistake: bool) -> None:
        self._lines.append(line)

    def end(self, status: int, is_explained: bool) -> None:
        with self._folder:
            due = read_json(self._due_file, DueJobs) if self._due_file.exists() else None
        if status:
            sys.stderr.write("" if is_explained else "".join(self._lines))
        elif due:
            from rhizoflow.cli.plan_text import plan_text  # slow to import

            print(plan_text(due))
        elif had_nothing_to_do(self._lines):
            print(UP_TO_DATE)
        else:  # it was asked something else, such as --summary
            sys.stdout.write("".join(self._lines))
