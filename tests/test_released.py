"""Results that must never change. Release 0.1.0 wrote all of formats/1/released."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from rhizoflow.cli.app import app
from tests.support import Workspace

RELEASED = Path(__file__).parent / "formats/1/released"
PROJECT = RELEASED / "project"
PROTEINS = ["predict", PROJECT / "new.fasta"]
PAIRS = ["predict-pairs", PROJECT / "new-pairs.tsv", "--proteins", PROJECT / "new.fasta"]


def assert_as_released(path, name):
    expected = pd.read_csv(RELEASED / "expected" / name, sep="\t")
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
