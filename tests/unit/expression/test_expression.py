"""Expression tables as programs write them, and the labels that follow."""

import numpy as np
import pandas as pd
import pytest

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.errors import UserError
from rhizoflow.expression.labels import agreed_labels, read_tables
from rhizoflow.expression.table import finder_of, read_expression
from rhizoflow.io.downloads.addresses import Downloads
from tests.unit.expression.tables import labels_of, simulated

GENES = list(simulated().index)
FIND_GENE = finder_of(GENES)


def read(table, tmp_path):
    return read_expression(saved(tmp_path, table.to_csv()), FIND_GENE, ["root"])


def read_for_labels(path):
    return read_tables(SpeciesConfig(expression=str(path)), Downloads(path.parent), FIND_GENE)


def saved(tmp_path, text):
    (tmp_path / "table.txt").write_bytes(text.encode())
    return tmp_path / "table.txt"


def test_a_genes_transcripts_are_summed(clean, tmp_path):
    minor = clean * [0, 0, 0, 0.5]
    table = pd.concat([(clean - minor).rename("{}.1".format), minor.rename("{}.2".format)])
    assert agreed_labels([read(table, tmp_path)]) == labels_of(clean)
    assert read(table, tmp_path).names == GENES
    with_totals = pd.concat([table, clean])
    assert read(with_totals, tmp_path).values.tolist() == clean.to_numpy().tolist()


def test_a_row_that_a_join_repeated_counts_once(clean, tmp_path):
    table = pd.concat([clean.assign(term="GO:1"), clean.assign(term="GO:2")])
    assert read(table, tmp_path).values.tolist() == clean.to_numpy().tolist()


def test_equal_transcripts_of_a_gene_both_count(tmp_path):
    text = "tx\tgene_id\tleaf\troot\nt1\tAT1G00001\t1\t3\nt2\tAT1G00001\t1\t3\n"
    assert read_expression(saved(tmp_path, text), FIND_GENE).values.tolist() == [[2, 6]]


@pytest.mark.parametrize(
    "headings",
    [
        "gene\troot\t\tleaf\t\n\trep1\trep2\trep1\trep2",
        "\troot\t\tleaf\t\ngene\t1\t2\t1\t2",
        "gene\troot\t\tleaf\t\n\t1\t2\t1\t2",
        "gene\troot\troot\tleaf\tleaf",
        "gene\troot\troot.1\tleaf\tleaf.1",
    ],
)
def test_replicates_under_merged_or_repeated_headings(tmp_path, headings):
    rows = "".join(f"H{number}\t50\t52\t{number}\t{number}\n" for number in range(20))
    text = f"{headings}\nG1\t2\t4\t9\tNA\nG2\t0\t0\t1\t2\n{rows}"
    table = read_expression(saved(tmp_path, text))
    assert [tissue.name for tissue in table.tissues] == ["root", "leaf"]
    assert table.values[:2].tolist() == [[3, 9], [0, 1.5]]


def test_a_label_is_what_all_tables_that_measured_the_gene_agree_on(tmp_path):
    rows = {
        "first": "G1,1,9\nG2,1,9\nG3,9,1\nG4,1,9\nG5,1,9\n",
        "second": "G1,0,7\nG2,7,7\nG3,1,1\nG5,3,NA\nG6,9,1\n",
    }
    for name, text in rows.items():
        (tmp_path / name).write_text("gene,leaf,root\n" + text)
    settings = SpeciesConfig(expression=[str(tmp_path / name) for name in rows])
    tables = read_tables(settings, Downloads(tmp_path), finder_of(f"g{n}" for n in range(7)))
    assert agreed_labels(tables) == {"g1": 1, "g2": None, "g3": None, "g4": 1, "g5": 1, "g6": 0}
    with pytest.raises(UserError, match="5 of 5 genes are not in"):
        read_tables(settings, Downloads(tmp_path), FIND_GENE)


def test_numbers_are_the_same_wherever_in_a_long_table_an_odd_cell_is(tmp_path):
    rows = [f"G{number};0;0\n" for number in range(600)]
    rows[501:] = [f"G{number};;1,5\n" for number in range(501, 600)]
    rows[550] = "G550;NA;1.200,5\n# a remark\n"
    table = read_expression(saved(tmp_path, 'gene;"leaf\nTPM";root TPM\n' + "".join(rows)))
    expected = [[0, 0], [np.nan, 1.5], [np.nan, 1200.5], [np.nan, 1.5]]
    np.testing.assert_array_equal(table.values[[0, 501, 550, 599]], expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Name\tLength\tTPM\tNumReads\nG1\t600\t1.5\t27\n",
            "has TPM. Not taken .*: Length, NumReads",
        ),
        (
            ",baseMean,log2FoldChange,padj\nG1,5.5,-2,0.1\n",
            "two or more tissues, but this has none",
        ),
        ("gene,tissue,value\nG1,root,5\nG1,leaf,1\n", "for each of two or more tissues"),
        ("Geneid\tLength\troot.bam\tleaf.bam\nG1\t600\t5\t27\n", "read counts"),
        ("gene,root,leaf\nG1,1,2\nG2,3", "cut short"),
        ("gene,root,,leaf\nG1,1,2,3\n", "after root has numbers but no heading"),
        (f"organ,{','.join(GENES[:4])}\nroot,1,2,3,4\nleaf,4,3,2,1\n", "Transpose"),
    ],
)
def test_another_kind_of_table_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read_for_labels(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("names", "counts"),
    [
        (["arabidopsis/e-geod-38612", "arabidopsis/klepikova"], (26_925, 951, 9_051)),
        (["maize/walley", "maize/sekhon"], (27_381, 209, 14_513)),
        (["rice/fu"], (23_853, 1_340, 15_518)),
        (["soybean/almeida-silva"], (52_837, 569, 31_704)),
        (["tomato/pansol"], (34_109, 1_391, 14_202)),
    ],
)
def test_the_tables_of_the_shipped_atlas_need_no_sheet(data, names, counts):
    tables = [read_expression(data / f"atlas/{name}.tsv.gz", targets=["root"]) for name in names]
    assert not any(table.why_only_shown for table in tables)
    labels = list(agreed_labels(tables).values())
    assert (len(labels), labels.count(1), labels.count(0)) == counts


@pytest.mark.parametrize(
    "text",
    [
        "gene\tleaf\troot\nG1\t0\t1200.5\nG2\t2.5\t7\n",
        "# Expression Atlas\nGene ID\tName\tleaf\troot\nG1\tNAC1\t\t1200.5\nG2\tARV1\t2.5\t7\n",
        "My atlas\n\ngene;leaf;root\nG1;0;1200,5\n;;\nG2;2,5;7\n",
        'gene,leaf,root\nG1,0,"1,200.5"\nG2,2.5,7\n',
        '"leaf"\t"root"\n"G1"\t0\t1200.5\n"G2"\t2.5\t7\n',
        "gene,leaf,root\n,TPM,TPM\nG1,0,1200.5\nG2,2.5,7\n",
        "gene;leaf;root\nG1;0,0;1.200,5\nG2;2,5;7,0\n",
        "gene;leaf;root\nG1;0;1\u202f200,5\nG2;2,5;7\n",
        "gene,notes,leaf,root\n,-,-,-\nG1,,0,1200.5\nG2,,2.5,7\nTotal,,2.5,1207.5\n",
        ",leaf,root\nG1,0,1.2005e3\nG2,2.5,7\n",
    ],
)
def test_an_expression_table_as_programs_write_it(tmp_path, text):
    table = read_expression(saved(tmp_path, text))
    assert table.genes == ["G1", "G2"]
    assert [tissue.name for tissue in table.tissues] == ["leaf", "root"]
    assert table.values.tolist() == [[0, 1200.5], [2.5, 7]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene;leaf;root\nG1;1,234;5\n", "comma of 1,234 in line 2"),
        ("gene;leaf;root\nG1;0,5;2.5\n", "'2.5' in line 2 .* decimal mark is ','"),
        ("gene,leaf,root\n,1,5\n", "line 2 has numbers but no gene"),
        ("gene,leaf,root\nG1,-2.1,5\n", "like logarithms"),
        ("gene,leaf,root\nG1,1,5\nG2,2,6\nG3,3,high\n", "'high' in line 4"),
    ],
)
def test_doubtful_numbers_are_refused(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read_for_labels(saved(tmp_path, text))
