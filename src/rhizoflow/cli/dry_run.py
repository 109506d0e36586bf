"""What the terminal shows of a dry run: a plan, in place of Snakemake's list of jobs."""

import csv
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from io import StringIO
from itertools import dropwhile
from pathlib import Path

from snakemake.cli import parse_args, parse_config
from snakemake.settings.types import ConfigSettings

from rhizoflow.cli.plan_text import plan_text
from rhizoflow.cli.projects import CONFIG
from rhizoflow.cli.run_output import UP_TO_DATE, FullOutput
from rhizoflow.workflow.declarations import Declarations
from rhizoflow.workflow.dry_run.project import PlannedProject


class PlanOutput(FullOutput):
    """Snakemake's summary is a table that says of each file whether its job is due."""

    options = ("--summary",)
    merges_stdout = True

    def __init__(self, arguments: Sequence[str]) -> None:
        super().__init__()
        self._arguments = list(arguments)
        self._lines: list[str] = []

    def take(self, line: str, follows_mistake: bool) -> None:
        self._lines.append(line)

    def end(self, status: int, is_explained: bool) -> None:
        table = list(dropwhile(lambda line: not line.startswith("output_file\t"), self._lines))
        if status:
            sys.stderr.write("" if is_explained else "".join(self._lines))
        elif not table:  # it was asked something else, such as --dag
            sys.stdout.write("".join(self._lines))
        else:
            rows = csv.DictReader(table, delimiter="\t")
            due = {
                row["output_file"]: row["rule"] for row in rows if row["plan"] == "update pending"
            }
            print(self._plan(due) if due else UP_TO_DATE)

    def _plan(self, due: dict[str, str]) -> str:
        with redirect_stderr(StringIO()):  # it names the profiles
            _, options = parse_args(self._arguments)
        files = [*filter(Path.exists, [CONFIG]), *(options.configfile or ())]
        config = ConfigSettings(parse_config(options.config), files).overwrite_config
        project = Declarations(config, lambda: options.targets).project
        stages = {Path(output).parent.name for output, rule in due.items() if rule == "ready"}
        return plan_text(PlannedProject(project, set(due.values())), stages, options)
