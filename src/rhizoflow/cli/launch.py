"""Starting Snakemake on the bundled workflow."""

import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rhizoflow.cli.projects import CONFIG, require_project
from rhizoflow.cli.run_output import FULL_OUTPUT, BriefOutput, FullOutput
from rhizoflow.config.file import read_config
from rhizoflow.errors import MISTAKE_EXIT_CODE, MISTAKE_PREFIX, RUN_AGAIN
from rhizoflow.locations import WORKFLOW

_MOST_ATTEMPTS = 8  # each finds all the damage in one folder of the store
_SETS_CORES = re.compile(r"--(cores|jobs|profile|executor)(=.*)?|-[a-zA-Z]*[cj](\d*|all)")
# With these, Snakemake has more or less to say while its jobs run, or they run in another folder.
_NEEDS_FULL_OUTPUT = re.compile(
    rf"{FULL_OUTPUT}|-[a-zA-Z]*[pqdSD]|--(verbose|quiet|debug.*|printshellcmds|show-failed-logs"
    r"|logger|report-after-run|runtime-profile|immediate-submit|directory"
    r"|.*summary|delete-.*-output|archive)(=.*)?"
)
_DRY_RUN = re.compile(r"--dry-?run|-[kF]*n\w*")
_UNKNOWN_TARGET = re.compile(r"No rule to produce (.+?) \(")


def snakemake_arguments(arguments: Sequence[str]) -> list[str]:
    own = (argument for argument in arguments if argument != FULL_OUTPUT)
    words = [word for argument in own for word in re.split(r"(?<=^--profile)=", argument)]
    for position, word in enumerate(words[:-1]):
        if word == "--profile":
            words[position + 1] = _find_profile(words[position + 1])
    cores = [] if any(map(_SETS_CORES.fullmatch, words)) else ["--cores", "all"]
    # The user's words come last, since some options take all that follows them.
    return [*cores, "--snakefile", str(WORKFLOW / "Snakefile"), *words]


def _find_profile(name: str) -> str:
    """A folder of that name, the project's profile, or the bundled one."""
    folders = (Path(name), Path("profiles", name), WORKFLOW / "profiles" / name)
    for folder in folders:
        if (folder / "config.yaml").is_file():
            return str(folder.absolute())
    return name


def run_workflow(arguments: Sequence[str]) -> int:
    """The exit code."""
    if not any(re.match(r"--(configfile|directory)|-d$", argument) for argument in arguments):
        require_project()
        read_config(CONFIG)
    for attempts_left in reversed(range(_MOST_ATTEMPTS)):
        output = _output_for(arguments)
        command = [sys.executable, "-m", "rhizoflow.cli.snakemake_main", *output.options]
        command += snakemake_arguments(arguments)
        status = _run_snakemake(command, output, may_recover=attempts_left > 0)
        if status is not None:
            break
    return status or 0


def _output_for(arguments: Sequence[str]) -> FullOutput:
    if any(map(_NEEDS_FULL_OUTPUT.fullmatch, arguments)):
        return FullOutput()
    if any(map(_DRY_RUN.fullmatch, arguments)):
        from rhizoflow.cli.dry_run import PlanOutput  # a real run need not wait for its imports

        return PlanOutput(snakemake_arguments(arguments))
    return BriefOutput()


def _run_snakemake(command: Sequence[str], output: FullOutput, may_recover: bool) -> int | None:
    """None if a job found that the store had lost entries, which a new plan will put right."""
    mistake, is_stopped = "", False

    def stop(number: int, _: object) -> None:
        nonlocal is_stopped
        is_stopped = True
        if number == signal.SIGTERM:  # Ctrl-C reaches Snakemake too, which has jobs to cancel
            process.send_signal(number)

    with subprocess.Popen(
        command,
        env=output.environment,
        stdout=subprocess.PIPE if output.merges_stdout else None,
        stderr=subprocess.STDOUT if output.merges_stdout else subprocess.PIPE,
        text=True,
        errors="replace",
    ) as process:
        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        for line in process.stdout or process.stderr or ():
            if line.startswith("Trying to restart"):
                mistake = ""
            if not mistake and (mistake := _mistake_in(line)):
                recovery = mistake.replace(MISTAKE_PREFIX, "").replace(RUN_AGAIN, "Planning again.")
                output.tell(recovery if may_recover and RUN_AGAIN in mistake else mistake)
            output.take(line, follows_mistake=bool(mistake))
    output.end(process.returncode, is_explained=bool(mistake) or is_stopped)
    if is_stopped and process.returncode:
        output.tell("Stopped. The store keeps what was finished, so run again to go on.\n")
    elif may_recover and RUN_AGAIN in mistake and process.returncode:
        return None
    return MISTAKE_EXIT_CODE if mistake and process.returncode else process.returncode


def _mistake_in(line: str) -> str:
    """The message for the user, if this line of Snakemake's tells of a mistake."""
    if unknown := _UNKNOWN_TARGET.match(line):
        return f"{MISTAKE_PREFIX}{unknown[1]} is not a target. See `rhizoflow run --help`.\n"
    if "Directory cannot be locked" in line:
        advice = "If no other run is active, do `rhizoflow run --unlock`."
        return f"{MISTAKE_PREFIX}This project is locked. {advice}\n"
    return line if MISTAKE_PREFIX in line else ""
