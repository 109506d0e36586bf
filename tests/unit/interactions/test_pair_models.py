import numpy as np
import pytest
from scipy.special import expit
from sklearn.datasets import make_classification
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from rhizoflow.compute import Compute
from rhizoflow.interactions.models.base import Partner
from rhizoflow.interactions.models.profiles.rotation_forest import RotationForest
from rhizoflow.models.base import Examples, build_model
from rhizoflow.models.spec import ModelSpec

RANDOM = np.random.default_rng(0)
KINDS = RANDOM.integers(3, size=120)
PARTNERS = [
    Partner(f"{n:03}", 3 * np.eye(3)[kind].repeat(4) + RANDOM.normal(size=12))
    for n, kind in enumerate(KINDS)
]
NOTHING = Examples([], np.empty(0))


def pairs_among(numbers, count):
    """Proteins interact if they are of one kind."""
    ends = np.unique(np.sort(np.random.default_rng(count).choice(numbers, (count, 2))), axis=0)
    labels = KINDS[ends[:, 0]] == KINDS[ends[:, 1]]
    return Examples([(PARTNERS[a], PARTNERS[b]) for a, b in ends], labels.astype(int))


TRAIN, VALIDATION, NEW = (
    pairs_among(range(80), 900),
    pairs_among(range(80), 150),
    pairs_among(range(80, 120), 200),
)


def test_rotation_forest_is_a_scikit_learn_estimator():
    results = check_estimator(RotationForest(n_estimators=3, n_subsets=2))
    assert sum(result["status"] == "passed" for result in results) > 40


def test_rotation_forest_beats_a_tree_and_threads_do_not_change_it():
    values, labels = make_classification(1500, 12, n_informative=8, random_state=0)
    train, test = (values[:1000], labels[:1000]), (values[1000:], labels[1000:])
    one, two = (RotationForest(15, 4, n_jobs=n, random_state=0).fit(*train) for n in (1, 2))
    assert (one.predict_proba(test[0]) == two.predict_proba(test[0])).all()
    assert one.score(*test) > DecisionTreeClassifier(random_state=0).fit(*train).score(*test) + 0.05
    rotation = one.members_[0].rotation / np.linalg.norm(one.members_[0].rotation, axis=0)
    assert rotation.T @ rotation == pytest.approx(np.eye(12), abs=1e-9)
    assert (rotation != 0).sum(axis=0).tolist() == [3] * 12


@pytest.mark.parametrize(
    "spec",
    [
        ModelSpec("pair-kernel", (), {"regularisation": 1}),
        ModelSpec("two-branch-dnn", (), {"transform": "dht", "components": 6}),
        ModelSpec(
            "pair-profiles",
            (),
            {"transform": "dst", "classifier": "rof", "parameters": {"n_subsets": 6}},
        ),
    ],
    ids=lambda spec: spec.name,
)
def test_a_pair_model_learns_a_rule_that_holds_for_new_proteins(spec):
    model = build_model(spec, Compute())
    scores, again = (model.score(model.fit(TRAIN, VALIDATION, 1), NEW.inputs) for _ in range(2))
    assert roc_auc_score(NEW.labels, scores) > 0.9
    assert (scores == again).all()


def test_the_svd_is_fitted_on_the_training_proteins_alone():
    settings = {"transform": "dht", "components": 6, "classifier": "knn", "parameters": {}}
    fitted = build_model(ModelSpec("pair-profiles", (), settings), Compute()).fit(TRAIN, NEW, 1)
    expected = np.mean([partner.values for partner in PARTNERS[:80]], axis=0)
    assert fitted.reduction[0].mean_ == pytest.approx(expected)


def test_the_kernel_model_is_symmetric():
    model = build_model(ModelSpec("pair-kernel", (), {"regularisation": 1}), Compute())
    fitted = model.fit(TRAIN, NOTHING, 1)
    swapped = [pair[::-1] for pair in NEW.inputs]
    assert model.score(fitted, swapped) == pytest.approx(model.score(fitted, NEW.inputs), abs=1e-5)


def test_the_kernel_model_equals_ridge_regression_on_its_stated_kernel():
    model = build_model(ModelSpec("pair-kernel", (), {"regularisation": 0.5}), Compute())
    train = Examples(TRAIN.inputs[:200], TRAIN.labels[:200])
    fitted = model.fit(train, NOTHING, 1)

    def ends(pairs):
        values = np.array([[partner.values for partner in pair] for pair in pairs])
        values = (values - fitted["centre"]) / fitted["spread"]
        return (values / np.linalg.norm(values, axis=2, keepdims=True)).swapaxes(0, 1)

    def gram(pairs):
        (a, b), (c, d) = ends(pairs), ends(train.inputs)
        crossed = np.exp(2 * (a @ c.T + b @ d.T - 2)) + np.exp(2 * (a @ d.T + b @ c.T - 2))
        return crossed + np.outer((a * b).sum(axis=1), (c * d).sum(axis=1))

    weights = np.linalg.solve(gram(train.inputs) + 0.5 * np.eye(200), 2 * train.labels - 1)
    expected = expit(4 * gram(NEW.inputs) @ weights)
    assert model.score(fitted, NEW.inputs) == pytest.approx(expected, abs=0.02)  # 8-bit points


def test_the_degree_baseline_knows_hubs_and_nothing_of_new_proteins():
    hub, loner, *others = PARTNERS[:12]
    pairs = [(first, other) for first in (hub, loner) for other in others]
    model = build_model(ModelSpec("degree-only"), Compute())
    fitted = model.fit(Examples(pairs, np.repeat([1, 0], 10)), NOTHING, 1)
    scores = model.score(fitted, [(hub, PARTNERS[50]), (loner, PARTNERS[50]), PARTNERS[50:52]])
    assert scores == pytest.approx([11 / 12, 1 / 12, 0.5])
