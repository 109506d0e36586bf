"""The plan of `run -n`, where inputs are not downloaded yet."""

import os
import re

import pytest

from tests.support import EXAMPLE, Workspace, the_mistake

WITHOUT_TORCH = {"precision": "float32"}  # with `auto`, a plan asks torch about the CPU


@pytest.fixture
def offline(server, tmp_path):
    """No language model is cached, and every request ends at the loopback server."""
    proxies = dict.fromkeys(["https_proxy", "HTTPS_PROXY"], server.url)
    return os.environ | proxies | {"HF_HOME": str(tmp_path / "hub"), "no_proxy": "", "NO_PROXY": ""}


def test_the_papers_plan_is_short_and_labels_what_it_assumes(tmp_path, offline):
    project = Workspace(tmp_path / "paper")
    project.command("init", ".", "--preset", "paper")
    project.configure(paper={"resamples": 2})
    plan = project.command("run", "paper", "-n", env=offline)
    assert len(plan.splitlines()) < 30
    assert "2.4 GB  Rostlab/prot_t5_xl_half_uniref50-enc" in plan
    assert plan.count("uniprot_sprot-only2023_01.tar.gz") == 1
    assert "Assumed: the dataset has the paper's 525 positives" in plan
    assert "GPU time is a guess" in plan
    hours = float(re.search(r"Fits +[\d,]+ fits +0 +([\d.]+) h", plan)[1])
    assert float(re.search(r"table3\s([\d.]+)\sh", plan)[1]) < hours / 2
    assert not (project.folder / "store").exists()


def test_the_plan_for_a_cluster_gives_each_partitions_requests(tmp_path, offline, server):
    project = Workspace(tmp_path / "rgpdb")
    project.command("init", ".", "--preset", "rgpdb")
    assert "save their IDs in this file" in the_mistake(project.command("run", "-n", status=2))
    for species in ("maize", "sorghum", "soybean"):
        (project.folder / f"{species}_genes.txt").write_text("GRMZM2G066049\n")
    changed = "--set-resources", "fill_pssm:runtime=3h", "fill_neural:slurm_partition=a100"
    project.configure(protocol={"resamples": 2})
    plan = project.command("run", "-n", "--profile", "slurm", env=offline)
    assert re.search(r"\ngpu +fill_embedding +\d+ +4 +1 +[\d.]+ GB", plan)
    assert re.search(r"[\d.]+ GPU hours and [\d.]+ core hours", plan)
    assert "this machine's cores" not in plan
    plan = project.command("run", "-n", "--profile", "slurm", *changed, env=offline)
    assert re.search(r"\ncpu +fill_pssm +\d+ +4 +[\d.]+ GB +3.0 h", plan)
    assert "\na100 " in plan
    assert not server.requests


def test_an_atlas_whose_tables_lack_the_tissue_is_refused(tmp_path):
    project = Workspace(tmp_path)
    project.command("init", ".", "--preset", "atlas")
    project.configure(atlas={"tissue": "nodule"})
    assert "nodule" in the_mistake(project.command("run", "-n", status=2))


def test_a_download_is_named_and_its_server_not_contacted(tmp_path, tiny_esm, server):
    server.files["db.fasta"] = b">a\n" + b"MKV" * 1_000_000
    changes = {"pssm": {"database": f"{server.url}/db.fasta"}, "downloads": "downloads"}
    project = Workspace.tiny(tmp_path, tiny_esm, **changes, **WITHOUT_TORCH)
    assert "unknown  db.fasta" in project.command("run", "-n")
    assert not server.requests
    assert not (tmp_path / "downloads").exists()
    assert "db.fasta" not in project.command("run", "dataset", "-n")


@pytest.mark.parametrize(
    ("preset", "target", "row"),
    [
        ("ppi", "ppi-papers", r"PSSMs +119 proteins"),
        ("atlas", "all", r"Atlas fits +3 fits"),
        ("example", "predict", r"Scores +\d+ proteins"),
    ],
)
def test_every_kind_of_target_has_a_plan(tmp_path, preset, target, row, offline):
    project = Workspace(tmp_path / "project")
    project.command("init", ".", "--preset", preset)
    predict = {"proteins": str(EXAMPLE / "positives.fasta"), "model": "shipped"}
    project.configure(predict=predict, **WITHOUT_TORCH)
    assert re.search(row, project.command("run", target, "-n", env=offline))


def test_a_dry_run_finds_a_mistake_in_the_data(tmp_path, tiny_esm):
    project = Workspace.tiny(tmp_path, tiny_esm)
    project.write("positives.fasta", [("gene", "ACGT" * 30)])
    assert "these sequences are DNA" in the_mistake(project.command("run", "-n", status=2))
