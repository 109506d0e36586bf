"""A result that a user has added to is never replaced."""

import bz2
import gzip
import lzma

import openpyxl
import pandas as pd
import pytest
from openpyxl.comments import Comment

from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import write_text
from rhizoflow.io.outputs import PAGE, Output, table_kind
from rhizoflow.io.tables.results import write_table

KIND = table_kind("predict", ["id", "probability", "note", "locus", "nearest_{}", "symbol", "x_{}"])
TABLE = pd.DataFrame(
    {
        "id": ["g1", "g2"],
        "probability": [0.5, None],
        "note": ["", "two\nlines, a comma; and a\ttab"],
        "nearest_rice": ["Os1", ""],
        "nearest_maize": ["Zm1", ""],
        "symbol": ["PIP1;2", ""],
        "x_root tip": [1e-9, None],
    }
)
NAMES = ["a.tsv", "a.csv", "a.xlsx", "a.tsv.gz", "a.csv.bz2", "a.xlsx.gz"]


@pytest.mark.parametrize("name", NAMES)
def test_a_table_is_replaced_whichever_options_made_it(tmp_path, name):
    for table in (TABLE, TABLE[["id", "probability", "note"]], TABLE[:0]):
        write_table(tmp_path / name, table)
        Output(tmp_path / name, KIND).check()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("position", "heading"),
    [
        (7, "my notes"),
        (0, "keep?"),
        (3, "Note"),
        (7, "note"),
        (7, "locus"),
        (7, "nearest_marker"),
        (7, "x_remarks"),
        (2, ""),
        (7, ""),
    ],
)
def test_an_added_column_is_named(tmp_path, name, position, heading):
    table = TABLE.copy()
    table.insert(position, heading, ["", "order seed"], allow_duplicates=True)
    write_table(tmp_path / name, table)
    with pytest.raises(UserError, match=f"has a column.*{heading or 'without a heading'}"):
        Output(tmp_path / name, KIND).check()


def test_a_table_that_excel_saved_with_semicolons_is_judged_alike(tmp_path):
    path = tmp_path / "a.csv"
    TABLE.to_csv(path, sep=";", decimal=",", index=False, encoding="utf-8-sig")
    Output(path, KIND).check()
    TABLE.assign(Größe=1).to_csv(path, sep=";", index=False, encoding="cp1252")
    with pytest.raises(UserError, match="has a column"):
        Output(path, KIND).check()


def hidden_sheet(workbook):
    workbook.create_sheet("crosses").sheet_state = "hidden"


def comment(workbook):
    workbook.active["A2"].comment = Comment("ask for seed", "")


def far_cell(workbook):
    workbook.active["Z3"] = "ask for seed"


@pytest.mark.parametrize(
    ("edit", "work"), [(hidden_sheet, "crosses"), (comment, "comments"), (far_cell, "heading")]
)
def test_other_work_in_a_workbook_is_kept(tmp_path, edit, work):
    write_table(path := tmp_path / "a.xlsx", TABLE)
    workbook = openpyxl.load_workbook(path)
    workbook.save(path)
    Output(path, KIND).check()
    edit(workbook)
    workbook.save(path)
    with pytest.raises(UserError, match=work):
        Output(path, KIND).check()


@pytest.mark.parametrize(("suffix", "library"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_a_page_is_compressed_as_its_name_says_and_replaces_itself(tmp_path, suffix, library):
    output = Output(tmp_path / f"b.html.{suffix}", PAGE)
    for page in ("<title>Rhizoflow shortlist 1", "<title>Rhizoflow shortlist 2"):
        with output.staged() as path:
            write_text(path, page)
        assert library.decompress(output.path.read_bytes()).decode() == page


@pytest.mark.parametrize("name", ["a.zip", "a.tsv.zst", "a.tar.gz"])
def test_a_name_that_would_lie_about_the_content_is_refused(tmp_path, name):
    with pytest.raises(UserError, match="to compress a result"):
        Output(tmp_path / name, KIND).check()
