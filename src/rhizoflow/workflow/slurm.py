"""Keeping SLURM's commands pointed at the cluster that the user named."""

import os
import shlex
import shutil
from pathlib import Path

from rhizoflow.io.files.atomic import digest, replacing

# The executor plugin drops every SLURM_* variable before it calls srun in a job, and before it
# calls the others if Snakemake itself was started in a job.
_COMMANDS = ("srun", "sbatch", "squeue", "sacct", "sacctmgr", "scancel", "scontrol", "sinfo")
_FOLDER = Path(".snakemake", "slurm-commands")


def keep_slurm_conf() -> None:
    """In a job, put stand-ins first on PATH that set SLURM_CONF again and call the real command."""
    conf = os.environ.get("SLURM_CONF")
    if not (conf and os.environ.get("SLURM_JOB_ID")):
        return
    stand_ins = _FOLDER.absolute()
    real_path = os.pathsep.join(
        folder for folder in os.get_exec_path() if Path(folder).parent != stand_ins
    )
    programs = {name: path for name in _COMMANDS if (path := shutil.which(name, path=real_path))}
    folder = stand_ins / digest([conf, programs])[:16]  # nodes may differ in both
    for name, program in programs.items():
        if not (folder / name).exists():
            call = f'SLURM_CONF={shlex.quote(conf)} exec {shlex.quote(program)} "$@"'
            with replacing(folder / name) as scratch:
                scratch.write_text(f"#!/bin/sh\n{call}\n", encoding="utf-8")
                scratch.chmod(0o755)
    os.environ["PATH"] = os.pathsep.join([str(folder), real_path])
