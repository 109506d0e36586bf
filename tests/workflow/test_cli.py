import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import Workspace, example, the_mistake

MODULES_INIT = Path("/usr/share/modules/init/bash")


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "config.yaml").write_text("mine")
    assert "already exists" in the_mistake(Workspace(tmp_path).command("init", ".", status=2))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_run_needs_a_project(tmp_path):
    assert "rhizoflow init" in the_mistake(Workspace(tmp_path).command("run", status=2))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"protocol": {"fold": 3}}, "Did you mean protocol.folds?"),
        ({"dataset": {"positives": "absent.fasta"}}, "absent.fasta, which does not exist"),
        ({"dataset": {"positives": "dna.fasta"}}, "dna.fasta: these sequences are DNA"),
        ({"parts": ["table9"]}, "parts has table9"),
        ({"protocol": {"folds": 20}}, "Too few proteins for 20 folds"),
        (
            {"embedding": {"model": "nobody/nothing"}},
            "nobody/nothing is not a folder and could not",
        ),
    ],
)
def test_a_mistake_is_one_message_and_exit_2_before_any_long_job(
    tmp_path, tiny_esm, changes, message
):
    project = Workspace.tiny(tmp_path, tiny_esm, **changes)
    project.write("dna.fasta", [("gene", "ACGT" * 30)])
    project.write("positives.fasta", example("positives", 20, 70))
    output = project.command("run", status=2, env=os.environ | {"HF_HUB_OFFLINE": "1"})
    assert message in the_mistake(output)
    assert not list(tmp_path.glob("logs/fill_*"))


def test_a_missing_program_comes_with_its_install_command(tmp_path, tiny_esm):
    project = Workspace.tiny(tmp_path / "project", tiny_esm, dataset={"homology": "none"})
    for program in ("bash", "which"):  # Snakemake's own needs
        (tmp_path / program).symlink_to(shutil.which(program))
    output = project.command("run", status=2, env=os.environ | {"PATH": str(tmp_path)})
    assert "apt-get install ncbi-blast+" in the_mistake(output)


@pytest.mark.skipif(not MODULES_INIT.exists(), reason="needs Environment Modules")
def test_programs_can_come_from_environment_modules(tmp_path, tiny_esm):
    project = Workspace.tiny(tmp_path / "project", tiny_esm, modules=["cd-hit/site"])
    (tmp_path / "cd-hit").mkdir()
    (tmp_path / "cd-hit/site").write_text(f"#%Module\nprepend-path PATH {tmp_path}/bin\n")
    (tmp_path / "bin").mkdir()
    program = tmp_path / "bin/cd-hit"
    program.write_text(f'#!/bin/sh\ntouch {tmp_path}/used\nexec {shutil.which("cd-hit")} "$@"\n')
    program.chmod(0o755)
    environment = os.environ | {"BASH_ENV": str(MODULES_INIT), "MODULEPATH": str(tmp_path)}
    project.run("dataset", "--sdm", "env-modules", env=environment)
    assert (tmp_path / "used").exists()


def test_an_unknown_target(tmp_path, tiny_esm):
    output = Workspace.tiny(tmp_path, tiny_esm).command("run", "table9", status=2)
    assert "table9 is not a target" in the_mistake(output)


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("cli.app", "numpy"),
        ("cli.app cli.launch", "pydantic"),
        (
            "workflow.declarations workflow.plans.fits workflow.plans.scores",
            "torch",
        ),
        ("workflow.declarations workflow.job workflow.stages", "pandas"),
    ],
)
def test_help_and_planning_import_nothing_heavy(modules, heavy):
    imports = ", ".join(f"rhizoflow.{name}" for name in modules.split())
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {imports}; print(*sys.modules)"]
    )
    assert heavy not in loaded.decode().split()
