import numpy as np
import pytest

from rhizoflow.errors import UserError
from rhizoflow.io.store import packs
from rhizoflow.io.store.shelves import Recipe, Store

RECIPE = Recipe("pssm", {"evalue": 0.001, "version": 1})


def filled(root, count):
    store = Store(root)
    with store.writer(RECIPE, {"device": "cpu"}) as writer:
        for number in range(count):
            writer.add(f"key{number}", {"values": np.full((2, 3), number).T})
    return store


def test_entries_come_back_from_a_few_packs(tmp_path):
    shelf = filled(tmp_path, 600).shelf(RECIPE)
    assert len(list(shelf.folder.glob("*.safetensors"))) == 3
    assert shelf.entry("key599")["values"].tolist() == [[599, 599]] * 3
    assert shelf.lacking(["key1", "other"]) == ["other"]
    assert [pack.made_with for pack in shelf.packs_of(["key1", "key599"])] == [
        {"device": "cpu"}
    ] * 2


def test_a_recipe_is_named_by_its_settings_alone():
    assert RECIPE.name == Recipe("pssm", {"version": 1, "evalue": 0.001}, "a label").name
    assert RECIPE.name != Recipe("pssm", {"evalue": 0.001, "version": 2}).name


def test_a_truncated_pack_counts_as_missing(tmp_path):
    store = filled(tmp_path, 3)
    (pack,) = store.shelf(RECIPE).folder.glob("*.safetensors")
    pack.write_bytes(pack.read_bytes()[:-1])
    assert len(store.shelf(RECIPE)) == 0


def test_slow_work_is_saved_as_it_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "PACK_SECONDS", 0)
    store = Store(tmp_path)
    store.writer(RECIPE).add("key", {"values": np.zeros(1)})
    assert "key" in store.shelf(RECIPE)


def test_a_newer_store_is_refused(tmp_path):
    (tmp_path / "store.json").write_text('{"format": 2}')
    with pytest.raises(UserError, match="newer format"):
        Store(tmp_path)


def test_only_a_recipe_folder_can_be_removed(tmp_path):
    store = filled(tmp_path / "store", 2)
    (holding,) = store.holdings()
    assert (holding.name, holding.entries) == (RECIPE.name, 2)
    for name in ("", "..", f"../store/{RECIPE.name}"):
        with pytest.raises(UserError, match="no recipe folder"):
            store.remove(name)
    store.remove(RECIPE.name)
    assert store.holdings() == []
