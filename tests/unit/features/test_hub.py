import shutil

import pytest
from huggingface_hub import constants

from rhizoflow.errors import UserError
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.language import hub
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.workflow.tools import _language_model_used

NAME, OLD, NEW = "lab/model", "a" * 40, "b" * 40


@pytest.fixture(autouse=True)
def loopback_hub(server, tiny_esm, tmp_path, monkeypatch):
    """A model whose weights have changed upstream, and an empty cache."""
    template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    changed = shutil.copytree(tiny_esm, tmp_path / "changed")
    (changed / "model.safetensors").write_bytes(b"other weights")
    (changed / "pytorch_model.bin").write_bytes(b"the same again")
    server.commits, server.main = {OLD: tiny_esm, NEW: changed}, NEW


def test_a_pinned_model_ignores_a_change_upstream(server, tiny_esm, monkeypatch, caplog):
    monkeypatch.setitem(hub.PINNED_REVISIONS, NAME, OLD)
    weights = find_weights(NAME)
    assert (weights.revision, weights.identity) == (OLD, find_weights(str(tiny_esm)).identity)
    assert f"Downloading the language model {NAME}" in caplog.text
    server.requests.clear()
    assert (find_weights(NAME), server.requests) == (weights, [])


def test_a_model_that_was_cached_before_its_pin_needs_no_network(server, monkeypatch):
    cached = find_weights(NAME)
    assert not (cached.folder / "pytorch_model.bin").exists()
    monkeypatch.setitem(hub.PINNED_REVISIONS, NAME, OLD)
    server.requests.clear()
    assert (find_weights(NAME), server.requests) == (cached, [])


def test_a_model_folder_asks_for_the_revision_that_it_was_trained_on(server, tmp_path):
    server.main = OLD
    used = _language_model_used(find_weights(NAME))
    shutil.rmtree(tmp_path / "cache")
    server.main = NEW
    assert find_weights(NAME).revision == NEW
    assert FeaturePaths().weights(Extraction({NAME: used}))[NAME].revision == OLD


def test_an_interrupted_download_is_finished_later(server):
    (find_weights(NAME).folder / "model.safetensors").unlink()
    with pytest.raises(UserError, match="not in the cache"):
        find_weights(NAME, download=False)
    assert find_weights(NAME).is_complete


@pytest.mark.parametrize(
    "wanted",
    [["pytorch_model.bin"], [f"pytorch_model-0000{n}-of-00002.bin" for n in (1, 2)]],
)
def test_old_checkpoints_are_not_downloaded(server, wanted):
    upstream = server.commits[NEW]
    for name in ("model.safetensors", "pytorch_model.bin"):
        (upstream / name).unlink()
    for name in (*wanted, "pytorch_model_600k.bin", "pytorch_model_723k.bin"):
        (upstream / name).write_text(name)
    assert [path.name for path in find_weights(NAME).files] == wanted


def test_a_silent_host_is_given_up(server, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.1)
    server.faults = ["silence"]
    with pytest.raises(UserError, match=r"could not be downloaded \(.*timed out"):
        find_weights(NAME)


@pytest.mark.parametrize("name", ["/no/such/folder", "two words", "../models/esm"])
def test_a_mistyped_folder_is_a_users_mistake(server, name):
    with pytest.raises(UserError, match="is not a folder"):
        find_weights(name)
    assert server.requests == []
