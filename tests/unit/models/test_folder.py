"""A model folder holds all that shapes its scores, and is checked when it is opened."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from rhizoflow.errors import UserError
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.features.recipes import VERSIONS
from rhizoflow.hardware import Allowance
from rhizoflow.interactions.models import kernel
from rhizoflow.interactions.models.base import Partner
from rhizoflow.io.store.shelves import Store
from rhizoflow.models import pooled
from rhizoflow.models.base import Examples, build_model
from rhizoflow.models.folder import load_pair_model, load_protein_model
from rhizoflow.models.registry import MODELS
from rhizoflow.models.spec import ModelSpec
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from tests.test_released import PROJECT, RELEASED

FOLDERS = RELEASED / "models"


def raise_version(monkeypatch, name):
    if name in MODELS:
        monkeypatch.setitem(MODELS, name, MODELS[name]._replace(version=MODELS[name].version + 1))
    else:
        monkeypatch.setitem(VERSIONS, name, VERSIONS[name] + 1)


@pytest.mark.parametrize(
    ("kind", "load"), [("pooled-kernel", load_protein_model), ("pair-kernel", load_pair_model)]
)
@pytest.mark.parametrize("damage", ["a row less", "cut", "missing"])
def test_a_shortened_training_file_is_refused(tmp_path, kind, load, damage):
    path = shutil.copytree(FOLDERS / kind, tmp_path / "model") / "training.json"
    text = path.read_text()
    path.write_text(text[:50] if damage == "cut" else json.dumps(json.loads(text)[:-1]))
    if damage == "missing":
        path.unlink()
    with pytest.raises(UserError, match=r"training\.json"):
        load(path.parent)


def test_an_edited_training_file_is_refused(tmp_path):
    load_protein_model(FOLDERS / "pooled-kernel").save(tmp_path)
    path = tmp_path / "training.json"
    path.write_text(path.read_text().replace(",1,", ",0,", 1))
    with pytest.raises(UserError, match=r"training\.json is damaged"):
        load_protein_model(tmp_path)


@pytest.mark.parametrize("name", ["pooled", "contacts", "pssm-exact"])
def test_features_that_are_now_made_otherwise_are_refused(monkeypatch, name):
    raise_version(monkeypatch, name)
    with pytest.raises(UserError, match=f"version 1 of {name}.*Train it again"):
        load_protein_model(FOLDERS / "ensemble")


def test_a_fit_by_newer_code_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as newer:
        raise_version(newer, "pooled-kernel")
        load_protein_model(FOLDERS / "ensemble").save(tmp_path)
    with pytest.raises(UserError, match=r"of pooled-kernel.*Upgrade"):
        load_protein_model(tmp_path)


def test_scores_follow_the_versions_that_shape_them_and_no_other(tmp_path, monkeypatch):
    def name():
        folder = FOLDERS / "ensemble"
        return ExportedPredictor(folder, Store(tmp_path), FeaturePaths(), Allowance()).scores.name

    assert name() == "scores-fb40303aedf4"  # as release 0.1.0 has it
    for unrelated in ("network", "pssm-fast", "pair-kernel"):
        raise_version(monkeypatch, unrelated)
    names = [name()]
    assert names == ["scores-fb40303aedf4"]
    for used in ("ensemble", "hypergraph-root"):
        raise_version(monkeypatch, used)
        names.append(name())
    assert len(set(names)) == 3


def test_a_language_model_with_another_vocabulary_is_refused(tmp_path):
    copy = shutil.copytree(PROJECT / "tiny-esm", tmp_path / "esm")
    extraction = load_protein_model(FOLDERS / "pooled-kernel").extraction
    used = extraction.language_models
    used["tiny-esm"] = replace(used["tiny-esm"], setup=Weights("esm", copy).setup)
    assert FeaturePaths((copy,)).weights(extraction).keys() == {"tiny-esm"}
    (copy / "vocab.txt").write_text((copy / "vocab.txt").read_text().replace("L\nA", "A\nL"))
    with pytest.raises(UserError, match="vocabulary"):
        FeaturePaths((copy,)).weights(extraction)


def model_and_examples(name):
    points = list(np.random.default_rng(0).normal(size=(20, 6)))
    partners = [Partner(f"{number:02}", point) for number, point in enumerate(points)]
    pairs = list(zip(partners, partners[1:] + partners[:1], strict=True))
    model = build_model(ModelSpec(name, settings={"regularisation": 0.1}), None)
    return model, Examples(pairs if name == "pair-kernel" else points, np.arange(20) % 2)


@pytest.mark.parametrize(
    ("name", "module", "constants"),
    [
        ("pooled-kernel", pooled, ["_SHARPNESS", "_STEPS_A_DEVIATION"]),
        ("pair-kernel", kernel, ["_SHARPNESS", "_LOG_ODDS_A_UNIT"]),
    ],
)
def test_a_fit_keeps_its_kernels_constants(monkeypatch, name, module, constants):
    model, examples = model_and_examples(name)
    for constant in constants:
        monkeypatch.setattr(module, constant, 7)
    fitted = model.fit(examples, examples, 0)
    scores = model.score(fitted, examples.inputs)
    monkeypatch.undo()
    assert (model.score(fitted, examples.inputs) == scores).all()
    unstated = {key: value for key, value in fitted.items() if key not in module._UNSTATED}
    assert not np.allclose(model.score(unstated, examples.inputs), scores)


@pytest.mark.filterwarnings("ignore:lbfgs failed")
@pytest.mark.parametrize(("name", "module"), [("pair-kernel", kernel), ("pooled-linear", pooled)])
def test_a_solver_that_does_not_converge_gives_no_model(monkeypatch, name, module):
    model, examples = model_and_examples(name)
    monkeypatch.setattr(module, "_MAX_ITERATIONS", 1)
    with pytest.raises(UserError, match="did not converge"):
        model.fit(examples, examples, 0)
