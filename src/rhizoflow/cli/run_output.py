"""What the terminal shows of one run of Snakemake: all of it, or a line for each stage."""

import os
import re
import sys
import textwrap
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rhizoflow.cli.stage_lines import StageLines
from rhizoflow.workflow.events import FOLDER_VARIABLE, JOBS_BEGIN, EventReader

FULL_OUTPUT = "--full-output"
RUN_LOG = Path("logs/run.log")
UP_TO_DATE = "Everything in results/ that was asked for is up to date."

_SECONDS_BETWEEN_LOOKS = 0.25
_FIRST_SIGN_OF_FAILURE = re.compile(r"Traceback|\w*(Error|Exception)\b")
_MOST_LINES_OF_A_CAUSE = 25
TEXT_WIDTH = 100


class FullOutput:
    """After a user's mistake, Snakemake's account of it goes only to its log."""

    options: tuple[str, ...] = ()  # that it needs of Snakemake
    merges_stdout = False

    def __init__(self) -> None:
        self.environment = dict(os.environ)

    def take(self, line: str, follows_mistake: bool) -> None:
        if not follows_mistake:
            self.tell(line)

    def tell(self, line: str) -> None:
        """What the user must see."""
        sys.stderr.write(line)
        sys.stderr.flush()

    def end(self, status: int, is_explained: bool) -> None:
        """`is_explained`: the user knows why it stopped."""


class BriefOutput(FullOutput):
    """Snakemake's lines are held back. If it runs no job, they were the answer, and are shown."""

    def __init__(self) -> None:
        Path(".snakemake").mkdir(exist_ok=True)  # every node of a cluster sees it
        self._folder = TemporaryDirectory("", "events-", ".snakemake", ignore_cleanup_errors=True)
        folder = Path(self._folder.name).absolute()
        self.environment = os.environ | {FOLDER_VARIABLE: str(folder)}
        self._events, self._stages = EventReader(folder), StageLines()
        self._watcher, self._has_ended = threading.Thread(target=self._watch), threading.Event()
        self._watcher.daemon = True
        self._lines: list[str] = []  # since the last retry
        self._has_jobs = False
        self._told: set[str] = set()
        self._summaries: list[str] = []
        self._results: list[str] = []
        self._errors: dict[tuple[str, str], str] = {}  # of the jobs that no retry has finished

    def take(self, line: str, follows_mistake: bool) -> None:
        if line == JOBS_BEGIN:
            self._has_jobs = True
            _log("".join(self._lines), "w")
            self._lines.clear()
            self._watcher.start()
            return
        if self._has_jobs:
            _log(line, "a")
        if line.startswith("Creating conda environment"):  # it takes minutes, before any job
            self.tell(line)
        elif line.startswith("Trying to restart"):
            self._lines.clear()
        self._lines.append(line)

    def tell(self, line: str) -> None:
        if (text := line.rstrip()) not in self._told:  # each shard names its device
            self._told.add(text)
            self._stages.say(text)

    def end(self, status: int, is_explained: bool) -> None:
        if self._has_jobs:
            self._has_ended.set()
            self._watcher.join()
            self._look()
            self._stages.close()
            if not status:
                self._stages.say(self._ending())
            elif not is_explained:
                self._stages.say(f"\n{self._cause()}\nThe run failed. {RUN_LOG} has all of it.")
        elif not status and any(line.startswith("Nothing to be done") for line in self._lines):
            self._look()
            self._stages.say(UP_TO_DATE)
        elif not (status and is_explained):
            sys.stderr.write("".join(self._lines))
        self._folder.cleanup()

    def _watch(self) -> None:
        while not self._has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            self._look()
            self._stages.refresh()

    def _look(self) -> None:
        with suppress(OSError):  # a network disk may fail one look
            for event in self._events.new_events():
                self._stages.take(event)
                if event.kind == "message":
                    self.tell(event.text)
                elif event.kind == "summary":
                    self._summaries.append(event.text)
                elif event.kind == "error":
                    self._errors[event.rule, event.shard] = event.text
                elif event.kind == "finished":
                    self._errors.pop((event.rule, event.shard), None)
                    self._results += [path for path in event.outputs if path.startswith("results")]

    def _ending(self) -> str:
        lines = [line for summary in self._summaries for line in ["", *summary.splitlines()]]
        pages = [path for path in self._results if path.endswith(".html")]
        last = f"Open {' and '.join(pages)}" if pages else f"Wrote {', '.join(self._results)}"
        wrapped = [textwrap.fill(line, TEXT_WIDTH, break_on_hyphens=False) for line in lines]
        return "\n".join([*wrapped, "", last if self._results else "Done."])

    def _cause(self) -> str:
        """A job's own account, which ends with the cause, or Snakemake's, which starts with it."""
        for (rule, _), error in self._errors.items():
            return "\n".join([f"In {rule}:", *error.splitlines()[-_MOST_LINES_OF_A_CAUSE:]])
        signs = (at for at, line in enumerate(self._lines) if _FIRST_SIGN_OF_FAILURE.match(line))
        start = next(signs, max(0, len(self._lines) - _MOST_LINES_OF_A_CAUSE))
        return "".join(self._lines[start : start + _MOST_LINES_OF_A_CAUSE]).rstrip()


def _log(text: str, mode: str) -> None:
    with suppress(OSError):  # on a full disk, the job's message still has to reach the terminal
        RUN_LOG.parent.mkdir(exist_ok=True)
        with RUN_LOG.open(mode, encoding="utf-8") as file:
            file.write(text)
