import openpyxl
import pandas as pd
import pytest

from rhizoflow.dataset.expression import read_expression
from rhizoflow.errors import UserError
from rhizoflow.io.tables import read_ids, read_results, write_table

GENES = ["AT1G01010", "AT1G01020", "AT1G01030"]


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


def test_a_symbol_in_the_first_line_is_not_taken_for_a_title(tmp_path):
    assert read_ids(saved(tmp_path, "SCR\nAT1G01010\n")) == ["SCR", "AT1G01010"]


def test_a_stray_quote_does_not_swallow_records(tmp_path):
    with pytest.raises(UserError, match="quote is left open above AT1G01020"):
        read_ids(saved(tmp_path, 'AT1G01010,"NAC\nAT1G01020,ARV\n'))


def test_two_unnamed_columns_of_ids_are_ambiguous(tmp_path):
    with pytest.raises(UserError, match="line 1 has several IDs"):
        read_ids(saved(tmp_path, "AT1G01010,AT1G01020\nAT1G01030,AT1G01040\n"))


@pytest.mark.parametrize(
    "text",
    [
        "gene\tleaf\troot\nG1\t0\t1200.5\nG2\t2.5\t7\n",
        "# Expression Atlas\nGene ID\tName\tleaf\troot\nG1\tNAC1\t\t1200.5\nG2\tARV1\t2.5\t7\n",
        "My atlas\n\ngene;leaf;root\nG1;0;1200,5\n;;\nG2;2,5;7\n",
        'gene,start,leaf,root\nG1,5,0,"1,200.5"\nG2,99,2.5,7\n',
        '"leaf"\t"root"\n"G1"\t0\t1200.5\n"G2"\t2.5\t7\n',
        "gene,leaf,root\n,TPM,TPM\nG1,0,1200.5\nG2,2.5,7\n",
        ",leaf,root\nG1,0,1.2005e3\nG2,2.5,7\n",
    ],
)
def test_an_expression_table_as_programs_write_it(tmp_path, text):
    table = read_expression(saved(tmp_path, text))
    assert table.to_dict("index") == {
        "G1": {"leaf": 0, "root": 1200.5},
        "G2": {"leaf": 2.5, "root": 7},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene;leaf;root\nG1;1,234;5\n", "comma of 1,234 in line 2"),
        ("gene,leaf,root\n,1,5\n", "line 2 has numbers but no gene"),
        ("gene,leaf,root\nG1,-2.1,5\n", "not logarithms"),
        ("gene,leaf,root\nG1,1,5\nG2,2,6\nG3,3,high\n", "'high' in line 4"),
    ],
)
def test_doubtful_numbers_are_refused(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read_expression(saved(tmp_path, text))


def test_written_text_cannot_become_a_formula_or_a_missing_value(tmp_path):
    table = pd.DataFrame({"id": ["=1+1", "@x", "NA", "007"], "value": [-1.5, 1, 2, 3]})
    write_table(tmp_path / "out.tsv", table)
    again = read_results(tmp_path / "out.tsv")
    assert again["id"].tolist() == ["'=1+1", "'@x", "NA", "007"]
    assert again["value"].tolist() == [-1.5, 1, 2, 3]
