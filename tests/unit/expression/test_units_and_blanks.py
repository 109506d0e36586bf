"""A unit is judged by the distribution, and a blank by what else the table writes."""

from pathlib import Path

import numpy as np
import pytest

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.dataset.from_expression import label_species
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError
from rhizoflow.expression.labels import table_labels
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import write_fasta
from tests.support import example
from tests.unit.expression.tables import labelled, labels_of, read, simulated, written_sheet


@pytest.mark.parametrize(
    ("unit", "scale"),
    [
        ("log2", lambda x: np.log2(x + 1)),
        ("log2", lambda x: np.log2(x.clip(0.01))),
        ("log10", lambda x: np.log10(x + 1)),
        ("ln", np.log1p),
    ],
)
def test_logarithms_stop_the_run_until_their_unit_is_stated(clean, unit, scale):
    with pytest.raises(UserError, match="like logarithms"):
        read(scale(clean).round(5))
    assert labelled(scale(clean).round(5), unit=unit) == labels_of(clean)


def test_two_large_values_do_not_hide_logarithms_of_counts():
    clean = simulated(count=5_000)
    clean *= 1e6 / clean.sum()
    table = np.log2(clean * [20, 60, 30, 15] + 1)
    table.iloc[1:3] = np.log2(clean.iloc[1:3] + 1)
    with pytest.raises(UserError, match="like logarithms"):
        read(table.mask(table.rank(ascending=False) == 1, 26.5))
    assert set(written_sheet()["unit"]) == {"log2-counts"}
    with pytest.raises(UserError, match="the unit is log2-counts"):
        read(table, unit="log2")
    values = read(table, samples="table.samples.tsv").values
    assert values[3:] == pytest.approx(clean.to_numpy()[3:], rel=0.01)


@pytest.mark.parametrize("depths", [[20, 20, 20, 20], [1, 1, 1, 2], [900.5, 900.5, 900.5, 900.5]])
def test_counts_stop_the_run_until_their_unit_is_stated(clean, depths, monkeypatch):
    counts = clean.round() * depths
    with pytest.raises(UserError, match="like read counts"):
        read(counts)
    with pytest.raises(UserError, match="cannot be scaled per million"):
        read(counts, unit="counts")
    monkeypatch.setattr("rhizoflow.expression.units._FEWEST_GENES_TO_SCALE", len(counts))
    assert read(counts, unit="counts").values.sum(axis=0) == pytest.approx([1e6] * 4)
    assert read(counts, unit="tpm").values.tolist() == counts.to_numpy().tolist()


def test_a_joined_column_in_another_unit_gets_its_own_in_the_sheet(clean):
    table = clean.assign(stem=np.log2(clean["stem"] + 1))
    with pytest.raises(UserError, match="differ in unit"):
        read(table)
    assert written_sheet()["unit"].tolist() == ["tpm", "log2", "tpm", "tpm"]
    assert labelled(table, samples="table.samples.tsv") == labels_of(clean)
    with pytest.raises(UserError, match="`unit` is tpm, but its sheet says log2"):
        read(table, samples="table.samples.tsv", unit="tpm")


def test_a_joined_column_of_logarithms_of_counts_stops_the_run(clean):
    with pytest.raises(UserError, match="stem look like logarithms"):
        read(clean.assign(stem=np.log2(clean["stem"] * 300 + 1)))


@pytest.mark.parametrize("added", [[1, 1, 1, 1], [0, 1, 1, 0]])
def test_an_added_one_stops_the_run_and_the_sheet_takes_it_off(clean, added):
    clean.iloc[7::40] = 0
    with pytest.raises(UserError, match="seem to have 1 added"):
        read(clean + added)
    assert read(clean + added, samples="table.samples.tsv").values == pytest.approx(
        clean.to_numpy()
    )
    with pytest.raises(UserError, match="too low for the unit"):
        read(clean, unit="tpm+1")


@pytest.mark.parametrize("of", ["max", "sum"])
def test_percentages_for_a_heat_map_stop_the_run(clean, of):
    with pytest.raises(UserError, match="percentages"):
        read(100 * clean.div(clean.agg(of, axis=1), axis=0))


@pytest.mark.parametrize(
    "scale", [lambda x: x / 20, lambda x: x * 6, lambda x: x.rank(pct=True) * 100]
)
def test_other_scales_stop_the_run(scale):
    with pytest.raises(UserError, match=r"the values (look like|seem not)"):
        read(scale(simulated(count=1500)))


def test_blanks_are_zeros_in_a_table_that_writes_none(clean):
    cut = clean.where(clean >= 1, 0)
    assert read(cut.where(cut > 0)).values.tolist() == cut.to_numpy().tolist()


@pytest.mark.parametrize("least", [0, 0.01])
@pytest.mark.parametrize("lacking", [["leaf", "stem", "pod"], ["pod"], ["root"]])
def test_a_gene_that_a_joined_study_lacks_gets_no_label_that_it_could_change(clean, lacking, least):
    table, genes = clean.clip(least), clean.index[::3]
    table.loc[genes, lacking] = np.nan
    labels, right = table_labels(read(table), 5, 4), labels_of(clean)
    assert all(labels[gene] == right[gene] for gene in clean.index.difference(genes))
    assert {labels.get(gene) for gene in genes} == ({None, 0} if lacking == ["pod"] else {None})
    assert all(right[gene] == 0 for gene in genes if labels.get(gene) == 0)


def test_species_that_share_their_words_each_need_one_and_gaps_get_their_reason(clean):
    sequence = example("positives", 1)[0][1]
    write_fasta(Path("p.fa"), ((gene, sequence) for gene in clean.index))
    clean.iloc[0] = [np.nan, 1, 1, 90]

    def species(name, word, tissues):
        clean.rename(columns={"root": word}).to_csv(f"{name}.csv")
        settings = SpeciesConfig(proteome="p.fa", expression=f"{name}.csv", tissues=tissues)
        return Species(name, settings, Downloads(Path()))

    words = ["seed", "embryo"]
    rows, readings = label_species([species("a", "seed", words), species("b", "embryo", words)])
    assert [(each.species, each.lines[0][1]) for each in readings] == [
        ("a", "seed"),
        ("b", "embryo"),
    ]
    assert (rows["a"][0].label, rows["a"][0].status) == (None, "not measured in every tissue")
    assert [row.label for row in rows["b"][1:]] == list(labels_of(clean).values())[1:]
    with pytest.raises(UserError, match="no column is embryo"):
        label_species([species("a", "seed", words)])
