"""Real proteins through the real CD-HIT, PSI-BLAST and ESM-2 to a report and a prediction."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import astuple

import pytest
from sklearn.metrics import roc_auc_score

import rhizoflow
from rhizoflow.dataset.proteins import DECOY
from rhizoflow.evaluation.metrics import METRICS
from rhizoflow.locations import WORKFLOW
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import load_protein_model
from tests.support import EXAMPLE, Workspace, example, the_mistake

HOSTILE_ID = "=<script>alert(1)</script>$(touch${IFS}pwned)|é/.."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    parent = Workspace(tmp_path_factory.mktemp("end-to-end"))
    parent.command("init", "Zoë's project", "--preset", "example")
    project = Workspace(parent.folder / "Zoë's project")
    (_, first), *positives = example("positives", 32, 200)
    project.write("example/positives.fasta", [(HOSTILE_ID, first), *positives])
    project.write("example/negatives.fasta", [*example("negatives", 45, 200), ("empty", "")])
    project.write("example/proteome.fasta", example("negatives", 75, 200)[45:])
    shutil.copy(EXAMPLE / "homologues.fasta.gz", project.folder / "example")
    project.configure(
        protocol={"resamples": 1, "folds": 3},
        training={"max_epochs": 4},
        compare=[{"label": "no network", "model": {"name": "pooled-linear"}}],
    )
    project.terminal = project.command("run", "--cores", "2").splitlines()
    return project


def test_the_terminal_has_a_line_a_stage_and_ends_with_the_verdict(project):
    assert len(project.terminal) < 30
    finished = {line.partition("  ")[0] for line in project.terminal if " done in " in line}
    assert finished >= {"Dataset", "PSSMs", "Embeddings", "Fits", "Report"}
    assert any(line.startswith("Running on ") for line in project.terminal)
    assert " negative proteins: " in (text := " ".join(project.terminal))
    assert "with an AUROC of" in text
    assert project.terminal[-1] == "Open results/report.html"
    assert "rule fill_pssm" in (project.folder / "logs/run.log").read_text()


def test_every_record_has_a_row(project):
    proteins = project.table("dataset/proteins.tsv")
    assert (proteins["status"] != DECOY).sum() == 32 + 46
    assert {"kept", "empty sequence", "redundant by CD-HIT"} <= set(proteins["status"])
    assert proteins["id"][0] == HOSTILE_ID
    assert f"\n'{HOSTILE_ID}\t" in (project.folder / "results/dataset/proteins.tsv").read_text(
        "utf-8"
    )
    assert not list(project.folder.rglob("pwned"))


def test_metrics_derive_from_the_predictions(project):
    metrics = project.table("metrics.tsv").query("experiment == 'hypergraph-root'")
    assert list(metrics) == ["experiment", "evaluation", "metric", "mean", "sd", "n"]
    predictions = project.table("predictions.tsv").query("experiment == 'hypergraph-root'")
    for evaluation in ("cv", "test-balanced", "test-imbalanced"):
        own = metrics[metrics["evaluation"] == evaluation].set_index("metric")
        fits = predictions[predictions["evaluation"] == evaluation].groupby(["resample", "fold"])
        aurocs = [roc_auc_score(fit["label"], fit["probability"]) for _, fit in fits]
        assert tuple(own.index) == METRICS
        assert own.loc["auroc", "mean"] == pytest.approx(sum(aurocs) / len(aurocs))


def test_test_proteins_are_never_in_cross_validation(project):
    split = project.table("dataset/proteins.tsv").set_index("id")["split"]
    predictions = project.table("predictions.tsv").query("experiment != 'decoy-positives'")
    assert ((predictions["id"].map(split) == "train") == (predictions["evaluation"] == "cv")).all()
    assert predictions.query("evaluation == 'test-balanced'")["label"].mean() == 0.5


def test_the_report_is_one_offline_page(project):
    page = (project.folder / "results/report.html").read_text()
    assert "<script" not in page
    assert all(
        source.startswith(("data:", "#")) for source in re.findall(r'(?:src|href)="([^"]*)', page)
    )
    for words in (
        "redundant by CD-HIT",
        "ROC",
        ">no network<",
        "composition-only",
        "shuffled-labels",
        ">decoy-positives<",
        "Arabidopsis root proteins against Arabidopsis leaf proteins",
        "results/model",
        "psiblast 2.",
    ):
        assert words in page


def test_provenance_names_inputs_models_and_devices(project):
    provenance = json.loads((project.folder / "results/provenance.json").read_text())
    assert len(provenance["inputs"]["example/positives.fasta"]["sha256"]) == 64
    assert provenance["programs"].keys() == {"cd-hit", "psiblast"}
    (embedding,) = (own for own in provenance["recipes"].values() if own["kind"] == "embedding")
    assert {"device", "precision"} <= embedding["made_with"][0].keys()


def test_the_exported_model_scores_as_it_was_evaluated(project):
    tested = project.table("predictions.tsv").query(
        "experiment == 'hypergraph-root' and evaluation == 'test-imbalanced'"
    )
    records = project.read("example/positives.fasta") + project.read("example/negatives.fasta")
    project.write("new.fasta", [record for record in records if record[0] in set(tested["id"])])
    folder = project.folder / "results/model"
    table = rhizoflow.predict(project.folder / "new.fasta", folder).set_index("id")
    expected = load_protein_model(folder).calibration.probability(log_odds(tested["probability"]))
    assert table.loc[tested["id"], "probability"].tolist() == pytest.approx(expected, abs=1e-4)
    assert (table["trained_as"] == "").all()


def test_the_model_folder_has_the_verdict_and_the_calls_that_predict_makes(project):
    model = load_protein_model(project.folder / "results/model")
    assert str(model.verdict) in " ".join(project.terminal)
    assert (model.tissue, model.is_specific) == ("root", False)
    tested = project.table("dataset/proteins.tsv").query("split == 'test'").set_index("id")
    records = project.read("example/positives.fasta") + project.read("example/negatives.fasta")
    project.write("tested.fasta", [record for record in records if record[0] in tested.index])
    folder = project.folder
    table = rhizoflow.predict(
        folder / "tested.fasta", folder / "results/model", report=folder / "shortlist.html"
    )
    calls = table["call"].groupby(table["id"].map(tested["label"]))
    assert astuple(model.test_calls) == (*calls.agg(["size", "sum"]).loc[[1, 0]].to_numpy().flat,)
    page, test = (folder / "shortlist.html").read_text(), model.test_calls
    assert f"{test.negatives_called} of {test.negatives} negatives" in page
    assert page.index(model.verdict.headline) < page.index("What was ranked")


def test_a_moved_model_asks_for_its_own_database(project, tmp_path):
    shutil.copytree(project.folder / "results/model", tmp_path / "model")
    elsewhere = Workspace(tmp_path)
    elsewhere.write("new.fasta", example("positives", 2))
    arguments = ["predict", "new.fasta", "--model", "model", "-o", "out.tsv"]
    output = elsewhere.command(*arguments, "--database", "new.fasta", status=2)
    assert "other content than at training" in the_mistake(output)


def test_snakemakes_own_report(project):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        WORKFLOW / "Snakefile",
        "--report",
        "r.html",
    ]
    result = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Warning" not in result.stderr
    assert "metrics.tsv" in (project.folder / "r.html").read_text()
