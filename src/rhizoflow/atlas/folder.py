"""An atlas as a model folder: model.json and weights.safetensors."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from rhizoflow.atlas.model import AtlasModel
from rhizoflow.io.files.atomic import write_json
from rhizoflow.io.store.arrays import Arrays
from rhizoflow.models.manifest import (
    ATLAS,
    MANIFEST,
    Manifest,
    is_atlas,
    open_manifest,
    read_weights,
    write_weights,
)

__all__ = ["is_atlas"]

ATLAS_FORMAT = 3  # raise it when the same arrays would be read or scored in another way
EVERY_BASIS = "all"
_MOVED_SINCE_FORMAT_2 = {
    "^nearest_species$": "index/species",
    "^families/words/": "index/families/",
    "^genes/": "index/genes/",
    "^values/(.+)/family$": r"index/genes/\1/family",
}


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


@dataclass(frozen=True, kw_only=True)
class _Manifest(Manifest):
    facts: AtlasFacts


@dataclass(frozen=True)
class Atlas:
    model: AtlasModel
    facts: AtlasFacts

    @classmethod
    def load(cls, folder: Path) -> Self:
        manifest = open_manifest(folder, ATLAS, {2: _Manifest, ATLAS_FORMAT: _Manifest})
        arrays = read_weights(folder, manifest)
        if manifest.format == 2:
            arrays = _from_format_2(arrays)
        return cls(AtlasModel(arrays), manifest.facts)


def save_atlas(folder: Path, model: AtlasModel, facts: AtlasFacts) -> None:
    checksum = write_weights(folder, model.arrays)
    manifest = _Manifest(kind=ATLAS, format=ATLAS_FORMAT, weights_sha256=checksum, facts=facts)
    write_json(folder / MANIFEST, manifest)


def _from_format_2(arrays: Arrays) -> Arrays:
    """Its index stood among its scores, and it recorded no constants: format_2.json has them."""
    upgraded = {}
    for name, values in arrays.items():
        for old, new in _MOVED_SINCE_FORMAT_2.items():
            name = re.sub(old, new, name)
        upgraded[name] = values
    recorded = json.loads(Path(__file__).with_name("format_2.json").read_bytes())
    for name, constants in recorded.items():
        upgraded[name] = np.frombuffer(json.dumps(constants).encode(), dtype=np.uint8)
    return upgraded
