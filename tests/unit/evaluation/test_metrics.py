import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit
from sklearn import metrics as reference

from rhizoflow.evaluation.calibration import fit_calibration
from rhizoflow.evaluation.metrics import Bootstrap, weighted_metrics
from rhizoflow.papers.hypergraph_root.statistics import compare_auroc


@pytest.mark.parametrize("seed", range(5))
def test_metrics_equal_scikit_learns_with_ties_and_weights(seed):
    random = np.random.default_rng(seed)
    labels = random.integers(2, size=80)
    scores = np.round(random.random(80) * 0.8 + labels * 0.2, 1)
    weights, calls = random.integers(3, size=80), scores > 0.5
    expected = [
        reference.accuracy_score(labels, calls, sample_weight=weights),
        reference.precision_score(labels, calls, sample_weight=weights),
        reference.recall_score(labels, calls, sample_weight=weights),
        reference.recall_score(labels, calls, sample_weight=weights, pos_label=0),
        reference.f1_score(labels, calls, sample_weight=weights),
        reference.matthews_corrcoef(labels, calls, sample_weight=weights),
        reference.roc_auc_score(labels, scores, sample_weight=weights),
        reference.average_precision_score(labels, scores, sample_weight=weights),
    ]
    np.testing.assert_allclose(weighted_metrics(labels, scores, weights[None])[0], expected)


def test_scoring_the_same_proteins_again_does_not_narrow_the_interval():
    random = np.random.default_rng(0)
    labels = np.arange(400) % 2
    once = pd.DataFrame(
        {
            "label": labels,
            "probability": expit(random.normal(labels)),
            "group": range(400),
            "fold": 1,
        }
    )
    one, five = (
        Bootstrap(pd.concat(once.assign(resample=n) for n in range(times)), 1).intervals()
        for times in (1, 5)
    )
    pd.testing.assert_frame_equal(one, five)
    assert one.loc["auroc", "high"] - one.loc["auroc", "low"] == pytest.approx(0.093, abs=0.015)


def test_t_tests():
    random = np.random.default_rng(0)
    fits = pd.DataFrame([(r, f) for r in range(10) for f in range(5)], columns=["resample", "fold"])
    first, second = (fits.assign(auroc=random.normal(mean, 0.03, 50)) for mean in (0.9, 0.88))
    result = compare_auroc(first, second)
    means = (table.groupby("resample")["auroc"].mean() for table in (first, second))
    assert result.p_paired == pytest.approx(stats.ttest_rel(*means).pvalue)
    plain_t = stats.ttest_rel(first["auroc"], second["auroc"]).statistic
    assert result.p_corrected == pytest.approx(2 * stats.t.sf(plain_t / np.sqrt(1 + 50 / 4), 49))
    assert result.p_paired < 0.05 < result.p_corrected
    assert result.stars == ("**" if result.p_paired < 0.01 else "*")


def test_calibration_holds_on_new_proteins_at_the_stated_prevalence():
    random = np.random.default_rng(0)
    labels = np.arange(4000) % 2
    scores = 3 * random.normal(1.5 * labels) + 1
    calibration = fit_calibration(scores, labels, [scores[labels == 0]], prevalence=0.05)
    new_labels = random.random(200_000) < 0.05
    new_scores = 3 * random.normal(1.5 * new_labels) + 1
    assert calibration.probability(new_scores).mean() == pytest.approx(0.05, abs=0.005)
    assert 0.07 < np.mean(new_scores[~new_labels] > calibration.threshold) <= 0.1
