import gzip
import os
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from typer.testing import CliRunner

from rhizoflow.cli.app import app
from rhizoflow.errors import UserError
from rhizoflow.io.outputs import PAGE, Output, check_outputs, table_kind
from rhizoflow.io.tables import results
from rhizoflow.io.tables.results import write_table
from rhizoflow.prediction.partners import PAIRS
from rhizoflow.prediction.table import SCORES
from tests.test_released import PROJECT, RELEASED

TABLE = pd.DataFrame(
    {
        "id": ["SEPT1", "007", "=1+1", "1e5"],
        "probability": [0.25, np.nan, 1e-9, 1.0],
        "rank": pd.array([2, None, 3, 1], "Int64"),
        "note": pd.Categorical(["", 'a "b", c', "@SUM(A1)", "http://example.org"]),
    }
)
KIND = table_kind("predict", list(TABLE))
TSV = "id\tprobability\trank\tnote\n"


def write(path, table=TABLE):
    output = Output(Path(path), KIND)
    check_outputs([output], [])
    with output.staged() as staged:
        write_table(staged, table)


@pytest.mark.parametrize(
    "other",
    [
        PROJECT / "new.fasta",
        PROJECT / "pairs.tsv",
        PROJECT / "config.yaml",
        RELEASED / "expected/predictions.tsv",
        *sorted((RELEASED / "models/pooled-kernel").iterdir()),
    ],
    ids=lambda path: path.name,
)
@pytest.mark.parametrize("kind", [SCORES, PAIRS, PAGE], ids=["scores", "pairs", "page"])
def test_a_file_of_another_kind_is_never_replaced(tmp_path, other, kind):
    with pytest.raises(UserError, match="is not replaced"):
        check_outputs([Output(Path(shutil.copy(other, tmp_path)), kind)], [])


@pytest.mark.posix
def test_nor_is_it_replaced_through_a_link(tmp_path):
    (tmp_path / "link.tsv").symlink_to(shutil.copy(PROJECT / "pairs.tsv", tmp_path))
    with pytest.raises(UserError, match="is not replaced"):
        write(tmp_path / "link.tsv")


def test_the_command_refuses_before_any_work(tmp_path):
    other = Path(shutil.copy(PROJECT / "positives.fasta", tmp_path))
    result = CliRunner().invoke(app, ["predict", str(PROJECT / "new.fasta"), "-o", str(other)])
    assert result.exit_code == 2
    assert list(tmp_path.iterdir()) == [other]
    assert other.read_bytes() == (PROJECT / "positives.fasta").read_bytes()


def test_each_command_replaces_its_released_tables(tmp_path):
    for kind, other, name in ((SCORES, PAIRS, "ensemble.tsv"), (PAIRS, SCORES, "pair-kernel.tsv")):
        path = Path(shutil.copy(RELEASED / "expected" / name, tmp_path))
        Output(path, kind).check()
        with pytest.raises(UserError, match="is not replaced"):
            Output(path, other).check()


@pytest.mark.parametrize(
    "name", ["a.tsv", "a.tsv.gz", "a.csv", "a.CSV.xz", "a.xlsx", "a.xlsx.gz", "a"]
)
def test_an_earlier_result_or_an_empty_file_is_replaced(tmp_path, name):
    path = tmp_path / name
    path.touch(0o600)
    private = path.stat().st_mode
    write(path, TABLE[:1])
    earlier = path.read_bytes()
    write(path)
    assert path.read_bytes() != earlier
    assert list(tmp_path.iterdir()) == [path]
    assert path.stat().st_mode == private


def test_a_file_that_appears_during_the_work_is_not_replaced(tmp_path):
    with pytest.raises(UserError), Output(tmp_path / "a", SCORES).staged() as staged:  # noqa: PT012
        write_table(staged, TABLE)
        (tmp_path / "a").write_text(">new\nMKV\n")
    assert (tmp_path / "a").read_text() == ">new\nMKV\n"


@pytest.mark.parametrize("writer", [write, lambda path: write_table(path, TABLE)])
@pytest.mark.posix
def test_a_link_stays_a_link(tmp_path, writer):
    (tmp_path / "link").symlink_to("elsewhere/real.tsv")
    for _ in range(2):  # first it dangles
        writer(tmp_path / "link")
        assert (tmp_path / "link").is_symlink()
        assert (tmp_path / "elsewhere/real.tsv").read_text().startswith(TSV)


@pytest.mark.posix
def test_a_folder_and_a_loop_of_links_are_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for path in (tmp_path, tmp_path / "loop"):
        with pytest.raises(UserError, match="not a plain file"):
            write(path)


@pytest.mark.posix
def test_a_link_to_a_pipe_is_written_through(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(tmp_path / "link")
        assert reader.read().startswith(TSV)
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "pipe").is_fifo()


def test_a_dash_is_standard_output(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    write("-")
    assert capfd.readouterr().out.startswith(TSV)
    assert not list(tmp_path.iterdir())
    check_outputs([Output(Path("-"), SCORES)], [Path("-")])
    with pytest.raises(UserError, match="named twice"):
        check_outputs([Output(Path("-"), SCORES), Output(Path("-"), PAGE)], [])


@pytest.mark.posix
def test_a_link_to_redirected_standard_output_appends(tmp_path, monkeypatch):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "stdout").symlink_to("log")
    with (tmp_path / "log").open("a") as log:
        monkeypatch.setattr("rhizoflow.io.outputs._STANDARD_OUTPUT", log.fileno())
        write(tmp_path / "stdout")
    assert (tmp_path / "stdout").is_symlink()
    assert (tmp_path / "log").read_text().startswith("earlier\n" + TSV)


def test_the_name_gives_the_format(tmp_path):
    for name in ("a.csv", "a.csv.gz"):
        write(tmp_path / name)
    text = gzip.decompress((tmp_path / "a.csv.gz").read_bytes()).decode()
    assert text == (tmp_path / "a.csv").read_text()
    assert text.splitlines()[1:4] == [
        "SEPT1,0.25,2,",
        '007,,,"a ""b"", c"',
        "'=1+1,1e-09,3,'@SUM(A1)",
    ]


def test_text_stays_text_in_a_workbook(tmp_path):
    write(tmp_path / "a.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert list(workbook.active.values) == [
        ("id", "probability", "rank", "note"),
        ("SEPT1", 0.25, 2, None),
        ("007", None, None, 'a "b", c'),
        ("=1+1", 1e-9, 3, "@SUM(A1)"),
        ("1e5", 1, 1, "http://example.org"),
    ]
    assert {cell.data_type for cell in workbook.active["A"]} == {"s"}
    workbook.create_sheet("my notes")
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(UserError, match="is not replaced"):
        write(tmp_path / "a.xlsx")


def test_a_table_too_long_for_excel_loses_no_rows_silently(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "MAX_EXCEL_ROWS", 3)
    with pytest.raises(UserError, match="Excel holds 3 rows"):
        write(tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())
