"""The workflow as any Snakemake user would drive it."""

import subprocess
import sys
import zipfile

import pytest

from tests.support import Workspace

USERS_WORKFLOW = """
from rhizoflow.locations import WORKFLOW

configfile: "config.yaml"

module rhizoflow:
    snakefile: WORKFLOW / "Snakefile"
    config: config["rhizoflow"]

use rule * from rhizoflow as rhizoflow_*

rule count:
    default_target: True
    input: rules.rhizoflow_evaluate_atlas.output.metrics
    output: "lines.txt"
    shell: "wc -l < {input} > {output}"
"""


def snakemake(project, *arguments):
    command = [sys.executable, "-m", "snakemake", "--cores", "2", *arguments]
    result = subprocess.run(command, cwd=project.folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stderr


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Shared, so that only the first test builds the atlas."""
    return tmp_path_factory.mktemp("store")


@pytest.fixture
def project(tmp_path, store):
    project = Workspace(tmp_path)
    project.command("init", ".", "--preset", "atlas")
    project.configure(store=str(store))
    return project


def test_another_workflow_can_use_it_as_a_module(project):
    config = project.config
    (project.folder / "config.yaml").unlink()
    project.configure(rhizoflow=config, samples="of the user's own rules")
    (project.folder / "Snakefile").write_text(USERS_WORKFLOW)
    snakemake(project)
    assert int((project.folder / "lines.txt").read_text()) > 1


def test_plain_snakemake_runs_a_new_project_and_writes_its_own_report(project):
    snakemake(project)
    assert "up to date" in project.command("run")
    snakemake(project, "--report", "report.zip")
    names = zipfile.ZipFile(project.folder / "report.zip").namelist()
    assert {"metrics.tsv", "report.html"} <= {name.rpartition("/")[2] for name in names}
