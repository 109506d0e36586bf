"""Results that must never change. Commit 9e20f9d wrote formats/1, and 282b382 formats/2."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from rhizoflow.cli.app import app
from tests.support import Workspace

RELEASED = Path(__file__).parent / "formats/1/released"
SECOND_RELEASE = Path(__file__).parent / "formats/2"
PROJECT = RELEASED / "project"
PROTEINS = ["predict", PROJECT / "new.fasta"]
PAIRS = ["predict-pairs", PROJECT / "new-pairs.tsv", "--proteins", PROJECT / "new.fasta"]


def assert_as_released(path, name, release=RELEASED, without=()):
    expected = pd.read_csv(release / "expected" / name, sep="\t").drop(columns=list(without))
    found = pd.read_csv(path, sep="\t")[expected.columns]
    pd.testing.assert_frame_equal(found, expected, rtol=0, atol=2e-4)


def run_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "kind", ["hypergraph-root", "pooled-linear", "pooled-kernel", "ensemble", "pair-kernel"]
)
def test_a_model_folder_of_each_kind_gives_its_scores(tmp_path, kind):
    command = (
        PAIRS if kind == "pair-kernel" else [*PROTEINS, "--database", PROJECT / "database.fasta"]
    )
    model = ["--model", RELEASED / "models" / kind, "--language-model", PROJECT / "tiny-esm"]
    run_command(*command, *model, "-o", tmp_path / "out.tsv")
    assert_as_released(tmp_path / "out.tsv", f"{kind}.tsv")


def test_an_atlas_of_format_2_gives_its_scores(tmp_path):
    model = ["--model", SECOND_RELEASE / "models/atlas"]
    run_command("predict", SECOND_RELEASE / "new.fasta", *model, "-o", tmp_path / "out.tsv")
    assert_as_released(tmp_path / "out.tsv", "atlas.tsv", SECOND_RELEASE, without=["note"])


def test_a_pair_relatives_folder_gives_its_scores(tmp_path):
    pairs = [SECOND_RELEASE / "new-pairs.tsv", "--proteins", SECOND_RELEASE / "new.fasta"]
    model = ["--model", SECOND_RELEASE / "models/pair-relatives"]
    run_command("predict-pairs", *pairs, *model, "-o", tmp_path / "out.tsv")
    sentences = ["note", "evidence"]  # their wording is free to change
    assert_as_released(tmp_path / "out.tsv", "pair-relatives.tsv", SECOND_RELEASE, sentences)


def test_a_released_store_is_reused_whole(tmp_path):
    """It has clusters, families, PSSMs, embeddings, their means, contacts, fits and weights."""
    project = Workspace(shutil.copytree(PROJECT, tmp_path / "project"))
    work = project.run()
    assert (work.jobs, work.keys) == ({}, {})
    assert_as_released(project.folder / "results/predictions.tsv", "predictions.tsv")
    assert_as_released(project.folder / "results/ppi/predictions.tsv", "pair-predictions.tsv")
    model = project.folder / "results/model"
    run_command(*PROTEINS, "--model", model, "-o", tmp_path / "out.tsv")
    assert_as_released(tmp_path / "out.tsv", "ensemble.tsv")
