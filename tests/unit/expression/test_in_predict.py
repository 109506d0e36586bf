"""`predict` shows any valid table, and says when its values count towards no score."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rhizoflow
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.io.fasta import write_fasta
from rhizoflow.prediction.expression import read_own_expression
from tests.support import example
from tests.unit.expression.tables import replicated, simulated

GENES = list(simulated().index[:3])


@pytest.fixture(autouse=True)
def proteins(in_a_project):
    sequences = [sequence for _, sequence in example("positives", 3)]
    write_fasta(Path("p.fa"), zip(GENES, sequences, strict=True))


def own(table, samples=None):
    table.to_csv("own.tsv", sep="\t")
    return read_own_expression(Path("own.tsv"), read_proteome(Path("p.fa")), "root", samples)


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table * 100,
        lambda table: np.log2(table + 0.01).round(2),
        lambda table: replicated(table, "{}_{}")[["root_1", "root_2"]].join(table["leaf"]),
        lambda table: table.set_axis(["SRR10001", "SRR10002", "SRR10003", "SRR10004"], axis=1),
        lambda table: table[["leaf"]],
    ],
    ids=["high", "logarithms", "perhaps replicates", "accessions", "one tissue"],
)
def test_any_table_is_shown_as_it_was_written(clean, change, caplog):
    caplog.set_level(logging.INFO)
    table = change(clean)
    shown = own(table)
    assert [tissue.name for tissue in shown.tissues] == list(table.columns)
    assert shown.values == pytest.approx(table.to_numpy())
    assert caplog.messages[-1].endswith("no score: its 400 genes are not a whole genome.")
    assert "config" not in caplog.text
    assert not list(Path().glob("*.samples*"))


def test_a_few_genes_are_shown_without_their_places(clean):
    table = clean[1:4].assign(chr=[1, 2, "Mt"], start=[100, 2000, 350])
    assert [tissue.name for tissue in own(table).tissues] == list(clean.columns)


def test_logarithms_of_transcripts_are_not_added_up(clean):
    logs = np.log2(clean[:3] + 0.01)
    table = pd.concat([logs.rename("{}.1".format), logs.rename("{}.2".format) - 20])
    assert own(table).values == pytest.approx(logs.to_numpy())


def test_a_whole_genome_counts_once_nothing_is_in_doubt():
    genome = simulated(count=10_000)
    assert own(genome).why_only_shown == ""
    assert own(genome.drop(columns="root")).why_only_shown == "no column is the model's tissue"
    logs = np.log2(genome + 1)
    assert "logarithms" in own(logs).why_only_shown
    assert np.isnan(own(logs).preference).all()
    rows = [f"{name},{name},log2" for name in genome]
    Path("sheet.csv").write_text("\n".join(["sample,tissue,unit", *rows]))
    stated = own(logs, Path("sheet.csv"))
    assert stated.why_only_shown == ""
    assert stated.target_values == pytest.approx(genome[["root"]].to_numpy(), rel=1e-3)
    assert stated.other_values.shape == (10_000, 3)


def test_a_sheet_names_the_columns_of_the_result():
    Path("own.tsv").write_text(f"gene\tSRR1\tSRR2\tSRR3\tSRR4\n{GENES[0]}\t2\t4\t9\t7\n")
    Path("sheet.csv").write_text("sample,tissue\nSRR1,root\nSRR2,root\nSRR3,leaf\n")
    table = rhizoflow.predict("p.fa", expression="own.tsv", samples="sheet.csv")
    shown = table.filter(like="expression_").dropna()
    assert shown.to_dict("records") == [{"expression_root": 3, "expression_leaf": 9}]
