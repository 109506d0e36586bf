"""What every model folder has: model.json, which states its kind and format, and its weights.

Each kind numbers its own formats. `predict` reads this first, so it imports nothing slow.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors.numpy import load_file, save

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import file_digest, read_json, read_json_if_whole, replacing

MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
TRAINED = "trained"  # on labelled proteins or pairs
ATLAS = "atlas"


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """The part of model.json that all kinds and formats share. Each kind extends it."""

    kind: str = TRAINED  # the first trained models did not state it
    format: int
    rhizoflow: str = __version__  # that wrote it
    weights_sha256: str = ""


OfKind = TypeVar("OfKind", bound=Manifest)


def is_atlas(folder: Path) -> bool:
    manifest = read_json_if_whole(folder / MANIFEST, Manifest)
    return manifest is not None and manifest.kind == ATLAS


def open_manifest(folder: Path, kind: str, formats: Mapping[int, type[OfKind]]) -> OfKind:
    """`formats` has the layout of each format of this kind that can be read."""
    if not (folder / MANIFEST).is_file():
        raise UserError(f"{folder} is not a model folder: it has no {MANIFEST}.")
    stated = read_json(folder / MANIFEST, Manifest)
    if stated.kind == ATLAS and kind != ATLAS:
        raise UserError(f"{folder}: this model is for `rhizoflow predict`.")
    if stated.kind != kind or stated.format not in formats:
        raise newer_format(folder)
    return read_json(folder / MANIFEST, formats[stated.format])


def newer_format(folder: Path) -> UserError:
    return UserError(f"{folder}: this model has a newer format. Upgrade Rhizoflow.")


def check_file(path: Path, sha256: str | None) -> None:
    if not path.is_file():
        raise UserError(f"{path.parent} is not a whole model folder: it has no {path.name}.")
    if sha256 is not None and file_digest(path) != sha256:
        raise UserError(f"{path.parent}: {path.name} is damaged or is another model's.")


def read_weights(folder: Path, manifest: Manifest) -> dict[str, np.ndarray]:
    check_file(folder / WEIGHTS, manifest.weights_sha256)
    return load_file(folder / WEIGHTS)


def write_weights(folder: Path, arrays: Mapping[str, np.ndarray]) -> str:
    """Returns the checksum for the manifest."""
    contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    with replacing(folder / WEIGHTS) as scratch:
        scratch.write_bytes(save(contiguous))
    return file_digest(folder / WEIGHTS)
