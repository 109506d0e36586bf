"""The last release as a baseline, taken from the repository's history."""

import io
import os
import subprocess
import sys
import tarfile

from benchmarks.common import SCRATCH
from rhizoflow.io.files.atomic import creating_folder
from rhizoflow.locations import WORKFLOW

_LAST_RELEASE = "282b382"  # 0.2.0


def released_environment() -> dict[str, str] | None:
    """In it, Python imports that release's `rhizoflow`."""
    folder = SCRATCH / f"release-{_LAST_RELEASE}"
    if not folder.exists():
        command = ["git", "archive", _LAST_RELEASE]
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
