"""Running the external programs, never through a shell."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError


class Package(NamedTuple):
    apt: str
    homebrew: str
    conda: str


_BLAST = Package("ncbi-blast+", "blast", "blast")
PACKAGES = {
    "psiblast": _BLAST,
    "makeblastdb": _BLAST,
    "blastdbcmd": _BLAST,
    "cd-hit": Package("cd-hit", "brewsci/bio/cd-hit", "cd-hit"),
    "mmseqs": Package("mmseqs2", "mmseqs2", "mmseqs2"),
}
_VERSION_OPTION = {"psiblast": "-version", "cd-hit": "-h", "mmseqs": "version"}


def require(program: str) -> str:
    if found := shutil.which(program):
        return str(Path(found).absolute())
    advice = ""
    if package := PACKAGES.get(program):
        advice = (
            f" Install it with `sudo apt-get install {package.apt}`, `brew install "
            f"{package.homebrew}` or `conda install -c conda-forge -c bioconda {package.conda}`."
        )
    raise UserError(f"The program {program} is not on PATH.{advice}")


def run(program: str, *arguments: object, cwd: Path) -> str:
    """The program's output. Name files relative to `cwd`: BLAST splits paths at spaces."""
    command = [require(program), *map(str, arguments)]
    result = _call(command, cwd)
    if result.returncode:
        raise RuntimeError(
            f"{' '.join(command)} ended with status {result.returncode}:\n"
            f"{result.stdout[-1000:]}{result.stderr[-2000:]}"
        )
    return result.stdout


def version(program: str) -> str:
    # cd-hit shows its version only in its help, and then exits with 1.
    result = _call([require(program), _VERSION_OPTION[program]])
    found = re.search(r"\S*\d\S*", result.stdout)
    return found[0] if found else "unknown"


def _call(command: list[str], cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=cwd,
        # BLAST+ would report every call to NCBI, and wait for that on nodes without internet.
        env=os.environ | {"BLAST_USAGE_REPORT": "false"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
