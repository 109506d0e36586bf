"""Damage costs a recomputation, and an entry serves only what it is good enough for."""

import errno
import os

import numpy as np
import pytest

from rhizoflow.errors import LostEntries, UserError
from rhizoflow.features.pssm.database import build_index, find_index
from rhizoflow.io.files.atomic import replacing
from rhizoflow.io.store import packs
from rhizoflow.io.store.shelves import Recipe, Store
from tests.test_released import PROJECT

RECIPE = Recipe("pssm", {"version": 1})


def put(store, recipe, key, value=1.0, **made_with):
    with store.writer(recipe, made_with) as writer:
        writer.add(key, {"values": np.full(4, value)})


def test_no_changed_byte_of_a_pack_is_ever_served(tmp_path):
    store = Store(tmp_path)
    put(store, RECIPE, "key", device="cpu")
    (path,) = tmp_path.glob("*/*.safetensors")
    whole = path.read_bytes()
    for position in range(len(whole)):
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 1]) + whole[position + 1 :])
        with pytest.raises(LostEntries, match=RECIPE.name):
            store.shelf(RECIPE).entry("key")
        assert store.shelf(RECIPE).lacking(["key"]) == ["key"]


def test_all_damaged_packs_go_at_once_and_the_others_stay(tmp_path):
    store = Store(tmp_path)
    for key in "abc":
        put(store, RECIPE, key)
    for pack in store.shelf(RECIPE).packs_of("ab"):
        pack.path.write_bytes(pack.path.read_bytes()[:-8] + bytes(8))
    assert store.shelf(RECIPE).to_compute("a") == ["a"]
    assert store.shelf(RECIPE).lacking("abc") == ["a", "b"]


def test_listing_reads_no_values(tmp_path, monkeypatch):
    put(Store(tmp_path), RECIPE, "key")
    monkeypatch.delattr(packs, "file_checksum")
    assert Store(tmp_path).shelf(RECIPE).lacking(["key"]) == []


@pytest.mark.parametrize("content", ["", '{"form', "[]", "\0\0"])
def test_damaged_descriptions_are_written_again(tmp_path, content):
    put(Store(tmp_path), RECIPE, "a")
    descriptions = {path: path.read_text() for path in tmp_path.rglob("*.json")}
    for path in descriptions:
        path.write_text(content)
    assert [holding.entries for holding in Store(tmp_path).holdings()] == [1]
    put(Store(tmp_path), RECIPE, "b")
    assert {path: path.read_text() for path in descriptions} == descriptions


def asking(precision):
    return Recipe("pooled", {"precision": precision})


@pytest.mark.parametrize("as_released", [False, True])
@pytest.mark.parametrize(
    ("asked", "made", "served"),
    [
        ("auto", "float32", ["auto", "float32", "bfloat16"]),
        ("auto", "float16", ["auto"]),
        ("float32", "float32", ["auto", "float32", "bfloat16"]),
        ("auto", "bfloat16", ["auto", "bfloat16"]),
        ("bfloat16", "bfloat16", ["auto", "bfloat16"]),
    ],
)
def test_an_entry_serves_no_higher_precision(tmp_path, asked, made, served, as_released):
    store = Store(tmp_path)
    put(store, asking(asked), "key", precision=made)
    assert list(store.recipes().values()) == [asking(made)]
    if as_released:
        (tmp_path / asking(made).name).rename(tmp_path / asking(asked).name)
    choices = ["auto", "float32", "bfloat16"]
    assert [choice for choice in choices if "key" in store.shelf(asking(choice))] == served


def test_the_more_precise_entry_is_preferred(tmp_path):
    store = Store(tmp_path)
    for precision, value in (("float16", 16), ("float32", 32), ("float16", 16)):
        put(store, asking("auto"), "key", value, precision=precision)
    assert store.shelf(asking("auto")).entry("key")["values"][0] == 32


def test_a_store_that_cannot_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="is a file"):
        Store(tmp_path / "file")
    with pytest.raises(UserError, match="is a file"):
        Store(tmp_path / "file/store").writer(RECIPE)
    put(Store(tmp_path), RECIPE, "key")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    with pytest.raises(UserError, match="no permission"):
        Store(tmp_path).writer(RECIPE)
    assert Store(tmp_path).shelf(RECIPE).to_compute(["key"]) == []


def test_a_full_disk_is_named_and_the_earlier_file_stays(tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text("earlier")
    with pytest.raises(OSError, match=r"No space left.*table\.tsv"), replacing(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_released_pack_is_checked_once_it_is_sealed(tmp_path):
    store = Store(tmp_path)
    put(store, RECIPE, "key")
    (path,) = tmp_path.glob("*/*.safetensors")
    path = path.rename(path.with_name("released.safetensors"))
    (pack,) = store.shelf(RECIPE).packs_of(["key"])
    pack.seal()
    assert store.shelf(RECIPE).to_compute(["key"]) == []
    path.write_bytes(path.read_bytes()[:-8] + bytes(8))
    assert store.shelf(RECIPE).to_compute(["key"]) == ["key"]


@pytest.mark.parametrize("name", ["db.psq", "checksums.json"])
def test_a_damaged_database_index_is_built_again(tmp_path, name):
    store, database = Store(tmp_path), PROJECT / "database.fasta"
    index = build_index(store, database, "identity", False, 1)
    assert find_index(store, "identity", False) == index
    path = index.blast / name
    path.write_bytes(bytes(path.stat().st_size))
    assert find_index(store, "identity", False) is None
    assert build_index(store, database, "identity", False, 1) == index
    assert any(path.read_bytes())
