"""The ppi preset with every method of both papers, run small, and predict-pairs."""

import os
import re
import shutil

import pandas as pd
import pytest

import rhizoflow
from rhizoflow.errors import UserError
from rhizoflow.evaluation.predictions import select
from rhizoflow.io.tables.results import read_results
from rhizoflow.locations import SHIPPED_MODEL
from rhizoflow.models.folder import load_pair_model
from rhizoflow.papers.pair_parts import PAIR_PARTS
from tests.server import Server
from tests.support import PAIR_EXAMPLE, Workspace, example, the_mistake

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("pairs of Zoë's"))
    project.command("init", ".", "--preset", "ppi")
    fasta = "pair-example/proteins.fasta"
    project.write(fasta, [(name, sequence[:45]) for name, sequence in project.read(fasta)])
    others = example("positives", 12, 45)
    project.write("others.fasta", others)
    rows = [f"{others[n][0]},{others[n + 1][0]},{n % 2}\n" for n in range(11)]
    (project.folder / "others.csv").write_text("".join(rows))
    datasets = {
        "example": {"compare_with": "rice", "is_papers_own": True},
        HOSTILE: {"pairs": "others.csv", "proteins": "others.fasta", "trained_on": "example"},
    }
    project.configure(ppi={"datasets": datasets}, protocol={"folds": 2})
    with Server() as server:
        project.command("fetch", "--uniprot-api", server.url)
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    project.first = project.run(env=offline)
    project.second = project.run("ppi-papers", env=offline)
    project.model, project.fasta = project.folder / "results/ppi/model", project.folder / fasta
    return project


def test_the_default_run_needs_no_pssm_and_the_papers_train_nothing_twice(project):
    assert set(project.first.jobs) == {"embedding", "classical"}
    assert set(project.second.computed) == {"pssm", "fits"}
    assert not (project.folder / "results/report.html").exists()
    assert "Nothing to be done" in project.run("ppi-papers").output


def test_every_method_is_scored_and_the_main_ones_on_new_proteins(project):
    metrics = project.table("ppi/metrics.tsv").query("metric == 'auroc'")
    assert list(metrics)[:4] == ["dataset", "experiment", "evaluation", "metric"]
    auroc = metrics.set_index(["dataset", "experiment", "evaluation"])["mean"].sort_index()
    assert auroc["example", :, "cv"].between(0, 1).sum() == 25
    for name in ("pair-kernel", "degree-only", "dst-rof", "dht-svd-dnn"):
        assert set(auroc["example", name].index) == {"cv", "cv-c2", "cv-c3"}
        assert set(auroc[HOSTILE, name].index) == {"external"}
    assert auroc["example", "degree-only", "cv-c3"] == 0.5
    assert auroc["example", "pair-kernel", "cv"] > auroc["example", "degree-only", "cv"] + 0.1


def test_a_difference_is_given_only_on_the_papers_own_dataset(project):
    tables = pd.concat(project.table(f"ppi/papers/{part}.tsv") for part in PAIR_PARTS)
    rows = tables.query("evaluation == 'cv' and metric == 'accuracy'").groupby("experiment").first()
    own, other = rows.loc["dst-rof"], rows.loc["smr-dht-svd-dnn"]
    assert (own["published"], own["difference"]) == pytest.approx((0.8882, own["mean"] - 0.8882))
    assert (other["published_on"], pd.isna(other["difference"])) == ("arabidopsis", True)
    page = (project.folder / "results/ppi/report.html").read_text()
    assert "WSRC + IFFT" in page
    assert "<script" not in page


def test_the_verdict_is_in_the_model_and_the_report_counts_only_its_own_negatives(project):
    page = (project.folder / "results/ppi/report.html").read_text()
    assert load_pair_model(project.model).verdict.headline in page
    assert "381 interacting pairs from 381 others" in page
    assert "The papers' methods use 381 negatives of their own" in page


def test_predict_pairs_gives_every_row_and_one_score_for_either_order(project, tmp_path):
    a, b = project.table("ppi/dataset/pairs.tsv").query("dataset == 'example'").iloc[0, 1:3]
    proteins = tmp_path / "in.fasta"
    proteins.write_text(project.fasta.read_text() + ">=NEW\nMKVLAAGIWQRST\n>BAD\nMK*V\n")
    rows = [
        (a, b),
        (b, a.lower()),
        ("=NEW", a),
        ("=NEW", "=NEW"),
        (a, "ABSENT"),
        ("BAD", b),
        (a, ""),
    ]
    (tmp_path / "in.csv").write_text("".join(f"{x},{y}\n" for x, y in rows))
    options = ("--proteins", proteins, "--model", project.model, "-o", tmp_path / "out.tsv")
    project.command("predict-pairs", tmp_path / "in.csv", *options)
    table = read_results(tmp_path / "out.tsv", ["note"])
    assert table["protein_a"].tolist() == [a, b, "=NEW", "=NEW", a, "BAD", a]
    assert table["probability"][0] == table["probability"][1]
    assert table["probability"].notna().tolist() == [True] * 4 + [False] * 3
    assert table["seen_in_training"][:4].tolist() == [2, 2, 1, 0]
    assert table["note"].tolist()[1:] == [
        "in the training set as a positive",
        "",
        "self pair",
        "ABSENT: ID not found",
        "BAD: stop codon at position 3",
        "an ID is missing",
    ]
    assert {path.name for path in tmp_path.iterdir()} == {"in.fasta", "in.csv", "out.tsv"}


def test_ranked_partners_are_the_best_of_all_pairs(project, tmp_path, monkeypatch):
    monkeypatch.setattr("rhizoflow.interactions.scoring.kernel._PROTEINS_AT_ONCE", 50)
    names = [name for name, _ in project.read(project.fasta)]
    (tmp_path / "scores.tsv").write_text(
        f"id\tprobability\tcall\trank\n{names[0]}\t0.1\t0\t3\n{names[70]}\t0.5\t1\t1\nLOST1\t0.4\t1\t2\n"
    )
    (tmp_path / "all.tsv").write_text("".join(f"{names[70]}\t{name}\n" for name in names))
    shared = project.fasta, project.model
    edges = rhizoflow.predict_partners(tmp_path / "scores.tsv", *shared, top=5)
    every = rhizoflow.predict_pairs(tmp_path / "all.tsv", *shared).drop(70)
    best = every.nlargest(5, "probability")
    assert edges["source"].tolist() == [names[70]] * 5 + ["LOST1"]
    assert edges["target"][:5].tolist() == best["protein_b"].tolist()
    assert edges["probability"][:5].tolist() == pytest.approx(
        best["probability"].tolist(), abs=1e-4
    )
    assert edges["note"][5] == "ID not found"


def test_pair_relatives_embeds_only_what_it_is_fitted_on_and_predicts_alone(project, tmp_path):
    earlier_run = shutil.ignore_patterns("results", "work", ".snakemake")
    copy = Workspace(shutil.copytree(project.folder, tmp_path / "copy", ignore=earlier_run))
    cousins = [(name, "MSG" + sequence) for name, sequence in copy.read(project.fasta)]
    copy.write("cousins.fasta", cousins)
    tested = {"pairs": "pair-example/pairs.tsv", "proteins": "cousins.fasta"}
    datasets = {"cousins": tested | {"trained_on": "example"}}
    copy.configure(ppi={"model": "pair-relatives", "datasets": datasets, "sources": "Our screen"})
    assert set(copy.run().jobs) == {"classical"}

    def folds(workspace, experiment):
        rows = select(workspace.table("ppi/predictions.tsv"), dataset="example")
        columns = ["evaluation", "fold", "protein_a", "protein_b", "label"]
        return select(rows, experiment=experiment)[columns].to_numpy().tolist()

    assert folds(copy, "pair-relatives") == folds(project, "pair-kernel")
    model = copy.folder / "results/ppi/model"
    assert load_pair_model(model).sources == ("Our screen",)
    table = rhizoflow.predict_pairs(*(copy.folder / name for name in tested.values()), model)
    scored = table.dropna(subset="probability")
    assert scored["probability"].mean() > 0.6
    of_own_originals = [
        bool(re.match(rf"like {row.protein_a} \(.+\) and {row.protein_b} \(", row.evidence))
        for row in scored.itertuples()
    ]
    assert sum(of_own_originals) > 0.6 * len(table)


def test_a_model_of_the_other_kind_is_refused(project):
    with pytest.raises(UserError, match="is for `rhizoflow predict-pairs`"):
        rhizoflow.predict(project.fasta, project.model)
    with pytest.raises(UserError, match="is for `rhizoflow predict`"):
        rhizoflow.predict_pairs(PAIR_EXAMPLE / "pairs.tsv", project.fasta, SHIPPED_MODEL)
    output = project.command("predict-pairs", "--proteins", project.fasta, "-o", "x", status=2)
    assert "either a table of pairs or --shortlist" in the_mistake(output)
