"""An atlas as a model folder: model.json and weights.safetensors."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from safetensors.numpy import load_file, save

from rhizoflow import __version__
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import (
    file_digest,
    read_json,
    read_json_if_whole,
    replacing,
    write_json,
)
from rhizoflow.models.stated_format import StatedFormat, newer_format

ATLAS_FORMAT = 2  # raise it when the same arrays would be read or scored in another way
EVERY_BASIS = "all"


@dataclass(frozen=True)
class HeldOut:
    """Means over the species that were left out in turn. None where no gene could show it."""

    auroc: float | None
    specific_called: float | None
    negatives_called: float | None
    precision: float | None  # of a call, among all genes that have expression
    prevalence: float | None  # of specific genes among those


@dataclass(frozen=True)
class AtlasFacts:
    tissue: str
    species: list[str]  # all that contributed, in any way
    sources: list[str]  # to cite
    # By basis, and for `EVERY_BASIS`. `measured` is there if a species had two tables, and is
    # then how well one predicts the other.
    held_out: dict[str, HeldOut]


@dataclass(frozen=True)
class _Manifest:
    format: int
    kind: Literal["atlas"]
    rhizoflow: str  # the version that wrote it
    facts: AtlasFacts
    weights_sha256: str


@dataclass(frozen=True)
class Atlas:
    model: AtlasModel
    facts: AtlasFacts
    identity: str  # of all that shapes a score

    @classmethod
    def load(cls, folder: Path) -> Self:
        if read_json(folder / "model.json", StatedFormat).format > ATLAS_FORMAT:
            raise newer_format(folder)
        manifest = read_json(folder / "model.json", _Manifest)
        weights = folder / "weights.safetensors"
        if not weights.is_file() or file_digest(weights) != manifest.weights_sha256:
            raise UserError(f"{folder}: {weights.name} is missing, damaged or another model's.")
        return cls(AtlasModel(load_file(weights)), manifest.facts, manifest.weights_sha256)


def is_atlas(folder: Path) -> bool:
    manifest = read_json_if_whole(folder / "model.json", StatedFormat)
    return manifest is not None and manifest.kind == "atlas"


def save_atlas(folder: Path, model: AtlasModel, facts: AtlasFacts) -> None:
    weights = folder / "weights.safetensors"
    with replacing(weights) as scratch:
        scratch.write_bytes(save(model.arrays))
    manifest = _Manifest(ATLAS_FORMAT, "atlas", __version__, facts, file_digest(weights))
    write_json(folder / "model.json", manifest)
