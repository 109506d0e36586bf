import zipfile

import openpyxl
import pandas as pd
import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.lists import read_ids, read_shortlist
from rhizoflow.io.tables.results import read_results, write_table

GENES = ["AT1G01010", "AT1G01020", "AT1G01030"]
SHEET = "xl/worksheets/sheet1.xml"


def saved(tmp_path, text):
    (tmp_path / "table.txt").write_bytes(text.encode())
    return tmp_path / "table.txt"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAT1G01010\r\n AT1G01020 \r\n\r\nAT1G01030",
        "AT1G01010, AT1G01020, AT1G01030\n",
        "AT1G01010 AT1G01020\nAT1G01030\n",
        "# from my screen\nTable 1: root genes\nAT1G01010\nAT1G01020\nAT1G01030\n",
        'Root genes;;\n;;\nrank;Gene ID;fold\n1;"AT1G01010";2,5\n2;AT1G01020;3,1\n3;AT1G01030;1\n',
        "AT1G01010\tNAC001\nAT1G01020\tARV1\nAT1G01030\tNGA3\n",
        "AT1G01010 a NAC protein\nAT1G01020\nAT1G01030\n",
        'gene,about\nAT1G01010,"two\nlines"\nAT1G01020,\nAT1G01030,\n',
        "```\n\x1b[1;31mAT1G01010\x1b[m\nAT1G01020\nAT1G01030\n```\n",
        "gene,n\nAT1G01010,1\nAT1G01020,1\nAT1G01030,1\nTotal,3\n,\n",
        "AT1G01010\t1\nAT1G01020\t1\nAT1G01030\t1\n__no_feature\t9\n__ambiguous\t2\n",
        "#gene\nAT1G01010\nAT1G01020\nAT1G01030\n",
    ],
)
def test_a_list_as_people_type_it(tmp_path, text):
    assert read_ids(saved(tmp_path, text)) == GENES


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["My genes"], [], ["score", "locus"], *enumerate(GENES)):
        workbook.active.append(row)
    workbook.save(tmp_path / "genes.xlsx")
    assert read_ids(tmp_path / "genes.xlsx") == GENES
    workbook.create_sheet().append(["AT2G01010"])
    workbook.save(tmp_path / "genes.xlsx")
    with pytest.raises(UserError, match="2 sheets"):
        read_ids(tmp_path / "genes.xlsx")


def rewritten(workbook, member, change):
    with zipfile.ZipFile(workbook) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(workbook, "w") as archive:
        for name, content in (members | {member: change(members[member])}).items():
            archive.writestr(name, content)
    return workbook


@pytest.fixture
def workbook(tmp_path):
    pd.DataFrame({"gene": GENES}).to_excel(tmp_path / "genes.xlsx", index=False)
    return tmp_path / "genes.xlsx"


@pytest.mark.parametrize("size", [b"A1:A2", b"A1:XFD1048576"])
def test_the_size_that_a_workbook_states_is_not_believed(workbook, size):
    def restate(sheet):
        assert b'"A1:A4"' in sheet
        return sheet.replace(b"A1:A4", size)

    assert read_ids(rewritten(workbook, SHEET, restate)) == GENES


def test_a_damaged_workbook_and_another_archive_are_refused(workbook):
    with pytest.raises(UserError, match=r"genes\.xlsx: not a readable table"):
        read_ids(rewritten(workbook, SHEET, lambda sheet: sheet[:-40]))
    zipfile.ZipFile(workbook, "w").close()
    with pytest.raises(UserError, match=r"genes\.xlsx: this is an archive with no table"):
        read_ids(workbook)


def test_a_symbol_in_the_first_line_is_not_taken_for_a_title(tmp_path):
    assert read_ids(saved(tmp_path, "SCR\nAT1G01010\n")) == ["SCR", "AT1G01010"]


def test_a_stray_quote_does_not_swallow_records(tmp_path):
    with pytest.raises(UserError, match="quote is left open above AT1G01020"):
        read_ids(saved(tmp_path, 'AT1G01010,"NAC\nAT1G01020,ARV\n'))


def test_two_unnamed_columns_of_ids_are_ambiguous(tmp_path):
    with pytest.raises(UserError, match="columns 1 and 2 both hold IDs"):
        read_ids(saved(tmp_path, "AT1G01010,AT1G01020\nAT1G01030,AT1G01040\n"))


def test_written_text_cannot_become_a_formula_or_a_missing_value(tmp_path):
    table = pd.DataFrame({"id": ["=1+1", "@x", "NA", "007"], "value": [-1.5, 1, 2, 3]})
    write_table(tmp_path / "out.tsv", table)
    again = read_results(tmp_path / "out.tsv")
    assert again["id"].tolist() == ["=1+1", "@x", "NA", "007"]
    assert again["value"].tolist() == [-1.5, 1, 2, 3]
    assert (tmp_path / "out.tsv").read_text().splitlines()[1:3] == ["'=1+1\t-1.5", "'@x\t1"]


def test_a_shortlist_keeps_its_calls_and_order_through_a_spreadsheet(tmp_path):
    rows = ["A1;0;1.200", "B2;1,00;2,00", "C3;1;1", "D4;;"]
    (path := tmp_path / "scores.csv").write_text("\n".join(["My list;;", "ID;Call;Rank", *rows]))
    assert read_shortlist(path, None) == ["C3", "B2"]
    assert read_shortlist(path, 5) == ["C3", "B2", "A1"]
    path.write_text("id\tcall\trank\nA1\t1\t#REF!\n")
    with pytest.raises(UserError, match="line 2 has the rank '#REF!'"):
        read_shortlist(path, None)


@pytest.mark.parametrize("style", ["{:,.3f}", "{:,}", "{:.3E}"])
@pytest.mark.parametrize("marks", [{}, str.maketrans(",.", ".,")])
def test_ranks_keep_their_order_in_any_number_format(tmp_path, style, marks):
    rows = [f"G{rank};1;{style.format(rank).translate(marks)}\n" for rank in (1000, 2, 1)]
    path = saved(tmp_path, "id;call;rank\n" + "".join(rows))
    assert read_shortlist(path, None) == ["G1", "G2", "G1000"]
