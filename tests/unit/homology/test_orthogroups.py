import pytest

from rhizoflow.errors import UserError
from rhizoflow.homology.orthogroups import read_orthogroups

LAYOUTS = {
    "wide": "Orthogroup\tRice\tcress\r\nOG1\tOs01, Os02\tAT1\r\nOG2\t\tAT2\r\nOG3\tOs03\t\r\n",
    "hogs": "HOG\tOG\tGene Tree Parent Clade\tRice\nOG1\tx\tn1\tOs01, Os02\nOG3\tx\t-\tOs03\n",
    "long": "species\tgene\torthogroup\nrice\tOs01\tOG1\nrice\tOs02\tOG1\nrice\tOs03\tOG3\n",
    "csv": "Orthogroup,Gene,Species\nOG1,Os01,rice\nOG1,Os02,rice\nOG3,Os03,rice\nNA,Os04,rice\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_members(tmp_path, layout):
    (path := tmp_path / "groups.txt").write_text(LAYOUTS[layout], newline="")
    members = read_orthogroups(path, ["oryza", "rice"])
    assert members == [("Os01", "OG1"), ("Os02", "OG1"), ("Os03", "OG3")]


def test_an_orthogroup_may_be_longer_than_a_csv_field(tmp_path):
    genes = ", ".join(f"gene{number}" for number in range(20_000))
    (path := tmp_path / "Orthogroups.tsv").write_text(f"Orthogroup\twheat\nOG1\t{genes}\n")
    assert len(read_orthogroups(path, ["wheat"])) == 20_000


@pytest.mark.parametrize(
    ("text", "message"),
    [(LAYOUTS["wide"], "no species maize. It has Rice, cress"), ("a\tb\n1\t2\n", "neither")],
)
def test_a_wrong_table_is_refused(tmp_path, text, message):
    (path := tmp_path / "groups.tsv").write_text(text)
    with pytest.raises(UserError, match=message):
        read_orthogroups(path, ["maize"])


@pytest.mark.parametrize(
    "text",
    [
        'Table S2\nOrthogroup,kale,rye\nOG1,"g1, g2",r1\nOG2,NA,r2\n',
        '"Orthogroup"\t"kale"\t"rye"\n"1"\t"OG1"\t"g1, g2"\t"r1"\n"2"\t"OG2"\tNA\t"r2"\n',
        "rye;kale;Orthogroup\nr1;g1, g2;OG1\n",
        "Gene ID,Species,Orthogroup\ng1,kale,OG1\ng2,Kale.,OG1\ng3,kale,NA\n",
    ],
    ids=["title and commas", "R", "columns moved", "species typed in two ways"],
)
def test_a_table_that_was_saved_again(tmp_path, text):
    (tmp_path / "groups").write_text(text)
    assert read_orthogroups(tmp_path / "groups", ["kale"]) == [("g1", "OG1"), ("g2", "OG1")]


def test_a_table_of_counts_is_refused(tmp_path):
    (tmp_path / "groups").write_text("Orthogroup\tkale\tTotal\nOG1\t2\t2\n")
    with pytest.raises(UserError, match="counts genes"):
        read_orthogroups(tmp_path / "groups", ["kale"])
