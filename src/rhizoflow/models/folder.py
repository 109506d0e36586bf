"""An exported model: JSON and safetensors, so that opening one runs no code."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import JsonValue
from safetensors.numpy import load_file, save

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.features.extraction import Extraction
from rhizoflow.io.files import digest, file_digest, read_json, replacing, write_json
from rhizoflow.io.store import Entry
from rhizoflow.models.base import join_states, split_states
from rhizoflow.models.calibration import Calibration
from rhizoflow.models.neighbours import ProteinMap
from rhizoflow.models.registry import MODELS
from rhizoflow.models.spec import ModelSpec

MODEL_FORMAT = 1
_KEY_PREFIX = 16  # enough to recognise a training protein, at half the size


@dataclass(frozen=True)
class Manifest:
    """model.json."""

    format: int
    rhizoflow: str  # the version that wrote it
    model: ModelSpec
    calibration: Calibration
    extraction: Extraction
    weights_sha256: str


@dataclass(frozen=True)
class _AnyManifest:
    """What a manifest of every format has."""

    format: int


class TrainingProtein(NamedTuple):
    key: str  # a prefix of it
    id: str
    label: int
    species: str


class TrainingPairs(NamedTuple):
    pairs: np.ndarray  # a row a pair: its two training proteins' row numbers, and its label


Overview = TypeVar("Overview", ProteinMap, TrainingPairs)


@dataclass(frozen=True)
class ExportedModel(Generic[Overview]):
    spec: ModelSpec
    members: list[Entry]  # fitted states, whose log-odds are averaged
    calibration: Calibration
    extraction: Extraction
    training: list[TrainingProtein]
    overview: Overview  # of the training data, to say what a query resembles or repeats

    def save(self, folder: Path) -> None:
        weights = folder / "weights.safetensors"
        arrays = join_states([self.overview._asdict(), *self.members])
        contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
        with replacing(weights) as scratch:
            scratch.write_bytes(save(contiguous))
        training = [protein._replace(key=protein.key[:_KEY_PREFIX]) for protein in self.training]
        write_json(folder / "training.json", training, indent=None)
        manifest = Manifest(
            format=MODEL_FORMAT,
            rhizoflow=__version__,
            model=self.spec,
            calibration=self.calibration,
            extraction=self.extraction,
            weights_sha256=file_digest(weights),
        )
        write_json(folder / "model.json", manifest)

    def training_row(self, key: str) -> int | None:
        """A sequence's place among the training proteins, if the model ever saw it."""
        return self._row_by_key.get(key[:_KEY_PREFIX])

    @cached_property
    def _row_by_key(self) -> dict[str, int]:
        return {protein.key: row for row, protein in enumerate(self.training)}


def load_protein_model(folder: Path) -> ExportedModel[ProteinMap]:
    return _load(folder, ProteinMap)


def load_pair_model(folder: Path) -> ExportedModel[TrainingPairs]:
    return _load(folder, TrainingPairs)


def _load(folder: Path, overview_type: type[Overview]) -> ExportedModel[Overview]:
    manifest, weights = read_manifest(folder), folder / "weights.safetensors"
    of_pairs = manifest.model.registration.of_pairs
    if of_pairs != (overview_type is TrainingPairs):
        command = "predict-pairs" if of_pairs else "predict"
        raise UserError(f"{folder}: this model is for `rhizoflow {command}`.")
    if file_digest(weights) != manifest.weights_sha256:
        raise UserError(f"{folder}: weights.safetensors is damaged or is another model's.")
    overview, *members = split_states(load_file(weights))
    return ExportedModel(
        manifest.model,
        members,
        manifest.calibration,
        manifest.extraction,
        read_json(folder / "training.json", list[TrainingProtein]),
        overview_type(**overview),
    )


def read_manifest(folder: Path) -> Manifest:
    path = folder / "model.json"
    if not path.is_file():
        raise UserError(f"{folder} is not a model folder: it has no model.json.")
    if read_json(path, _AnyManifest).format <= MODEL_FORMAT:
        manifest = read_json(path, Manifest)
        if manifest.model.name in MODELS:
            return manifest
    raise UserError(f"{folder}: this model has a newer format. Upgrade Rhizoflow.")


def model_identity(folder: Path) -> str:
    """What shapes the raw scores, as it was written. The calibration does not."""
    written = read_json(folder / "model.json", dict[str, JsonValue])
    return digest([written[name] for name in ("model", "extraction", "weights_sha256")])
