from pathlib import Path
from types import SimpleNamespace

import pytest

from rhizoflow.config.loading import resolve_config
from rhizoflow.io.files.atomic import write_text
from rhizoflow.workflow.freshness import RESULTS, of_dropped_species, renewing, set_aside_marked

PAIRS = ["ppi/report.html", "ppi/predictions.tsv", "ppi/papers/dst-rof.tsv"]
FILES = [
    *PAIRS,
    *("ppi/dataset/pairs.tsv", "report.html", "provenance.json", "model/model.json"),
    *("predict/scores.tsv", "my-notes.txt"),
]


@pytest.fixture(autouse=True)
def results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in FILES:
        write_text(RESULTS / name, "earlier")


def rewrite(name, text="new", model="shipped"):
    with renewing(
        [f"results/{name}"], resolve_config({"dataset": {}, "predict": {"model": model}})
    ):
        write_text(RESULTS / name, text)


def set_aside(*current):
    return {str(path.relative_to(RESULTS)) for path in set_aside_marked(current)}


def test_only_what_follows_from_a_real_change_is_set_aside():
    rewrite("ppi/dataset/pairs.tsv", "earlier")
    assert set_aside() == set()
    rewrite("ppi/dataset/pairs.tsv")
    assert set_aside() == set(PAIRS)
    assert [Path("results/outdated", name).read_text() for name in PAIRS] == ["earlier"] * 3
    for name in PAIRS:
        rewrite(name)
    assert not Path("results/outdated").exists()


def test_scores_follow_the_projects_model_only_if_they_use_it():
    rewrite("model/model.json")
    assert set_aside() == set()
    rewrite("model/model.json", "newer", model=str(Path("results/model").absolute()))
    assert set_aside() == {"predict/scores.tsv"}


def test_what_the_run_found_current_stays_and_loses_its_marker():
    rewrite("provenance.json")
    assert Path("results/report.html.OUT-OF-DATE").exists()
    assert set_aside("results/report.html") == set()
    assert not list(RESULTS.rglob("*.OUT-OF-DATE"))


def test_an_atlas_follows_each_species_and_drops_those_that_left():
    atlas = {"atlas/report.html", "atlas/model/model.json", "predict/scores.tsv"}
    for name in (*atlas, "atlas/genes/rice.tsv", "atlas/genes/maize.tsv"):
        write_text(RESULTS / name, "earlier")
    rewrite("atlas/genes/rice.tsv", model="results/atlas/model")
    assert set_aside() == atlas
    config = SimpleNamespace(atlas=SimpleNamespace(species={"rice": None}))
    assert of_dropped_species(config) == [RESULTS / "atlas/genes/maize.tsv"]
