"""The paper's presets, run small against a loopback server."""

import json
import re

import pytest

from rhizoflow.config.loading import resolve_config
from rhizoflow.models.folder import read_manifest
from rhizoflow.papers.hypergraph_root.experiments import EPOCH_ON_SCORED, PARTS
from rhizoflow.workflow.project import Project
from tests.mirror import Mirror, small_lists
from tests.server import Server
from tests.support import TINY_NETWORK, Workspace

SCAN = "{}\tmd5\t50\tPfam\tPF1\t-\t1\t9\t1e-5\tT\t01-01-2026\tIPR{:06}\t-\tGO:0016020(InterPro)\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The rgpdb preset, fetched while the server is up and run after it is gone."""
    project = Workspace(tmp_path_factory.mktemp("rgpdb"))
    folder = project.folder
    project.command("init", ".", "--preset", "rgpdb")
    with Server() as server:
        mirror = Mirror(server, folder, small_lists())
        mirror.redirect(project)
        mirror.save_gene_lists(project)
        server.faults, server.page_size = [429, "truncate"], 25
        nodes = [f"4577.{gene}_P01" for gene in mirror.genes["maize"]]
        links = "".join(f"{a} {b} 700\n" for a in nodes[:6] for b in nodes[6:])
        (folder / "links.txt").write_text(f"protein1 protein2 combined_score\n{links}")
        scanned = enumerate([*mirror.genes["maize"], *server.entries])
        (folder / "scan.tsv").write_text("".join(SCAN.format(name, at % 5) for at, name in scanned))
        project.configure(
            protocol={"resamples": 2, "folds": 2},
            model=TINY_NETWORK,
            training={"max_epochs": 2},
            shard_size={"fits": 1000},
            paper={
                **{"neighbours": [2, 4], "attention": [2, 4], "layers": [4, 8], "hidden": [8]},
                **{"string_links": "links.txt", "interproscan": "scan.tsv"},
            },
        )
        project.command("fetch", env=mirror.environment)
    project.genes, project.offline = mirror.genes, mirror.environment | {"HF_HUB_OFFLINE": "1"}
    project.command("run", "dataset", env=project.offline)
    project.plan = project.command("run", "paper", "-n", env=project.offline)
    project.first = project.run("table4", "table5", env=project.offline)
    project.second = project.run("paper", env=project.offline)
    return project


def test_every_gene_is_accounted_for(project):
    positives = project.table("dataset/proteins.tsv").query("label == 1").set_index("id")
    assert len(positives) == 39
    assert list(positives.query("status == 'ID not found'").index) == [
        f"{name}-9" for name in project.genes
    ]
    listed = ["AC148152.3_FG001", "Sobic.001G000000", "Glyma01g00000"]
    found_as = [positives.loc[gene, "note"].split(";")[0] for gene in listed]
    assert found_as == ["4577.AC148152.3_FGP001", "EER00000", "3847.GLYMA01G00000.1"]


def test_every_part_is_built_and_no_fit_is_trained_twice(project):
    built = {path.name for path in (project.folder / "results/paper").iterdir()}
    figures = {f"figure{number}.svg" for number in (2, 3, 4, 5)}
    assert built == {f"{part}.tsv" for part in PARTS} | figures
    stored = sum(
        int(line.split()[1].replace(",", ""))
        for line in project.command("store").splitlines()
        if line.startswith("fits")
    )
    assert project.first.computed["fits"] + project.second.computed["fits"] == stored
    assert re.search(rf"Fits +{stored} fits +0 ", project.plan)
    assert "Nothing to be done" in project.run("paper", env=project.offline).output


def test_auto_never_gives_prott5_bfloat16(project):
    provenance = json.loads((project.folder / "results/provenance.json").read_text())
    (embedding,) = [one for one in provenance["recipes"].values() if one["kind"] == "embedding"]
    assert embedding["settings"]["precision"] != "bfloat16"
    assert not read_manifest(project.folder / "results/model").extraction.suits_bfloat16


def test_the_tables_have_their_models_and_tests(project):
    sizes = {
        "table4": 7,
        "table5": 3,
        "table6": 29,
        "figure2": 3,
        "figure3": 3,
        "figure5": 2,
        "search": 7,
    }
    assert {p: project.table(f"paper/{p}.tsv")["experiment"].nunique() for p in sizes} == sizes
    assert project.table("paper/table6.tsv")["p_corrected"].between(0, 1).sum() >= 25
    assert set(project.table("paper/figure4.tsv")["evaluation"]) == {"test-imbalanced"}
    predictions = project.table("predictions.tsv").query("evaluation == 'cv'")
    folds = predictions.groupby("experiment").apply(
        lambda own: frozenset(zip(own["id"], own["resample"], own["fold"], strict=True))
    )
    assert folds.drop(["shuffled-labels", "decoy-positives"]).nunique() == 1


def test_published_figures_stand_beside_ours_and_never_among_them(project):
    auroc = (
        project.table("paper/table3.tsv").query("evaluation == 'cv' and metric == 'auroc'").iloc[0]
    )
    assert (auroc["published"], auroc["difference"]) == pytest.approx(
        (0.8988, auroc["mean"] - 0.8988)
    )
    assert "0.8988\t" not in (project.folder / "results/metrics.tsv").read_text()
    page = (project.folder / "results/report.html").read_text()
    for words in (
        ">0.8988<small>",
        "SPOT-Contact-LM",
        "525 positives",
        "known for ",
        "decoy-positives",
    ):
        assert words in page


def test_only_the_labelled_experiment_stops_on_what_it_scores(project):
    experiments = Project(resolve_config(project.config), list(PARTS)).experiments
    assert [one.name for one in experiments if one.protocol.stops_on_scored] == [EPOCH_ON_SCORED]
