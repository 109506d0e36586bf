import json
import shutil

import numpy as np
import pytest

from rhizoflow.features.language.weights import Weights
from rhizoflow.features.recipes import language_recipe
from rhizoflow.features.source import Feature
from rhizoflow.io.store.shelves import Recipe, Store
from tests.test_released import PROJECT


@pytest.fixture
def model(tmp_path):
    return shutil.copytree(PROJECT / "tiny-esm", tmp_path / "model")


def recipe(model, store):
    return language_recipe(Feature("pooled", "esm"), Weights("esm", model), "auto", Store(store))


def configure(model, **changes):
    config = json.loads((model / "config.json").read_text())
    (model / "config.json").write_text(json.dumps(config | changes))


def test_the_config_and_the_vocabulary_are_in_the_key(model, tmp_path):
    names = [recipe(model, tmp_path).name]
    configure(model, transformers_version="6")
    assert recipe(model, tmp_path).name == names[0]
    configure(model, token_dropout=False)
    names.append(recipe(model, tmp_path).name)
    (model / "vocab.txt").write_text((model / "vocab.txt").read_text().replace("L\nA", "A\nL"))
    names.append(recipe(model, tmp_path).name)
    assert len(set(names)) == 3


def test_released_entries_serve_only_the_setup_that_first_met_them(model, tmp_path):
    store = shutil.copytree(PROJECT / "store", tmp_path / "store")
    assert len(Store(store).shelf(recipe(model, store))) > 0
    configure(model, token_dropout=False)
    assert len(Store(store).shelf(recipe(model, store))) == 0
    configure(model, token_dropout=True)
    assert len(Store(store).shelf(recipe(model, store))) > 0


@pytest.mark.parametrize(("precision", "reused"), [("float32", 1), ("float16", 0)])
def test_released_prott5_entries_in_float16_are_not_reused(model, tmp_path, precision, reused):
    configure(model, model_type="t5")
    settings = recipe(model, tmp_path).settings
    released = Recipe("pooled", {name: settings[name] for name in settings.keys() - {"setup"}})
    with Store(tmp_path).writer(released, {"precision": precision}) as writer:
        writer.add("key", {"values": np.ones(1)})
    assert len(Store(tmp_path).shelf(recipe(model, tmp_path))) == reused
