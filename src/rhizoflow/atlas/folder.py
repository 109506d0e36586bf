"""An atlas as a model folder: model.json and weights.safetensors."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from rhizoflow.atlas.model import AtlasModel
from rhizoflow.io.files.atomic import write_json
from rhizoflow.io.store.arrays import Arrays
from rhizoflow.models.manifest import (
    ATLAS,
    MANIFEST,
    Manifest,
    open_manifest,
    read_weights,
    write_weights,
)
from rhizoflow.models.verdict import Verdict

ATLAS_FORMAT = 3  # raise it when the same arrays would be read or scored in another way
EVERY_BASIS = "all"
NEW_TO_THE_ATLAS = ""  # in place of the name of a species
_MOVED_SINCE_FORMAT_2 = {
    "^nearest_species$": "index/species",
    "^families/words/": "index/families/",
    "^genes/": "index/genes/",
    "^values/(.+)/family$": r"index/genes/\1/family",
}


@dataclass(frozen=True)
class HeldOut:
    """Of a species that was left out, or the means of several. None where no gene could show it."""

    auroc: float | None
    specific_called: float | None
    negatives_called: float | None
    precision: float | None  # of a call, among all genes that have expression
    prevalence: float | None  # of specific genes among those


class FunctionRecord(NamedTuple):
    """How `function_score` ranked one species' held-out known genes, each among 50 neighbours."""

    known_genes: int
    median_rank: float
    best_5: float  # the share of them among the best five; chance gives 0.1
    control_best_5: float | None  # of a model that only finds well-studied genes, if any are listed


@dataclass(frozen=True)
class AtlasFacts:
    tissue: str
    species: list[str]  # all that contributed, in any way
    sources: list[str]  # to cite
    # By basis, and for `EVERY_BASIS`. `measured` is there if a species had two tables, and is
    # then how well one predicts the other.
    held_out: dict[str, HeldOut]
    # Format 2 has none of these.
    tissues: list[str] = field(default_factory=list)  # the words by which tables name the tissue
    left_out_by_species: dict[str, HeldOut] = field(default_factory=dict)
    other_table_by_species: dict[str, HeldOut] = field(default_factory=dict)
    function_by_species: dict[str, FunctionRecord] = field(default_factory=dict)
    verdict: Verdict | None = None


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
