"""The bundled profile on a real one-node SLURM."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time

import pytest

from rhizoflow.locations import WORKFLOW
from tests.support import Workspace, assert_same_predictions, example

pytestmark = pytest.mark.skipif(
    not shutil.which("sbatch")
    or not os.access("/usr/sbin/slurmctld", os.X_OK)
    or os.geteuid() != 0,
    reason="needs SLURM's daemons and root",
)


@pytest.fixture(scope="module")
def cluster():
    """The environment of a login node without internet, on a cluster that needs SLURM_CONF."""
    with tempfile.TemporaryDirectory(prefix="slurm", dir="/tmp") as folder:
        os.chmod(folder, 0o755)  # noqa: PTH101
        script = WORKFLOW / "tools/local-slurm.sh"
        subprocess.run([script, "start", folder], check=True)
        yield os.environ | {"SLURM_CONF": f"{folder}/slurm.conf", "HF_HUB_OFFLINE": "1"}
        subprocess.run([script, "stop", folder], check=True)


def jobs(cluster):
    lines = subprocess.check_output(["scontrol", "-o", "show", "jobs"], env=cluster, text=True)
    return [
        dict(re.findall(r"(\w+)=(\S*)", line)) for line in lines.splitlines() if "JobId" in line
    ]


def rule_of(job):
    return re.match(r"rule_(\w+?)(_wildcards.*)?$", job["Comment"])[1]


def test_a_run_with_a_cancelled_job_gives_the_local_results(cluster, tmp_path, tiny_esm):
    local, remote = (
        Workspace.tiny(tmp_path / name, tiny_esm, allow_cpu_fallback=True, shard_size={"pssm": 30})
        for name in ("local", "remote")
    )
    polling = [
        "--slurm-init-seconds-before-status-checks",
        "1",
        "--seconds-between-status-checks",
        "1",
    ]
    process = remote.start("run", "--profile", "slurm", *polling, env=cluster)
    cancelled = None
    while not cancelled:
        assert process.poll() is None, (remote.folder / "run.log").read_text()
        running = (job for job in jobs(cluster) if job["JobState"] == "RUNNING")
        cancelled = next((job for job in running if rule_of(job) == "fill_embedding"), None)
        time.sleep(0.5)
    subprocess.run(["scancel", cancelled["JobId"]], env=cluster, check=True)
    assert process.wait(600) == 0, (remote.folder / "run.log").read_text()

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
    assert sum(rule_of(job) == "fill_pssm" for job in submitted) == 2
    first, retry = (job for job in submitted if rule_of(job) == "fill_embedding")
    assert int(retry["MinMemoryNode"][:-1]) == 2 * int(first["MinMemoryNode"][:-1])
    assert retry["TimeLimit"] > first["TimeLimit"]
    recipes = json.loads((remote.folder / "results/provenance.json").read_text())["recipes"]
    fits = next(recipe for recipe in recipes.values() if recipe["kind"] == "weights")
    assert {"device", "precision"} <= fits["made_with"][0].keys()

    local.run()
    assert_same_predictions(remote.table("predictions.tsv"), local.table("predictions.tsv"))

    # Only the new protein's score is missing, so only it asks for a GPU, which is not usable.
    remote.configure(allow_cpu_fallback=False, shard_size={"pssm": 1})
    remote.write("new.fasta", example("positives", 1))
    remote.configure(predict={"proteins": "new.fasta", "model": "results/model"})
    output = remote.command(
        "run", "predict", "--profile", "slurm", "--retries", "0", *polling, env=cluster, status=2
    )
    assert "This job was granted a GPU, but" in output
    assert [rule_of(job) for job in jobs(cluster)[len(submitted) :]] == ["fill_scores"]
