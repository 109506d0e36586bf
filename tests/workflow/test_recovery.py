"""Crashes, full disks, damaged packs and a shared store."""

import os
import signal
import subprocess
import time

import pytest

from tests.support import Snapshot, Workspace, assert_same_predictions, the_mistake, with_job_server

WITHOUT_BLAST = {"model": {"features": ["blosum62", "embedding"]}}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_esm):
    """Two projects that ran at once on one store."""
    folder = tmp_path_factory.mktemp("recovery")
    projects = [
        Workspace.tiny(folder / name, tiny_esm, store="../store", **WITHOUT_BLAST) for name in "ab"
    ]
    shared = with_job_server(os.environ)
    processes = [project.start("run", "--cores", "1", env=shared) for project in projects]
    assert [process.wait() for process in processes] == [0, 0]
    return projects


@pytest.fixture(scope="module")
def snapshot(finished):
    return Snapshot(finished[0].folder.parent)


@pytest.fixture
def project(snapshot, finished):
    """The first of them. The test may damage it and the store."""
    yield finished[0]
    snapshot.restore()


def assert_recovered(project, finished):
    assert_same_predictions(project.table("predictions.tsv"), finished[1].table("predictions.tsv"))


def test_two_projects_use_one_store_at_once(finished):
    assert_recovered(finished[0], finished)


def test_lost_truncated_and_zeroed_packs_are_computed_again(project, finished):
    """Only the job that reads a zeroed pack finds it out, and the run then goes on by itself."""
    (project.folder / "../store/store.json").write_text("")
    zeroed = {pack for pack in project.packs() if pack.parent.name.startswith("embedding")}
    for pack in zeroed:
        pack.write_bytes(pack.read_bytes()[:-2000] + bytes(2000))
    for pack in project.packs():
        if pack.parent.name.startswith("contacts"):
            os.truncate(pack, pack.stat().st_size // 2)
    listing = project.command("store").splitlines()
    (weights,) = (line.split()[0] for line in listing if line.startswith("weights"))
    project.command("store", "--remove", weights)
    before = project.packs()
    work = project.run()
    assert work.computed.keys() == {"contacts", "embedding", "weights"}
    assert "rhizoflow: error" not in work.output
    assert before - project.packs() == zeroed
    assert_recovered(project, finished)
    assert "Nothing to be done" in project.run().output


def test_after_sigkill_the_next_run_keeps_the_finished_work(finished, tmp_path, tiny_esm):
    project = Workspace.tiny(tmp_path, tiny_esm, **WITHOUT_BLAST)
    process = project.start("run", "--full-output")
    while "rule fill_neural" not in (tmp_path / "run.log").read_text():
        assert process.poll() is None
        time.sleep(0.05)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    assert "rhizoflow run --unlock" in the_mistake(project.command("run", status=2))
    project.command("run", "--unlock")
    assert project.run().computed.keys() == {"fits", "weights"}
    assert_recovered(project, finished)


def test_after_a_full_disk(finished, tmp_path, tiny_esm):
    project = Workspace.tiny(tmp_path, tiny_esm, **WITHOUT_BLAST)
    store = tmp_path / "store"
    store.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", store]).returncode:
        pytest.skip("needs the right to mount a small disk")
    try:
        message = the_mistake(project.command("run", status=2))
        assert "No space left" in message
        assert str(store) in message
        assert not list(store.rglob("*.partial"))
        subprocess.run(["mount", "-o", "remount,size=50m", store], check=True)
        project.run()
    finally:
        subprocess.run(["umount", store], check=True)
    assert_recovered(project, finished)


def read_results(project):
    folder = project.folder / "results"
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_failed_run_leaves_the_earlier_results_whole_and_marked(project):
    earlier = read_results(project)
    project.configure(dataset={"min_length": 900})
    assert "No positive is left" in the_mistake(project.command("run", status=2))
    now = read_results(project)
    assert {name: now[name] for name in earlier} == earlier
    assert now.keys() - earlier.keys() == {f"{name}.OUT-OF-DATE" for name in earlier}
    # Snakemake has restored the failed job's table, which must not pass for the new one.
    assert "No positive is left" in the_mistake(project.command("run", "dataset", status=2))


def test_nothing_out_of_date_looks_current(project):
    project.configure(predict={"proteins": "positives.fasta", "model": "results/model"})
    project.run("predict", "all")
    earlier = read_results(project)
    project.write("negatives.fasta", project.read("negatives.fasta")[2:])
    assert "results/outdated" in project.run("dataset").output
    now = read_results(project)
    assert now.pop("dataset/proteins.tsv") != earlier.pop("dataset/proteins.tsv")
    assert now == {f"outdated/{name}": content for name, content in earlier.items()}

    project.run()
    now = read_results(project)
    assert now.keys() == {*earlier, "dataset/proteins.tsv"}
    assert now["predict/scores.tsv"] != earlier["predict/scores.tsv"]
