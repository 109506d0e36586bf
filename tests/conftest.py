import os
from pathlib import Path

import pytest

from rhizoflow.io.downloads import web
from tests.server import Server

# Tests run side by side, and a library's idle threads would spin on the other test's core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Tests leave the user's cache alone, but share its language models."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    os.environ.setdefault("HF_HOME", str(cache / "huggingface"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("RHIZOFLOW_DATA"):
        pytest.skip("RHIZOFLOW_DATA does not name the folder of the papers' data")
    return Path(os.environ["RHIZOFLOW_DATA"])


@pytest.fixture(scope="session")
def tiny_esm(tmp_path_factory):
    from tests.support import make_tiny_esm

    return make_tiny_esm(tmp_path_factory.mktemp("tiny-esm"))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(web, "BACKOFF_SECONDS", 0)
    with Server() as server:
        yield server


@pytest.fixture
def impatience(monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.2)


def pytest_collection_modifyitems(items):
    """The slow ones come first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: (item.path.name != "test_slurm.py", "unit" in item.path.parts))


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("Windows has no such pipes, signals, links or limits")


def pytest_make_parametrize_id(val, argname):
    """Archives hold the time they were made, and parallel workers must agree on every test's ID."""
    return argname if isinstance(val, bytes) else None
