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
