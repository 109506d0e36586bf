"""A line for each stage of a run: a bar while it lasts, and then how long it took."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn

from rhizoflow.workflow.events import Event

STAGE_TITLES = {  # of the store
    "external": "Given features",
    "pssm": "PSSMs",
    "embedding": "Embeddings",
    "fits": "Fits",
    "atlas": "Atlas fits",
    "scores": "Scores",
}
_RULES = {  # the last of each ends its stage
    "Dataset": ("collect_records", "split_dataset"),
    "Pairs": ("collect_pairs", "group_pairs"),
    "Programs, models": ("resolve_tools",),
    "Report": ("evaluate", "paper_table", "paper_figure", "case_study", "report"),
    "Pair report": ("evaluate_pairs", "pair_paper_table", "report_pairs"),
    "Atlas report": ("evaluate_atlas", "report_atlas"),
    "Shortlist": ("predict",),
}
_TITLE_OF_RULE = {rule: title for title, rules in _RULES.items() for rule in rules}
_LAST_RULES = {"ready", *(rules[-1] for rules in _RULES.values())}
_TITLE_WIDTH = 17
# Before either, the time has gone mostly into starting up, and tells nothing of what is left.
_TELLING_SHARE, _TELLING_SECONDS = 0.1, 120
# A file or a pipe cannot show a bar. It gets a line after this long, and then ever more rarely.
_FIRST_LINE_SECONDS = 20
_LATER_BY = 4


@dataclass
class _Stage:
    bar: TaskID
    started: float
    shard_costs: dict[str, float] | None = None
    shares_done: dict[str, float] = field(default_factory=dict)
    expected_end: float = 0
    next_line_after: float = _FIRST_LINE_SECONDS

    @property
    def share_done(self) -> float:
        costs = {shard: max(cost, 1) for shard, cost in (self.shard_costs or {}).items()}
        done = sum(cost * self.shares_done.get(shard, 0) for shard, cost in costs.items())
        return done / sum(costs.values()) if costs else 0

    def advance(self, shard: str, share_done: float) -> None:
        self.shares_done[shard] = share_done
        elapsed = time.monotonic() - self.started
        if self.share_done >= _TELLING_SHARE or (self.share_done and elapsed > _TELLING_SECONDS):
            self.expected_end = self.started + elapsed / self.share_done

    @property
    def seconds_left(self) -> int:
        """0 if that is not known."""
        return max(0, int(self.expected_end - time.monotonic()))

    @property
    def status(self) -> str:
        if self.shard_costs and not self.shares_done:
            return "waiting"
        if not self.seconds_left:
            return f"{_clock(time.monotonic() - self.started)} so far"
        return f"{self.share_done:.0%}, about {_clock(self.seconds_left)} left"


class StageLines:
    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._bars = Progress(
            TextColumn(f"{{task.description:<{_TITLE_WIDTH}}}"),
            BarColumn(20),
            TextColumn("{task.fields[status]}"),
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._running: dict[str, _Stage] = {}

    def say(self, text: str) -> None:
        self._console.out(text, highlight=False)

    def take(self, event: Event) -> None:
        title = STAGE_TITLES.get(event.stage) or _TITLE_OF_RULE.get(event.rule)
        if not title:
            return
        if title not in self._running:
            if event.kind != "started":
                return
            bar = self._bars.add_task(title, total=None, status="")
            self._running[title] = _Stage(bar, time.monotonic())
        stage = self._running[title]
        if event.kind == "planned":
            stage.shard_costs = event.shard_costs
        elif event.kind == "started" and event.shard and not stage.shares_done:
            stage.started = time.monotonic()  # until now it waited for cores, or in a queue
            stage.shares_done[event.shard] = 0
        elif event.kind == "progress" and event.shard:
            stage.advance(event.shard, event.share_done)
        elif event.kind == "finished" and event.shard:
            stage.advance(event.shard, 1)
        elif event.kind == "finished" and event.rule in _LAST_RULES:
            self._bars.remove_task(self._running.pop(title).bar)
            took = f"done in {_clock(time.monotonic() - stage.started)}"
            self._line(title, "nothing to compute" if stage.shard_costs == {} else took)

    def refresh(self) -> None:
        for title, stage in self._running.items():
            total = 1 if stage.share_done else None
            self._bars.update(
                stage.bar, total=total, completed=stage.share_done, status=stage.status
            )
            elapsed = time.monotonic() - stage.started
            is_due = elapsed > stage.next_line_after and stage.seconds_left
            if is_due and not self._console.is_interactive:
                self._line(title, stage.status)
                stage.next_line_after = elapsed * _LATER_BY
        if self._console.is_interactive:
            self._bars.start()
            self._bars.refresh()

    def close(self) -> None:
        if self._console.is_interactive:
            self._bars.stop()

    def _line(self, title: str, status: str) -> None:
        self.say(f"{title:<{_TITLE_WIDTH}} {status}")


def _clock(seconds: float) -> timedelta:
    return timedelta(seconds=round(seconds))
