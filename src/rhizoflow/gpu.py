"""Whether this machine has a GPU, and what keeps torch from using it."""

import os
import subprocess
import warnings
from functools import cache

import torch

_OTHER_BUILD = (
    "PyPI's torch needs NVIDIA driver 580 and a GPU newer than V100; for an older one, "
    "install torch's `cu126` build"
)


@cache  # torch gives its reason only once
def gpu_obstacle() -> str:
    """The empty string if torch can compute on a GPU."""
    if not (torch.version.cuda or torch.version.hip):
        return f"torch {torch.__version__} is built without CUDA"
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always")
        try:
            if torch.cuda.is_available():
                # A GPU that the build has no kernels for counts as available.
                torch.ones(1, device="cuda").sum().item()
                return ""
        except RuntimeError as error:
            return _cannot_run(error)
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1", "NoDevFiles"):
        return "CUDA_VISIBLE_DEVICES hides it"
    return _cannot_run(complaints[0].message if complaints else "it finds no device")


def _cannot_run(reason: object) -> str:
    first_sentence = str(reason).partition("\n")[0].partition(". ")[0]
    return f"torch {torch.__version__} cannot run on it ({first_sentence}). {_OTHER_BUILD}"


def installed_gpu() -> str:
    """Its name, whatever torch makes of it. The empty string if there is none."""
    if torch.backends.mps.is_available():
        return "Apple's GPU"
    command = ["nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"]
    try:
        listing = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    name, _, driver = listing.stdout.partition("\n")[0].rpartition(", ")
    return f"{name} (driver {driver})" if name else ""
