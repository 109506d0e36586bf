"""The pieces of SVM-Root, Graph-Root and table 7."""

import hashlib
import os

import numpy as np
import pandas as pd
import pytest

from rhizoflow.config.paper import PaperConfig
from rhizoflow.dataset.proteins import Dataset, Protein
from rhizoflow.features.descriptors import bigram
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.sequences import AMINO_ACIDS
from rhizoflow.papers.hypergraph_root.case_study import case_study
from rhizoflow.papers.hypergraph_root.interpro import InterProMatches
from rhizoflow.papers.hypergraph_root.node2vec import node2vec, read_links
from rhizoflow.papers.hypergraph_root.svm_root import CTD_CLASSES, ctd, dipeptide_composition


def scan_row(name, sequence, *rest):
    md5 = hashlib.md5(sequence.encode()).hexdigest()
    return (
        "\t".join([name, md5, "9", "Pfam", "PF1", "-", "1", "9", "0.1", "T", "date", *rest]) + "\n"
    )


def test_bigram_by_its_definition():
    profile = np.random.default_rng(0).integers(-4, 12, (9, 20)).astype(np.int8)
    expected = sum(np.outer(profile[n].astype(int), profile[n + 1]) for n in range(8)) / 8
    np.testing.assert_allclose(bigram(profile), expected.ravel())
    assert dipeptide_composition("ARAR")[[1, 20]].tolist() == pytest.approx([2 / 3, 1 / 3])


def test_ctd_by_hand():
    assert all(sorted("".join(classes)) == sorted(AMINO_ACIDS) for classes in CTD_CLASSES.values())
    values = ctd("RRGRL")  # by hydrophobicity: polar, polar, neutral, polar, hydrophobic
    assert len(values) == 147
    assert values[:11] == pytest.approx([0.6, 0.2, 0.2, 0.5, 0.25, 0, 0.2, 0.2, 0.4, 0.8, 0.8])


def test_node2vec_puts_a_community_together(tmp_path):
    rows = [f"{c}{a} {c}{b} 900" for c in "xy" for a in range(20) for b in range(a)] + ["x0 y0 150"]
    (tmp_path / "links").write_text("\n".join(["protein1 protein2 combined_score", *rows]))
    names, links = read_links([tmp_path / "links"])
    vectors = node2vec(links, seed=1)
    similarity = np.corrcoef(vectors)
    assert (len(names), vectors.shape[1]) == (40, 512)
    assert similarity[1:20, 1:20].min() > similarity[1:20, 21:].max()


def test_interproscan_rows_are_found_by_sequence_or_id(tmp_path):
    rows = scan_row("a", "MKV", "IPR000719", "-", "GO:0004672(InterPro)|GO:0005524") + scan_row(
        "a", "MKV"
    )
    (tmp_path / "scan").write_text(rows)
    annotations = InterProMatches(tmp_path / "scan")
    assert annotations.domains("renamed", "MKV") == annotations.domains("a", "MKVX") == [719]
    assert annotations.go_terms("a", "MKV") == ["GO:0004672", "GO:0005524"]
    assert annotations.domains("absent", "MKL") == []


@pytest.mark.parametrize("source", ["table", "program"])
def test_table7_lists_the_negatives_that_every_model_calls(tmp_path, monkeypatch, source):
    scores = {("always", 0): [0.6, 0.9], ("once", 0): [0.4, 0.99], ("positive", 1): [0.9, 0.9]}
    predictions = pd.DataFrame(
        [(name, label, score) for (name, label), own in scores.items() for score in own],
        columns=["id", "label", "probability"],
    ).assign(species="", experiment="hypergraph-root", evaluation="test-imbalanced")
    dataset = Dataset([Protein("always", 0, "test", key="k", sequence="MKV")])
    (tmp_path / "terms.csv").write_text("id,terms\nALWAYS,GO:0016020; GO:0016567\n")
    # A stand-in with InterProScan's options: the real one needs 50 GB of data.
    row = scan_row("k", "MKV", "-", "-", "GO:0016020|GO:0016567")
    (tmp_path / "interproscan.sh").write_text(
        f'#!/bin/sh\ngrep -q MKV "$2" && printf \'{row}\' > "$4"\n'
    )
    (tmp_path / "interproscan.sh").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    settings = {"go_annotations": str(tmp_path / "terms.csv")} if source == "table" else {}
    table = case_study(predictions, dataset, PaperConfig(**settings), Downloads(tmp_path))
    assert table[["id", "models", "go_terms"]].to_numpy().tolist() == [
        ["always", 2, "GO:0016020 GO:0016567"]
    ]
