"""An earlier release as a baseline, taken from the repository's history."""

import io
import os
import subprocess
import sys
import tarfile

from benchmarks.common import SCRATCH
from rhizoflow.io.files.atomic import creating_folder
from rhizoflow.locations import WORKFLOW

FIRST_RELEASE = "9e20f9d"  # 0.1.0
LAST_RELEASE = "282b382"


def released_environment(commit: str = FIRST_RELEASE) -> dict[str, str] | None:
    """In it, Python imports that release's `rhizoflow`."""
    folder = SCRATCH / f"release-{commit}"
    if not folder.exists():
        command = ["git", "archive", commit]
        archive = subprocess.run(command, cwd=WORKFLOW, stdout=subprocess.PIPE, check=False)
        if archive.returncode:
            print("There is no baseline without the repository's history.", file=sys.stderr)
            return None
        with (
            creating_folder(folder) as scratch,
            tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files,
        ):
            files.extractall(scratch, filter="data")
    return os.environ | {"PYTHONPATH": str(folder / "src")}
