"""A trained model's folder: JSON and safetensors, so that opening one runs no code."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from pydantic import JsonValue

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.recipes import versions_of
from rhizoflow.io.files.atomic import digest, file_digest, read_json, write_json
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import join_states, split_states
from rhizoflow.models.calibration import Calibration
from rhizoflow.models.manifest import (
    MANIFEST,
    TRAINED,
    Manifest,
    check_file,
    newer_format,
    open_manifest,
    read_weights,
    write_weights,
)
from rhizoflow.models.neighbours import ProteinMap
from rhizoflow.models.registry import MODELS
from rhizoflow.models.spec import ModelSpec
from rhizoflow.models.verdict import CallsOnTest, Verdict

MODEL_FORMAT = 1
_KEY_PREFIX = 16  # enough to recognise a training protein, at half the size


@dataclass(frozen=True, kw_only=True)
class TrainedManifest(Manifest):
    model: ModelSpec
    calibration: Calibration
    extraction: Extraction
    # Earlier folders lack some of these. One without versions had 1 for all.
    training_sha256: str | None = None
    model_versions: dict[str, int] = field(default_factory=dict)
    tissue: str = ""
    sources: tuple[str, ...] = ()
    is_specific: bool = True
    verdict: Verdict | None = None
    test_calls: CallsOnTest | None = None


class TrainingProtein(NamedTuple):
    key: str  # a prefix of it
    id: str
    label: int
    species: str


class TrainingPairs(NamedTuple):
    pairs: np.ndarray  # a row a pair: its two training proteins' row numbers, and its label

    @property
    def protein_count(self) -> int:
        return int(self.pairs[:, :2].max()) + 1


Overview = TypeVar("Overview", ProteinMap, TrainingPairs)


@dataclass(frozen=True)
class ExportedModel(Generic[Overview]):
    spec: ModelSpec
    members: list[Entry]  # fitted states, whose log-odds are averaged
    calibration: Calibration
    extraction: Extraction
    training: list[TrainingProtein]
    overview: Overview  # of the training data, to say what a query resembles or repeats
    tissue: str = ""  # that the positives belong to
    sources: tuple[str, ...] = ()  # to cite
    is_specific: bool = True  # expression labelled the positives as specific to the tissue
    verdict: Verdict | None = None  # earlier folders have none
    test_calls: CallsOnTest | None = None

    def save(self, folder: Path) -> None:
        arrays = join_states([self.overview._asdict(), *self.members])
        training = [protein._replace(key=protein.key[:_KEY_PREFIX]) for protein in self.training]
        write_json(folder / "training.json", training, indent=None)
        manifest = TrainedManifest(
            format=MODEL_FORMAT,
            model=self.spec,
            calibration=self.calibration,
            extraction=self.extraction,
            weights_sha256=write_weights(folder, arrays),
            training_sha256=file_digest(folder / "training.json"),
            model_versions=self.spec.versions,
            tissue=self.tissue,
            sources=self.sources,
            is_specific=self.is_specific,
            verdict=self.verdict,
            test_calls=self.test_calls,
        )
        write_json(folder / MANIFEST, manifest)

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
    manifest = read_manifest(folder)
    of_pairs = manifest.model.registration.of_pairs
    if of_pairs != (overview_type is TrainingPairs):
        command = "predict-pairs" if of_pairs else "predict"
        raise UserError(f"{folder}: this model is for `rhizoflow {command}`.")
    overview_arrays, *members = split_states(read_weights(folder, manifest))
    check_file(folder / "training.json", manifest.training_sha256)
    overview = overview_type(**overview_arrays)
    training = read_json(folder / "training.json", list[TrainingProtein])
    if len(training) != overview.protein_count:
        raise UserError(f"{folder}: training.json is damaged or is another model's.")
    return ExportedModel(
        manifest.model,
        members,
        manifest.calibration,
        manifest.extraction,
        training,
        overview,
        manifest.tissue,
        manifest.sources,
        manifest.is_specific,
        manifest.verdict,
        manifest.test_calls,
    )


def read_manifest(folder: Path) -> TrainedManifest:
    manifest = open_manifest(folder, TRAINED, {MODEL_FORMAT: TrainedManifest})
    if manifest.model.name not in MODELS:
        raise newer_format(folder)
    _check_versions(folder, manifest)
    return manifest


def _check_versions(folder: Path, manifest: TrainedManifest) -> None:
    """An older fit still scores. Features that are now made in another way would mislead it."""
    spec, extraction = manifest.model, manifest.extraction
    recorded = extraction.versions | manifest.model_versions
    features = versions_of(spec.features, extraction)
    for name, version in (features | spec.versions).items():
        trained_with = recorded.get(name, 1)
        if trained_with > version or (trained_with < version and name in features):
            advice = "Upgrade Rhizoflow" if trained_with > version else "Train it again"
            raise UserError(
                f"{folder}: this model was trained with version {trained_with} of {name}, and "
                f"Rhizoflow {__version__} has version {version}. {advice}."
            )


def model_identity(folder: Path) -> str:
    """What shapes the raw scores, as it was written. The calibration does not."""
    written = read_json(folder / MANIFEST, dict[str, JsonValue])
    return digest([written[name] for name in ("model", "extraction", "weights_sha256")])
