"""An expression table gives the clean table's labels, or is refused with what settles it."""

import logging

import numpy as np
import pandas as pd
import pytest

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.config.expression import ExpressionTable
from rhizoflow.errors import UserError
from rhizoflow.expression.headings import names_tissue
from rhizoflow.expression.labels import agreed_labels, read_tables
from rhizoflow.expression.table import finder_of, read_expression
from rhizoflow.io.downloads.addresses import Downloads

COUNT = 150
GENES = [f"AT1G{10 * number:05}" for number in range(1, COUNT + 1)]
FIND_GENE = finder_of(GENES)


def noise(seed, spread, columns=None):
    return np.random.default_rng(seed).lognormal(0, spread, (COUNT, columns) if columns else COUNT)


@pytest.fixture
def clean():
    """Organs that agree on most genes, as real ones do."""
    values = 8 * noise(1, 1.6, 1) * noise(2, 0.7, 4)
    values[::10, 3] *= 30
    return pd.DataFrame(
        values.round(2), pd.Index(GENES, name="gene"), ["leaf", "stem", "pod", "root"]
    )


@pytest.fixture
def read(tmp_path):
    def read(table, **settings):
        table.to_csv(tmp_path / "table.tsv", sep="\t")
        settings = ExpressionTable(file="table.tsv", **settings)
        return read_expression(tmp_path / "table.tsv", FIND_GENE, ["root"], settings)

    return read


def labels_of(table):
    """The rule, written out."""
    root, other = table["root"], table.drop(columns="root").max(axis=1)
    positive, negative = (root >= 5) & (root >= 4 * other), (other >= 5) & (root <= other)
    assert positive.sum() > 5
    return {gene: 1 if positive[gene] else 0 if negative[gene] else None for gene in table.index}


def saved(tmp_path, text):
    (tmp_path / "table.txt").write_bytes(text.encode())
    return tmp_path / "table.txt"


EXTRAS = {
    "entrezgene_id": lambda table: 839_000 + np.arange(COUNT),
    "Kennung": lambda table: np.random.default_rng(3).permutation(COUNT) + 839_000,
    "Laenge": lambda table: (1200 * noise(3, 0.5)).round(),
    "Exone": lambda table: np.random.default_rng(3).integers(1, 20, COUNT),
    "EffectiveLength": lambda table: 1200 * noise(3, 0.5),
    "GC content (%)": lambda table: 40 * noise(3, 0.1),
    "Platz": lambda table: table["leaf"].rank(method="first"),
    "mean": lambda table: table.mean(axis=1),
    "Mittelwert": lambda table: table.mean(axis=1).round(1),
    "Summe": lambda table: table.sum(axis=1),
    "peak": lambda table: table.max(axis=1),
    "spread": lambda table: table.std(axis=1),
    "shoot/root ratio": lambda table: 100 * table["leaf"] / (table["root"] + 1),
    "root/leaf": lambda table: 100 * table["root"] / (table["leaf"] + 1),
    "root_vs_leaf": lambda table: np.log2((table["root"] + 1) / (table["leaf"] + 1)),
    "leaf_SD": lambda table: table["leaf"] * 2,
    "leaf reads": lambda table: table["leaf"] * 40,
    "padj": lambda table: noise(3, 1),
}


@pytest.mark.parametrize("heading", EXTRAS)
def test_a_column_that_is_no_tissue_is_left_out_and_named(clean, read, caplog, heading):
    caplog.set_level(logging.INFO)
    table = read(clean.assign(**{heading: EXTRAS[heading](clean)}))
    assert agreed_labels([table]) == labels_of(clean)
    target, compared, left_out = caplog.messages
    assert (target, compared) == ("table.tsv: target: root", "table.tsv: compared: leaf, stem, pod")
    assert left_out.startswith(f"table.tsv: left out: {heading} (")


@pytest.mark.parametrize(("low", "high"), [("conf_lo", "conf_hi"), ("unten", "oben")])
def test_bounds_are_left_out(clean, read, low, high):
    parts = clean.add_suffix("_FPKM"), (clean / 2).add_suffix(f"_{low}")
    table = read(pd.concat([*parts, (clean * 2).add_suffix(f"_{high}")], axis=1))
    assert [tissue.name for tissue in table.tissues] == list(clean.columns)


def test_several_summaries_side_by_side_are_left_out(clean, read):
    summaries = clean.agg(["mean", "sum", "max"], axis=1).set_axis(["a", "b", "c"], axis=1)
    for table in (clean.join(summaries), summaries.join(clean)):
        assert [tissue.name for tissue in read(table).tissues] == list(clean.columns)


def test_of_two_units_one_is_taken(clean, read):
    table = read(pd.concat([(clean * 3).add_suffix(" FPKM"), clean.add_suffix(" TPM")], axis=1))
    assert table.values.tolist() == clean.to_numpy().tolist()


def test_the_config_settles_a_doubtful_column(clean, read):
    table = clean.assign(mystery=20 * noise(3, 1))
    with pytest.raises(UserError, match=r"mystery do not follow.*ignore: \[mystery\]"):
        read(table)
    assert agreed_labels([read(table, ignore="Mystery")]) == labels_of(clean)
    assert agreed_labels([read(table, keep="mystery")]) == labels_of(table)
    with pytest.raises(UserError, match="`ignore` names typo"):
        read(table, ignore="typo")


@pytest.mark.parametrize(
    "heading",
    ["pollen", "non-root", "Glycine max bud", "nodule_SD", "Pericarp/Aleurone", "SE 2", "END"],
)
def test_a_tissue_with_an_odd_name_or_odd_numbers_is_kept(clean, read, heading):
    values = 20 * noise(3, 1) if heading == "pollen" else clean["leaf"] * noise(3, 0.7)
    table = clean.assign(**{heading: values})
    assert agreed_labels([read(table)]) == labels_of(table)


@pytest.mark.parametrize(
    ("heading", "is_root"),
    [
        *[(name, True) for name in ("RootTip", "ROOTTIP", "Lateral roots", "root2", "wholeRoot")],
        *[(name, False) for name in ("non-root", "NonRoot", "plant without roots", "rootstock")],
    ],
)
def test_which_headings_name_the_root(heading, is_root):
    assert names_tissue(heading, "root") == is_root


def test_a_genes_transcripts_are_summed(clean, read):
    minor = clean * [0, 0, 0, 0.5]
    table = pd.concat([(clean - minor).rename("{}.1".format), minor.rename("{}.2".format)])
    assert agreed_labels([read(table)]) == labels_of(clean)
    assert read(table).names == GENES
    with_totals = pd.concat([table, clean])
    assert read(with_totals).values.tolist() == clean.to_numpy().tolist()


def test_a_row_that_a_join_repeated_counts_once(clean, read):
    table = pd.concat([clean.assign(term="GO:1"), clean.assign(term="GO:2")])
    assert read(table).values.tolist() == clean.to_numpy().tolist()


def test_equal_transcripts_of_a_gene_both_count(tmp_path):
    text = "tx\tgene_id\tleaf\troot\nt1\tAT1G00010\t1\t3\nt2\tAT1G00010\t1\t3\n"
    assert read_expression(saved(tmp_path, text), FIND_GENE).values.tolist() == [[2, 6]]


def replicated(table, style):
    error = np.clip(noise(4, 0.1, 4) - 1, -0.5, 0.5)
    copies = {style.format(name, 1, "A"): table[name] * (1 + error[:, 0]) for name in table}
    copies |= {style.format(name, 2, "B"): table[name] * (1 - error[:, 0]) for name in table}
    return pd.DataFrame(copies)


@pytest.mark.parametrize(
    "style", ["{}_rep{}", "{}Rep{}", "rep{1}.{0}", "{} {}", "{}{}", "{}_R{}_TPM", "{0}-{2}"]
)
def test_replicates_are_averaged(clean, read, style):
    clean = clean.rename(columns={"stem": "growth zone", "pod": "pod 5 days"})
    table = read(replicated(clean, style))
    assert [tissue.name for tissue in table.tissues] == list(clean.columns)
    assert table.values == pytest.approx(clean.to_numpy())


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
    table = read_expression(saved(tmp_path, f"{headings}\nG1\t2\t4\t9\tNA\nG2\t0\t0\t1\t2\n"))
    assert [tissue.name for tissue in table.tissues] == ["root", "leaf"]
    assert table.values.tolist() == [[3, 9], [0, 1.5]]


@pytest.mark.parametrize(
    "headings",
    [
        ["leaf 1", "leaf 2", "pod", "root"],
        ["leaf zone 1", "leaf zone 2", "root zone 1", "root zone 2"],
        ["leaf 1 rep1", "leaf 2 rep1", "root 1 rep1", "root 2 rep1"],
    ],
)
def test_a_series_of_tissues_is_not_averaged(clean, read, headings):
    assert read(clean.set_axis(headings, axis=1)).values.tolist() == clean.to_numpy().tolist()


def test_a_tissues_mean_and_error_beside_its_replicates_are_left_out(clean, read):
    table = replicated(clean, "{}_{}").join([clean.add_suffix("_mean"), clean.add_suffix("_sd")])
    assert read(table).values == pytest.approx(clean.to_numpy())


def test_the_config_settles_what_numbered_columns_are(clean, read):
    unlike = clean.set_axis(["leaf 1", "leaf 2", "root 1", "root 2"], axis=1)
    alike = replicated(clean, "{} {}")[["root 1", "root 2"]].join(clean[["leaf", "pod"]])
    for table, averaged in ((unlike, 2), (alike, 3)):
        with pytest.raises(UserError, match=r"1, \w+ 2 replicates.*numbered: replicates"):
            read(table)
        assert len(read(table, numbered="tissues").tissues) == 4
        assert len(read(table, numbered="replicates").tissues) == averaged


@pytest.mark.parametrize(
    ("unit", "scale"),
    [("log2", lambda x: np.log2(x + 1)), ("log2", np.log2), ("log10", lambda x: np.log10(x + 1))],
)
def test_logarithms_are_refused_until_the_config_states_them(clean, read, unit, scale):
    with pytest.raises(UserError, match=r"like logarithms.*unit: log2"):
        read(scale(clean).round(5))
    assert agreed_labels([read(scale(clean).round(5), unit=unit)]) == labels_of(clean)


@pytest.mark.parametrize("depths", [[20, 20, 20, 20], [1, 1, 1, 4], [900.5, 900.5, 900.5, 900.5]])
def test_counts_are_refused_until_the_config_states_them(clean, read, depths, monkeypatch):
    counts = (clean * 2).round() * depths
    with pytest.raises(UserError, match=r"like read counts.*unit: counts"):
        read(counts)
    with pytest.raises(UserError, match="cannot be scaled per million"):
        read(counts, unit="counts")
    monkeypatch.setattr("rhizoflow.expression.units._FEWEST_GENES_OF_A_GENOME", len(counts))
    assert read(counts, unit="counts").values.sum(axis=0) == pytest.approx([1e6] * 4)
    assert read(counts, unit="tpm").values.tolist() == counts.to_numpy().tolist()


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
    expected = [[0, 0], [0, 1.5], [np.nan, 1200.5], [0, 1.5]]
    np.testing.assert_array_equal(table.values[[0, 501, 550, 599]], expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\tLength\tTPM\tNumReads\nG1\t600\t1.5\t27\n", "TPM, NumReads .a unit, where a"),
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
        read_expression(saved(tmp_path, text), FIND_GENE)


def test_the_counts_of_the_arabidopsis_atlas(data):
    paths = [data / f"atlas/arabidopsis/{name}.tsv.gz" for name in ("e-geod-38612", "klepikova")]
    labels = list(
        agreed_labels([read_expression(path, targets=["root"]) for path in paths]).values()
    )
    assert (len(labels), labels.count(1), labels.count(0)) == (26_925, 951, 9_051)


@pytest.mark.parametrize(
    "text",
    [
        "gene\tleaf\troot\nG1\t0\t1200.5\nG2\t2.5\t7\n",
        "# Expression Atlas\nGene ID\tName\tleaf\troot\nG1\tNAC1\t\t1200.5\nG2\tARV1\t2.5\t7\n",
        "My atlas\n\ngene;leaf;root\nG1;0;1200,5\n;;\nG2;2,5;7\n",
        'gene,start,leaf,root\nG1,5,0,"1,200.5"\nG2,99,2.5,7\n',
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
        read_expression(saved(tmp_path, text))
