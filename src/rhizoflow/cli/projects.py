"""Making a project folder."""

import logging
import shlex
import shutil
from pathlib import Path

from rhizoflow.errors import NeedsCompletePackage, UserError, some_of
from rhizoflow.locations import IS_COMPLETE, IS_WINDOWS, RESOURCES, WORKFLOW

log = logging.getLogger(__name__)

CONFIG = Path("config.yaml")
_PROFILES = [Path("profiles", name, "config.yaml") for name in ("default", "slurm")]
_FOR_SNAKEMAKE = {name: WORKFLOW / name for name in _PROFILES} | {
    Path("Snakefile"): RESOURCES / "project/Snakefile"
}
_EXAMPLES = {"example": "example", "ppi": "pair-example", "atlas": "atlas-example"}


def require_workflow(command: str) -> None:
    if IS_WINDOWS:
        raise UserError(
            f"`rhizoflow {command}` needs Linux, macOS or WSL. "
            "On Windows itself, `example`, `predict`, `predict-pairs` and `fetch` work."
        )
    if not IS_COMPLETE:
        raise NeedsCompletePackage(f"`rhizoflow {command}`")


def create_project(folder: Path, preset: str) -> None:
    require_workflow("init")
    sources = {CONFIG: RESOURCES / "presets" / f"{preset}.yaml"}
    if data := _EXAMPLES.get(preset):
        sources |= {path.relative_to(RESOURCES): path for path in (RESOURCES / data).iterdir()}
    if existing := [folder / name for name in sources if (folder / name).exists()]:
        raise UserError(f"{some_of(existing)} already exists, and init overwrites nothing.")
    sources |= {
        name: source for name, source in _FOR_SNAKEMAKE.items() if not (folder / name).exists()
    }
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)  # without the mode: the source may be read-only
    edit = "" if preset in (*_EXAMPLES, "paper") else "name your files in config.yaml, then "
    log.info(f"Made {folder}. Next, {edit}run:\n  cd {shlex.quote(str(folder))} && rhizoflow run")


def require_project() -> None:
    if not CONFIG.is_file():
        raise UserError("This folder has no config.yaml. Make a project with `rhizoflow init DIR`.")
