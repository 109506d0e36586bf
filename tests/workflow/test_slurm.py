"""The presets and the bundled profile on a real one-node SLURM.

RHIZOFLOW_REHEARSAL=full runs both presets, and `paper` on the authors' lists from RHIZOFLOW_DATA.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager

import pytest

from rhizoflow.locations import WORKFLOW
from tests.mirror import Mirror, small_lists
from tests.support import TINY_NETWORK, Workspace, assert_same_predictions, example, the_mistake

pytestmark = pytest.mark.skipif(
    not shutil.which("sbatch")
    or not os.access("/usr/sbin/slurmctld", os.X_OK)
    or os.geteuid() != 0,
    reason="needs SLURM's daemons and root",
)


IS_FULL = os.environ.get("RHIZOFLOW_REHEARSAL") == "full"
QUICKLY = ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
RUN = ["run", "--profile", "slurm", *QUICKLY]
# Each job's task gets a network namespace of its own, and notes the routes that it has there.
ISOLATING_SRUN = """
options=(); while [[ $1 == -* ]]; do options+=("$1"); shift; done
exec {srun} "${{options[@]}}" unshare --net bash -c '
  tail -n +2 /proc/net/route >{folder}/routes-$SLURM_JOB_ID
  PATH={folder}/unreachable:$PATH exec "$@"' task "$@"
"""


@contextmanager
def local_slurm(**settings):
    """The variables of a cluster that needs SLURM_CONF."""
    with tempfile.TemporaryDirectory(prefix="slurm", dir="/tmp") as folder:
        os.chmod(folder, 0o755)  # noqa: PTH101
        script = WORKFLOW / "tools/local-slurm.sh"
        subprocess.run([script, "start", folder], check=True, env=os.environ | settings)
        try:
            yield {"SLURM_CONF": f"{folder}/slurm.conf"}
        finally:
            subprocess.run([script, "stop", folder], check=True)


def put_on_path(folder, name, script):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/bash\n{script}")
    (folder / name).chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


@pytest.fixture
def cluster(tmp_path):
    if subprocess.run(["unshare", "--net", "true"]).returncode:
        pytest.skip("needs the right to make a network namespace")
    # Snakemake's plugin asks scontrol on every start, and would wait for the controller.
    put_on_path(tmp_path / "unreachable", "scontrol", "exit 1")
    srun = ISOLATING_SRUN.format(srun=shutil.which("srun"), folder=tmp_path)
    with local_slurm() as variables:
        yield variables | put_on_path(tmp_path / "bin", "srun", srun)


def jobs(cluster):
    lines = subprocess.check_output(["scontrol", "-o", "show", "jobs"], env=cluster, text=True)
    return [
        dict(re.findall(r"(\w+)=(\S*)", line)) for line in lines.splitlines() if "JobId" in line
    ]


def rule_of(job):
    return re.match(r"rule_(\w+?)(_wildcards.*)?$", job["Comment"])[1]


def wait_until_running(rule, process, project, cluster):
    while True:
        assert process.poll() is None, (project.folder / "run.log").read_text()
        for job in jobs(cluster):
            if job["JobState"] == "RUNNING" and rule_of(job) == rule:
                return job
        time.sleep(0.5)


@pytest.mark.parametrize("preset", ["paper", "rgpdb"] if IS_FULL else ["paper"])
def test_a_preset_reaches_its_report_though_a_job_and_its_submitter_are_killed(
    preset, cluster, server, tmp_path, request
):
    lists, is_large = small_lists(), IS_FULL and preset == "paper"
    if is_large:
        authors = request.getfixturevalue("data") / "root/paper_ids"
        lists = {name: (authors / name).read_bytes() for name in lists}
    mirror = Mirror(server, tmp_path, lists)
    server.page_size = 25
    cluster, remote = mirror.environment | cluster, Workspace(tmp_path / "remote")
    remote.command("init", ".", "--preset", preset)
    mirror.redirect(remote)
    mirror.save_gene_lists(remote)
    remote.configure(
        protocol={"resamples": 1, "folds": 2},
        model=TINY_NETWORK,
        training={"max_epochs": 2},
        shard_size={"pssm": 1000 if is_large else 80},
        allow_cpu_fallback=True,  # the cluster's GPUs are only declared
    )
    local = Workspace(shutil.copytree(remote.folder, tmp_path / "local"))

    process = remote.start(*RUN, env=cluster)
    request.addfinalizer(process.terminate)  # should the test fail before it kills it
    cancelled = wait_until_running("fill_embedding", process, remote, cluster)
    subprocess.run(["scancel", cancelled["JobId"]], env=cluster, check=True)
    wait_until_running("fill_neural", process, remote, cluster)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    remote.command("run", "--unlock", env=cluster)
    assert "Open results/report.html" in remote.command(*RUN, env=cluster)
    routes = [path.read_text() for path in tmp_path.glob("routes-*")]
    assert set(routes) == {""}
    assert len(routes) >= len(jobs(cluster)) - 1

    submitted = jobs(cluster)
    placed = {
        (rule_of(job), job["Partition"], "gpu" in job.get("TresPerJob", "")) for job in submitted
    }
    assert placed == {
        ("split_dataset", "cpu", False),
        ("fill_index", "cpu", False),
        ("fill_pssm", "cpu", False),
        ("fill_classical", "cpu", False),
        ("fill_embedding", "gpu", True),
        ("fill_neural", "gpu", True),
    }
    assert sum(rule_of(job) == "fill_pssm" for job in submitted) >= 2
    first, retry = (job for job in submitted if job["Comment"] == cancelled["Comment"])
    assert int(retry["MinMemoryNode"][:-1]) == 2 * int(first["MinMemoryNode"][:-1])
    assert retry["TimeLimit"] > first["TimeLimit"]
    recipes = json.loads((remote.folder / "results/provenance.json").read_text())["recipes"]
    fits = next(recipe for recipe in recipes.values() if recipe["kind"] == "weights")
    assert {"device", "precision"} <= fits["made_with"][0].keys()

    if IS_FULL:
        return

    local.run(env=mirror.environment)
    assert_same_predictions(remote.table("predictions.tsv"), local.table("predictions.tsv"))

    # Only the new protein's score is missing, so only it asks for a GPU, which is not usable.
    remote.configure(allow_cpu_fallback=False, shard_size={"pssm": 1})
    remote.write("new.fasta", example("positives", 1))
    remote.configure(predict={"proteins": "new.fasta", "model": "results/model"})
    output = remote.command(*RUN, "--retries", "0", "--", "predict", env=cluster, status=2)
    assert "This job was granted a GPU, but" in output
    assert [rule_of(job) for job in jobs(cluster)[len(submitted) :]] == ["fill_scores"]


def test_a_cluster_that_forgets_jobs_at_once_is_asked_by_sacct_or_refused(tmp_path, tiny_esm):
    """The profile has the wait of 5 s that earlier projects got, and asks for squeue."""
    project = Workspace.tiny(tmp_path / "project", tiny_esm)
    run = ["run", "dataset", "--profile", "slurm", "--seconds-between-status-checks", "1"]
    run += ["--slurm-init-seconds-before-status-checks", "5"]
    with local_slurm(LOCAL_SLURM_MIN_JOB_AGE="60") as cluster:
        refusal = project.command(*run, env=os.environ | cluster, status=2)
        assert "its MinJobAge is 60" in the_mistake(refusal)
        assert not jobs(os.environ | cluster)

        accounting = f'echo "$@" >>{tmp_path}/asked; squeue --noheader --states=all -o "%i|%T"'
        project.command(*run, env=os.environ | cluster | put_on_path(tmp_path, "sacct", accounting))
    assert "JobIdRaw,State" in (tmp_path / "asked").read_text()
    assert (project.folder / "results/dataset/proteins.tsv").exists()
