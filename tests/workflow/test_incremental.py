"""A rerun costs only what changed. Each test changes its own copy of one finished project."""

import os
import re
import shutil

import pytest
import torch

from rhizoflow.compute import choose_compute
from rhizoflow.dataset.splits import rank
from rhizoflow.features import recipes
from rhizoflow.io.sequences import sequence_key
from rhizoflow.models.folder import read_manifest
from rhizoflow.workflow.declarations import Declarations
from rhizoflow.workflow.tools import resolve_tools
from tests.support import Snapshot, Workspace, assert_same_predictions, example, make_tiny_esm

FEATURES = {"pssm", "embedding", "contacts"}
FITS = {"fits", "weights"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_esm):
    folder = tmp_path_factory.mktemp("incremental")
    Workspace.tiny(folder / "project", tiny_esm, dataset={"homology": "none"}).run()
    return Snapshot(folder / "project")


@pytest.fixture
def project(finished):
    return finished.restore()


def test_a_second_run_does_nothing(project):
    assert "Nothing to be done" in project.run().output


@pytest.mark.parametrize("name", ["model", "dataset/proteins.tsv"])
def test_a_deleted_result_is_made_again_from_the_store(project, name):
    path = project.folder / "results" / name
    before = set(project.folder.glob("results/**/*"))
    (shutil.rmtree if path.is_dir() else os.remove)(path)
    assert project.run().computed == {}
    assert set(project.folder.glob("results/**/*")) == before


def test_the_model_goes_on_in_the_precision_of_its_training(project):
    extraction = read_manifest(project.folder / "results/model").extraction
    assert extraction.suits_bfloat16 == (choose_compute().dtype == torch.bfloat16)


def test_reordering_renaming_and_touching_recompute_nothing(project):
    renamed = [
        (f"new-{name}", sequence.lower()) for name, sequence in project.read("positives.fasta")
    ]
    project.write("positives.fasta", reversed(renamed))
    for name in ("negatives.fasta", "database.fasta", "config.yaml"):
        (project.folder / name).touch()
    work = project.run()
    assert (work.jobs, work.computed) == ({}, {})
    assert project.table("predictions.tsv")["id"].str.startswith("new-").any()


def used_keys(project):
    proteins = project.table("dataset/proteins.tsv")
    return set(proteins["key"][proteins["id"].isin(project.table("predictions.tsv")["id"])])


def test_new_proteins_cost_features_only_where_they_change_what_is_used(project):
    added = example("negatives", 40, 70)[30:]
    before, used_before = project.table("dataset/proteins.tsv")["split"], used_keys(project)
    project.write("negatives.fasta", project.read("negatives.fasta") + added)
    work = project.run()
    assert {sequence_key(sequence) for _, sequence in added} - used_keys(project)
    for kind in FEATURES:
        assert sorted(work.keys[kind]) == sorted(used_keys(project) - used_before)
    assert (work.jobs["pssm"], work.jobs["embedding"], work.jobs["index"]) == (1, 1, 0)
    assert (project.table("dataset/proteins.tsv")["split"][: len(before)] != before).sum() <= 10


def test_an_edited_test_protein_is_rescored_and_nothing_is_trained(project):
    proteins = project.table("dataset/proteins.tsv").query("label == 0 and split == 'test'")
    name, last = proteins["id"].iloc[0], max(rank(key, "1/test") for key in proteins["key"])
    records = dict(project.read("negatives.fasta"))
    edits = (records[name] + "A" * n for n in range(1, 500))
    records[name] = next(
        s for s in edits if rank(sequence_key(s), "1/test") < last
    )  # stays in test
    project.write("negatives.fasta", records.items())
    os.utime(project.folder / "negatives.fasta", (0, 0))  # as `cp -p` of an older file would
    assert project.run().computed == dict.fromkeys(FEATURES, 1) | {"fits": 1}


def test_another_database_recomputes_pssms_and_the_networks_alone(project):
    project.write("database.fasta", example("negatives"))
    work = project.run()
    assert work.computed.keys() == {"pssm"} | FITS
    assert "classical" not in work.jobs


def test_another_language_model_leaves_the_pssms(project):
    make_tiny_esm(project.folder / "other-esm", seed=1)
    project.configure(embedding={"model": "other-esm"})
    assert project.run().computed.keys() == {"embedding", "contacts"} | FITS


def test_a_model_parameter_recomputes_no_feature(project):
    project.configure(model={"neighbours": 6})
    work = project.run()
    assert (work.computed.keys(), work.jobs.keys()) == (FITS, {"neural"})


def test_a_new_algorithm_version_plans_again_and_renames_only_its_recipe(
    project, monkeypatch, tiny_esm
):
    monkeypatch.chdir(project.folder)

    def state():
        declared = Declarations(project.config, list)
        return str(declared.tool_settings(None)), resolve_tools(declared.project).recipes

    old_params, old = state()
    monkeypatch.setitem(recipes.VERSIONS, "contacts", 99)
    new_params, new = state()
    assert new_params != old_params
    assert [name for name in old if old[name] != new[name]] == [f"contacts {tiny_esm}"]


def test_after_several_changes_the_result_is_that_of_a_run_from_scratch(project, tmp_path):
    project.write("positives.fasta", reversed(project.read("positives.fasta")[2:]))
    project.write("negatives.fasta", example("negatives", 36, 70))
    project.configure(model={"neighbours": 6})
    project.run()
    made = shutil.ignore_patterns("store", "work", "results", ".snakemake")
    shutil.copytree(project.folder, tmp_path / "fresh", ignore=made)
    fresh = Workspace(tmp_path / "fresh")
    fresh.run()
    assert_same_predictions(fresh.table("predictions.tsv"), project.table("predictions.tsv"))
    assert "Nothing to be done" in project.run().output


def test_a_dry_run_counts_what_the_run_then_computes(project):
    assert "up to date" in project.command("run", "-n")
    project.write("positives.fasta", example("positives", 28, 70))
    packs = project.packs()
    plan = project.command("run", "--dry-run")
    assert project.packs() == packs
    computed = project.run().computed
    for title, kind in (("PSSMs", "pssm"), ("Embeddings", "embedding")):
        assert re.search(rf"{title} +{computed[kind]} proteins +[1-9]", plan)
    assert re.search(rf"Fits +{computed['fits']} fits", plan)


def test_only_the_config_keeps_a_part_of_the_paper_from_run_to_run(project):
    table = project.folder / "results/paper/table5.tsv"
    project.run("table5")
    built = table.read_text()
    project.run()
    assert not table.exists()
    assert (project.folder / "results/outdated/paper/table5.tsv").read_text() == built
    project.configure(parts=["table5"])
    assert project.run().computed == {}
    assert table.read_text() == built
