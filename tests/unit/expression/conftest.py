import pytest

from tests.unit.expression.tables import simulated


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    """A doubt leaves a sample sheet in the working folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def clean():
    return simulated()
