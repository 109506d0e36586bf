"""Making up for what Snakemake's SLURM plugin gets wrong on some clusters."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from rhizoflow.errors import UserError, exit_on_mistake
from rhizoflow.io.files.atomic import digest, replacing

# The executor plugin drops every SLURM_* variable before it calls srun in a job, and before it
# calls the others if Snakemake itself was started in a job.
_COMMANDS = ("srun", "sbatch", "squeue", "sacct", "sacctmgr", "scancel", "scontrol", "sinfo")
_FOLDER = Path(".snakemake", "slurm-commands")
# The plugin's looks grow up to 180 s apart, and to it a job that SLURM has forgotten runs for ever.
_LEAST_JOB_AGE = 200


def choose_status_command(settings: object) -> None:
    """Whatever the profile says: `squeue` forgets jobs, and `sacct` needs accounting."""
    if not hasattr(settings, "status_command") or not shutil.which("scontrol"):
        return  # another executor
    from snakemake_executor_plugin_slurm.job_status_query import get_min_job_age

    age = get_min_job_age()
    if age is not None and age >= _LEAST_JOB_AGE and settings.status_command == "squeue":
        return
    if _has_accounting():
        settings.status_command = "sacct"
    elif age is not None and age >= _LEAST_JOB_AGE:
        settings.status_command = "squeue"
    else:
        with exit_on_mistake():
            raise UserError(
                f"This cluster has no accounting (sacct) and its MinJobAge is {age}, so Snakemake "
                "would miss the end of a job and wait for ever. Ask for a MinJobAge of 300, or run "
                "`rhizoflow run` without the profile, inside one job."
            )


def _has_accounting() -> bool:
    if not shutil.which("sacct"):
        return False
    return subprocess.run(["sacct", "--allocations"], capture_output=True).returncode == 0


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
