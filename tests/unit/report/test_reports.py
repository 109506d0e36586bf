"""Each report's headline figures are those of its tables, and say what they rest on."""

import html
import re

import pytest
from sklearn.metrics import roc_auc_score

from rhizoflow.evaluation.predictions import read_tables, select
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import read_manifest
from rhizoflow.report.atlas_page import write_atlas_report
from rhizoflow.report.pairs_page import write_pair_report
from rhizoflow.report.run_page import write_report
from tests.saved_results import MARKUP, atlas_results, pair_results, training_results


class Report:
    def __init__(self, write, results):
        self.summary, self.results = write(results), results
        self.source = (results / "report.html").read_text()
        self.tone = re.search(r'class="lead verdict (\w*)"', self.source)[1]
        main = self.source.partition("<main>")[2]
        self.opening, self.text = words(main.partition("<section id=")[0]), words(main)
        self.predictions, self.audit = read_tables(results, "predictions", "audit")

    def auroc(self, **which):
        rows = select(self.predictions, **which)
        return f"{roc_auc_score(rows['label'], rows['probability']):.2f}"

    def interval(self, **which):
        (row,) = select(self.audit, metric="auroc", **which).itertuples()
        return f"{row.low:.2f} to {row.high:.2f}"


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


@pytest.fixture(scope="module")
def training(tmp_path_factory):
    return Report(write_report, training_results(tmp_path_factory.mktemp("training")))


def test_the_training_report_opens_with_the_question_the_verdict_and_the_next_step(training):
    which = {"experiment": "pooled-kernel", "evaluation": "cv"}
    auroc, interval = training.auroc(**which), training.interval(**which, species="all")
    assert training.tone == "good"
    for expected in (
        f"The positives are nodule proteins, from {MARKUP}",
        "120 positives from 120 negatives",
        f"with an AUROC of {auroc} (95% interval {interval})",
        f"How well AUROC {auroc}",
        "rhizoflow predict new.fasta --model results/model",
    ):
        assert expected in training.opening
    assert "nodule-specific" not in training.text
    assert "<script" not in training.source


def test_the_calls_are_counts_of_the_test_split(training):
    tested = select(training.predictions, evaluation="test-imbalanced")
    threshold = read_manifest(training.results / "model").calibration.threshold
    called = tested.loc[log_odds(tested["probability"]) > threshold, "label"].tolist()
    right, wrong = called.count(1), called.count(0)
    assert re.search(rf"all \S+% {right} of 20 \S+% {wrong} of 20", training.text)


def test_a_model_at_chance_gets_advice_and_no_command(tmp_path):
    report = Report(write_report, training_results(tmp_path, gap=0))
    assert report.tone == "bad"
    assert "Do not choose genes with this model" in report.opening
    assert "rhizoflow predict" not in report.opening


def test_the_interaction_report_gives_every_test_with_its_size(tmp_path):
    report = Report(write_pair_report, pair_results(tmp_path))
    assert report.tone == "good"
    for evaluation, pairs in [("cv-c2", 120), ("cv-c3", 30), ("test", 100)]:
        which = {"experiment": "pair-kernel", "evaluation": evaluation}
        figure = f"{report.auroc(**which)} ({report.interval(**which)}), on {pairs} pairs"
        assert figure in report.opening
    every = [
        report.auroc(experiment="pair-kernel", evaluation=name)
        for name in ("cv", "cv-c2", "cv-c3", "test")
    ]
    assert f"How well AUROC {min(every)} to {max(every)}, by test" in report.opening
    assert "150 interacting pairs from 150 others" in report.opening
    assert "150 positive and 150 negative pairs" in report.summary

    only_scored = words(report.source.partition('id="dataset-2">')[2].partition("<section")[0])
    assert "25 interacting pairs from 25 others" in only_scored
    assert "not scored, since screen trains on it 5 5 kept 25 25" in only_scored
    assert not re.search("train split|fold", only_scored)


@pytest.mark.parametrize(
    ("gaps", "expected"),
    [
        ({"partners_gap": 5}, "So the model does worse than that control"),
        ({"test_gap": 0}, "On the split “test”, however, it is no better than chance"),
    ],
)
def test_a_pair_model_that_fails_says_so(tmp_path, gaps, expected):
    report = Report(write_pair_report, pair_results(tmp_path, **gaps))
    assert report.tone == "doubtful"
    assert expected in report.opening
    assert expected in report.summary


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    return Report(write_atlas_report, atlas_results(tmp_path_factory.mktemp("atlas")))


def test_a_figure_of_function_never_stands_without_its_rivals(atlas):
    figure = "52% of 428 known genes came in the best 5 of 50 neighbours (95% interval 48% to 56%)"
    for control, meaning in [(31, "does more"), (49, "is not shown to do more")]:
        rivals = f"well-studied control {control}%, probability 24% and Peer 16%"
        sentences = f"{figure}. The other rankings gave: {rivals}. By this measure, it {meaning}"
        assert sentences in atlas.opening
    assert (
        atlas.text.count("16% 12% to 20% 36% 32% to 40% +36.0 +31.0 to +41.0 chance 25.5 10%") == 4
    )
    assert "not on natural QTL" in atlas.opening


def test_the_reports_show_how_each_table_was_read(training, atlas):
    for report in (training, atlas):
        assert f"target root (the mean of Root_1, Root_2) compared leaf ({MARKUP})" in report.text
        assert "left out Length (not a sample)" in report.text
        assert "<script" not in report.source


def test_the_atlas_report_has_the_mean_of_its_species_and_their_counts(atlas):
    species = select(atlas.predictions, experiment="atlas").groupby("species")
    aurocs = [roc_auc_score(rows["label"], rows["probability"]) for _, rows in species]
    assert f"How well AUROC {sum(aurocs) / 2:.2f}" in atlas.opening
    assert f"range from {min(aurocs):.2f} to {max(aurocs):.2f}" in atlas.opening
    precisions = [select(rows, call=1)["label"].mean() for _, rows in species]
    assert (
        f"called specific, {min(precisions):.0%} to {max(precisions):.0%} really" in atlas.opening
    )
    assert "80 root-specific genes from 320 others" in atlas.opening
    assert "--model results/atlas/model" in atlas.opening
    assert "simulated" not in atlas.opening
    for _, rows in species:
        right, calls = select(rows, label=1)["call"].sum(), rows["call"].sum()
        counts = rf"{right:.0f} of 40 \S+ {calls - right:.0f} of 160 \S+ {right:.0f} of {calls:.0f}"
        assert re.search(counts, atlas.text)


def test_a_simulated_atlas_says_so_before_any_figure_and_is_not_green(tmp_path):
    report = Report(write_atlas_report, atlas_results(tmp_path, simulated=True))
    assert "predicts nothing real" in report.opening.partition("AUROC")[0]
    assert report.summary.startswith("These data are simulated")
    assert report.tone == ""
    assert "This atlas has no function_score" in report.text
    assert "rhizoflow predict" not in report.opening
