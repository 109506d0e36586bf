import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from rhizoflow.evaluation.audit import audit_table
from rhizoflow.evaluation.metrics import Bootstrap
from rhizoflow.evaluation.verdict import DOES_NOT_HOLD, judge

LABELS = np.arange(200) % 2
NOISE = np.random.default_rng(0).normal(size=(2, 200))


def predictions(name, scores):
    table = pd.DataFrame({"label": LABELS, "probability": expit(scores), "id": range(200)})
    fit = {"experiment": name, "evaluation": "cv", "resample": 1, "fold": 1}
    return table.assign(**fit, group=table["id"], species="")


def audit(aurocs, margin=0.05):
    means = pd.Series(
        {"length-only": 0.5, "composition-only": 0.574, "shuffled-labels": 0.5} | aurocs
    )
    lead = means["main"] - means
    table = pd.DataFrame(
        {
            **{"mean": means, "low": means - 0.05, "high": means + 0.05},
            **{"lead": lead, "lead_low": lead - margin, "lead_high": lead + margin},
        }
    )
    table = table.rename_axis("experiment").reset_index()
    return table.assign(evaluation="cv", species="all", metric="auroc")


@pytest.mark.parametrize(
    ("aurocs", "tone", "words"),
    [
        ({"main": 0.6}, "doubtful", "0.57, a difference of +0.026 (-0.024 to +0.076). That does"),
        ({"main": 0.9, "decoy-positives": 0.83}, "doubtful", "what sets the negatives apart"),
        ({"main": 0.9, "composition-only": 0.88}, "doubtful", "composition alone reaches 0.88"),
        ({"main": 0.85, "decoy-positives": 0.5}, "good", "has learnt more than that"),
        ({"main": 0.52}, "bad", "Not shown to beat chance"),
        ({"main": 0.9, "shuffled-labels": 0.8}, "bad", "cannot be trusted"),
        ({"main": 0.6, "kernel": 0.71}, "doubtful", "kernel did better: 0.71"),
        ({"main": 0.8, "kernel": 0.82}, "good", "kernel scored higher, perhaps by chance"),
    ],
)
def test_the_verdict_follows_the_leads(aurocs, tone, words):
    verdict = judge(audit(aurocs), "main")
    assert verdict.tone == tone
    assert words in str(verdict)


def test_it_names_the_tissue_and_no_model_that_did_worse():
    verdict = judge(audit({"main": 0.8, "kernel": 0.7}), "main", "seed")
    assert "specific to seed" in verdict.reason
    assert not verdict.remarks


def test_pairing_shows_a_lead_that_overlapping_intervals_hide():
    better, worse = (predictions("", gap * LABELS + NOISE[0]) for gap in (1.0, 0.8))
    alone = [Bootstrap(table, 1).intervals().loc["auroc"] for table in (better, worse)]
    paired = Bootstrap(better, 1).lead_over(Bootstrap(worse, 1)).loc["auroc"]
    assert alone[0]["low"] < alone[1]["mean"]
    assert paired["lead"] == pytest.approx(alone[0]["mean"] - alone[1]["mean"])
    assert 0 < paired["lead_low"] < paired["lead"] < paired["lead_high"]


def test_the_audit_has_the_lead_over_controls_and_compared_models():
    scores = {
        "main": LABELS + NOISE[0],
        "composition-only": LABELS + NOISE[1],
        "shuffled-labels": NOISE[1],
        "kernel": 3 * LABELS + NOISE[1],
    }
    table = pd.concat(predictions(name, values) for name, values in scores.items())
    verdict = judge(audit_table(table, "main", 1, ["kernel"]), "main")
    assert verdict.headline == "Not shown to beat the controls"
    assert "kernel did better" in verdict.remarks[0]


def with_test_split(model, margin, control=0.5):
    tested = audit({"main": model, "composition-only": control})
    tested = tested.assign(evaluation="test-imbalanced", proteins=40)
    tested = tested.assign(low=tested["mean"] - margin, high=tested["mean"] + margin)
    return judge(pd.concat([audit({"main": 0.86}), tested]), "main")


def test_a_test_that_contradicts_the_score_spoils_the_verdict_and_a_small_one_does_not():
    at_chance = with_test_split(0.54, 0.1)
    assert (at_chance.tone, at_chance.headline) == ("doubtful", DOES_NOT_HOLD)
    assert at_chance.remarks == (
        "On the test split, its AUROC is 0.54 (0.44 to 0.64), on 40 proteins.",
    )
    assert with_test_split(0.7, 0.05, control=0.9).headline == DOES_NOT_HOLD
    assert with_test_split(0.7, 0.25).tone == "good"


def test_pairs_of_few_families_have_a_wider_interval_than_independent_ones():
    family = np.arange(200) // 20
    alone = predictions("", LABELS * NOISE[1][family] + NOISE[0])
    pairs = alone.drop(columns="group").assign(group_1=family, group_2=family // 2 + 100)
    narrow, wide = (Bootstrap(rows, 1).intervals().loc["auroc"] for rows in (alone, pairs))
    assert wide["mean"] == narrow["mean"]
    assert wide["high"] - wide["low"] > 1.5 * (narrow["high"] - narrow["low"])


def test_the_bootstrap_is_the_same_in_blocks(monkeypatch):
    rows = predictions("", LABELS + NOISE[0])
    whole = Bootstrap(rows, 1).intervals()
    monkeypatch.setattr("rhizoflow.evaluation.metrics._WEIGHTS_AT_ONCE", 200 * 37)
    pd.testing.assert_frame_equal(Bootstrap(rows, 1).intervals(), whole)
