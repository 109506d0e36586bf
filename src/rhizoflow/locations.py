"""Where the workflow's own files and the user's cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; a clone has it at the top.
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
IS_COMPLETE = (WORKFLOW / "Snakefile").is_file()  # or else this is packages/predict
IS_WINDOWS = os.name == "nt"
RESOURCES = WORKFLOW / "resources"
SHIPPED_MODEL = RESOURCES / "model"
SHIPPED_PAIR_MODEL = RESOURCES / "pair-model"
EXAMPLE_PROTEINS = RESOURCES / "prediction-example" / "example.fasta.gz"
OUT_OF_DATE = ".OUT-OF-DATE"  # ends the name of a marker beside a stale result


def model_folder(name: str) -> Path:
    """The value of `predict.model`."""
    return SHIPPED_MODEL if name == "shipped" else Path(name).expanduser()


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "rhizoflow"
