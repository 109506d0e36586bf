import signal
import subprocess
import sys

import numpy as np
import pytest

from rhizoflow.cli.resuming import resumable
from rhizoflow.errors import UserError
from rhizoflow.io.outputs import PAGE, Output
from rhizoflow.io.store.shelves import Recipe, Store

RECIPE = Recipe("scores", {})
# Two tasks finish. The third gets the signal sent, and would then run for a minute.
TERMINATED = """
import os, pathlib, signal, sys, threading, time, numpy
from rhizoflow.io.outputs import PAGE, Output
from rhizoflow.cli.resuming import resumable
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.parallel import map_in_threads

added = threading.Semaphore(0)

def task(key):
    if key == "c":
        added.acquire(), added.acquire(), time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(60)
    return key

with resumable(Output(pathlib.Path(sys.argv[1]), PAGE)) as store:
    with store.writer(Recipe("scores", {})) as writer:
        for key in map_in_threads(task, "abc", 1):
            writer.add(key, {"values": numpy.ones(1)})
            added.release()
"""


@pytest.fixture
def output(tmp_path):
    return Output(tmp_path / "out.tsv", PAGE)


def put(store, key):
    with store.writer(RECIPE) as writer:
        writer.add(key, {"values": np.ones(1)})


def test_the_first_to_finish_leaves_the_others_progress(output, tmp_path):
    with resumable(output) as longer:
        put(longer, "a")
        with resumable(output) as shorter:
            put(shorter, "b")
        assert longer.shelf(RECIPE).to_compute("a") == []
    assert not list(tmp_path.iterdir())


def test_a_model_that_needs_no_store_gets_none(output, tmp_path):
    with resumable(output):
        assert not list(tmp_path.iterdir())


def test_a_failure_leaves_a_store_only_if_it_holds_work(output, tmp_path):
    def fail(keys):
        with resumable(output) as store:
            for key in store.shelf(RECIPE).to_compute(keys):
                put(store, key)
            raise UserError

    for keys, left in (("", []), ("a", ["out.tsv.rhizoflow-partial"])):
        with pytest.raises(UserError):
            fail(keys)
        assert [path.name for path in tmp_path.iterdir()] == left
    with resumable(output) as store:
        assert "a" in store.shelf(RECIPE)
    assert not list(tmp_path.iterdir())


@pytest.mark.posix
def test_sigterm_saves_what_is_finished_without_waiting_for_the_rest(output, tmp_path):
    ended = subprocess.run([sys.executable, "-c", TERMINATED, output.path], timeout=50)
    assert ended.returncode == -signal.SIGTERM
    assert Store(tmp_path / "out.tsv.rhizoflow-partial").shelf(RECIPE).lacking("abc") == ["c"]
