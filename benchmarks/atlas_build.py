"""`rhizoflow run` on the shipped atlas's config from an empty folder, each release with its own."""

import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from benchmarks.common import SCRATCH, THREADS, Result, data_folder
from benchmarks.predict import Usage, measured
from benchmarks.release import released_environment
from rhizoflow.locations import WORKFLOW


def _build(clone: Path, environment: Mapping[str, str] | None = None) -> Usage:
    """Without RHIZOFLOW_DATA, of the simulated example."""
    project = SCRATCH / "atlas-build"
    shutil.rmtree(project, ignore_errors=True)
    project.mkdir(parents=True)
    if data := data_folder():
        shutil.copy(clone / "resources/model/config.yaml", project)
        (project / "data").symlink_to(data.resolve())
    else:
        shutil.copy(clone / "resources/presets/atlas.yaml", project / "config.yaml")
        shutil.copytree(clone / "resources/atlas-example", project / "atlas-example")
    run = [sys.executable, "-m", "rhizoflow", "run", "--cores", str(THREADS)]
    return measured(["env", "-C", str(project), *run], environment)


def run() -> Result:
    environment = released_environment()
    baseline = environment and _build(Path(environment["PYTHONPATH"]).parent, environment)
    ours = _build(WORKFLOW)
    details: dict[str, object] = {
        "ours": ours._asdict(),
        "release": baseline and baseline._asdict(),
    }
    return Result(baseline.seconds if baseline else None, ours.seconds, None, details)
