import os
import subprocess

from rhizoflow.workflow.slurm import keep_slurm_conf


def test_slurms_commands_get_the_variable_back_only_in_a_job(tmp_path, monkeypatch):
    programs = tmp_path / "Zoë's bin"
    programs.mkdir()
    (programs / "srun").write_text('#!/bin/sh\necho "$SLURM_CONF|$1"\n')
    (programs / "srun").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("SLURM_CONF", "/site's $HOME/slurm.conf")
    monkeypatch.delenv("SLURM_JOB_ID", raising=False)
    keep_slurm_conf()
    assert os.get_exec_path() == [str(programs)]

    monkeypatch.setenv("SLURM_JOB_ID", "7")
    keep_slurm_conf()
    keep_slurm_conf()  # each job step reads the Snakefile again
    assert len(os.get_exec_path()) == 2
    output = subprocess.check_output(["srun", "a b"], env={"PATH": os.environ["PATH"]}, text=True)
    assert output == "/site's $HOME/slurm.conf|a b\n"
