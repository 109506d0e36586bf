"""What users stored must open in every later release. Never regenerate tests/formats."""

from pathlib import Path

import pytest

import rhizoflow
from rhizoflow.features.blosum import blosum62
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.sequences import sequence_key
from rhizoflow.io.store.shelves import Recipe, Store
from tests.support import example

FORMAT_1 = Path(__file__).parent / "formats" / "1"


def test_a_model_folder_of_format_1_gives_its_scores(tmp_path):
    write_fasta(tmp_path / "in.fasta", [*example("positives", 1, 50), ("new", "MKVLAAGIWQRST")])
    table = rhizoflow.predict(tmp_path / "in.fasta", FORMAT_1 / "model")
    assert table["probability"].tolist() == pytest.approx([0.148503, 0.182888], abs=1e-5)
    assert table["trained_as"].tolist() == ["positive", ""]


def test_a_pair_model_of_format_1_gives_its_scores(tmp_path):
    write_fasta(tmp_path / "in.fasta", [("a", "MKVLAAGIWQRST"), ("b", "MSDNELKRAFEEFDKDGDG")])
    (tmp_path / "in.tsv").write_text("protein_a\tprotein_b\na\tb\nb\tb\n")
    model = FORMAT_1 / "pair-model"
    table = rhizoflow.predict_pairs(tmp_path / "in.tsv", tmp_path / "in.fasta", model)
    assert table["probability"].tolist() == pytest.approx([0.42162, 0.97998], abs=1e-3)


def test_a_store_of_format_1_gives_its_entries():
    settings = {"engine": "exact", "iterations": 3, "evalue": 0.001, "database": "0" * 32}
    shelf = Store(FORMAT_1 / "store").shelf(Recipe("pssm", settings | {"version": 1}))
    entry = shelf.entry(sequence_key("MKV"))
    assert (entry["values"] == blosum62("MKV")).all()
    assert not entry["has_hits"]
