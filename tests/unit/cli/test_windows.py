"""What differs on Windows. All but the locks is also tried elsewhere."""

import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import rhizoflow
from rhizoflow.cli.app import app
from rhizoflow.errors import UserError
from rhizoflow.io.outputs import Output
from rhizoflow.io.tables.results import read_results, write_table
from rhizoflow.locations import EXAMPLE_PROTEINS
from rhizoflow.prediction.table import SCORES

only_on_windows = pytest.mark.skipif(os.name != "nt", reason="Only Windows locks an open file")
PROTEIN = "MSTVGELACSYAVMILEDEGIAITADKIATLVKAAGVSIESYWPMLFAKM"


def test_accents_and_spaces_pass_a_console_that_is_not_utf8(tmp_path):
    folder = tmp_path / "Müller's données 根"
    folder.mkdir()
    (folder / "mes protéines.fa").write_text(f">g1 protéine β 根\n{PROTEIN}\n", encoding="utf-8")
    # A file that is opened without an encoding would be read by the system's code page.
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    command = [sys.executable, *strict, "-m", "rhizoflow", "predict", "mes protéines.fa"]
    command += ["--partners", "1", "-o", "-", "--report", str(folder / "résumé 根.html")]
    console = os.environ | {"PYTHONIOENCODING": "cp850", "PYTHONUTF8": "0"}
    result = subprocess.run(command, cwd=folder, env=console, capture_output=True)
    assert result.returncode == 0, result.stderr
    assert b"\r" not in result.stdout
    (folder / "table.tsv").write_bytes(result.stdout)
    assert read_results(folder / "table.tsv")["description"].tolist() == ["protéine β 根"]
    assert (folder / "résumé 根.html").is_file()


@pytest.mark.parametrize("command", [["run"], ["init", "project"]])
def test_the_workflow_says_where_it_runs(monkeypatch, caplog, command):
    monkeypatch.setattr("rhizoflow.cli.projects.IS_WINDOWS", True)
    assert CliRunner().invoke(app, command).exit_code == 2
    assert "needs Linux, macOS or WSL" in caplog.text


@pytest.fixture
def workbook(tmp_path):
    write_table(tmp_path / "a.xlsx", rhizoflow.predict(EXAMPLE_PROTEINS)[:2])
    return tmp_path / "a.xlsx"


@only_on_windows
def test_a_table_that_excel_has_open_is_refused_before_the_work(workbook, caplog):
    import _winapi

    share_only_reading = 1  # as Excel opens a workbook
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(
        str(workbook), access, share_only_reading, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    command = ["predict", str(EXAMPLE_PROTEINS), "-o", str(workbook)]
    caplog.clear()
    assert CliRunner().invoke(app, command).exit_code == 2
    (message,) = caplog.messages
    assert "open in another program, such as Excel" in message
    _winapi.CloseHandle(handle)
    assert CliRunner().invoke(app, command).exit_code == 0


@only_on_windows
def test_a_table_that_a_viewer_holds_stays_whole(workbook):
    earlier = workbook.read_bytes()
    with (
        workbook.open("rb"),
        pytest.raises(UserError, match="open in another program"),
        Output(workbook, SCORES).staged() as path,
    ):
        path.write_bytes(b"new")
    assert (workbook.read_bytes(), list(workbook.parent.iterdir())) == (earlier, [workbook])
