"""The terminal of `rhizoflow run`, from the lines and events that a run gives."""

import logging

import pytest

from rhizoflow.cli.run_output import RUN_LOG, BriefOutput
from rhizoflow.cli.stage_lines import StageLines
from rhizoflow.progress import messages_to
from rhizoflow.workflow.events import FOLDER_VARIABLE, JOBS_BEGIN, SUMMARY, Event, EventWriter

log = logging.getLogger("rhizoflow.compute")


@pytest.fixture
def output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output = BriefOutput()
    monkeypatch.setenv(FOLDER_VARIABLE, output.environment[FOLDER_VARIABLE])
    return output


def snakemake_says(output, *lines):
    for line in lines:
        output.take(line, follows_mistake=False)


def test_a_run_shows_stages_messages_once_and_then_its_summary(output, capsys):
    snakemake_says(output, "Building DAG of jobs...\n", JOBS_BEGIN, "localrule report:\n")
    with messages_to(events := EventWriter("report")):
        events.started()
        logging.getLogger(SUMMARY).info("The verdict.")
        for _ in range(2):
            log.info("Running on the CPU.")
        events.finished(["results/report.html"])
    output.end(0, is_explained=False)
    assert capsys.readouterr().err.splitlines() == [
        "Running on the CPU.",
        "Report            done in 0:00:00",
        "",
        "The verdict.",
        "",
        "Open results/report.html",
    ]
    assert RUN_LOG.read_text() == "Building DAG of jobs...\nlocalrule report:\n"


def test_without_jobs_snakemakes_lines_are_the_answer(output, capsys):
    snakemake_says(output, "Unlocked working directory.\n")
    output.end(0, is_explained=False)
    assert capsys.readouterr().err == "Unlocked working directory.\n"


def test_a_failed_job_shows_its_own_error(output, capsys):
    snakemake_says(output, JOBS_BEGIN, "RuleException:\n")
    with messages_to(EventWriter("fill_pssm")):
        log.error("MemoryError")
    output.end(1, is_explained=False)
    assert "In fill_pssm:\nMemoryError\nThe run failed." in capsys.readouterr().err


def test_a_killed_job_shows_snakemakes_account(output, capsys):
    snakemake_says(output, JOBS_BEGIN, "rule a:\n", "Error in rule a:\n", "    message: TIMEOUT\n")
    output.end(1, is_explained=False)
    assert capsys.readouterr().err.startswith("\nError in rule a:\n    message: TIMEOUT\n")


def test_the_time_left_weighs_the_shards_and_comes_ever_more_rarely(monkeypatch, capsys):
    clock = type("Clock", (), {"now": 0, "monotonic": lambda: clock.now})
    monkeypatch.setattr("rhizoflow.cli.stage_lines.time", clock)
    stages = StageLines()
    stages.take(Event("started", "plan", "pssm"))
    stages.take(Event("planned", "plan", "pssm", shard_costs={"pssm-1": 30, "pssm-2": 10}))
    clock.now = 60
    stages.take(Event("finished", "fill_pssm", "pssm", "pssm-2"))
    stages.refresh()
    clock.now = 120
    stages.refresh()
    stages.take(Event("finished", "ready", "pssm"))
    assert capsys.readouterr().err.splitlines() == [
        "PSSMs             25%, about 0:03:00 left",
        "PSSMs             done in 0:02:00",
    ]
