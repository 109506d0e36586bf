"""An exported model: JSON and safetensors, so that opening one runs no code."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.io.files import digest, file_digest, read_json, replacing, write_json
from rhizoflow.io.store import Entry
from rhizoflow.models.base import join_states, split_states
from rhizoflow.models.calibration import Calibration
from rhizoflow.models.registry import MODELS, ModelSpec

MODEL_FORMAT = 1
_KEY_PREFIX = 16  # enough to recognise a training protein, at half the size


class TrainingProtein(NamedTuple):
    key: str  # a prefix of it
    id: str
    label: int
    species: str


@dataclass(frozen=True)
class ExportedModel:
    spec: ModelSpec
    members: list[Entry]  # fitted states, whose log-odds are averaged
    calibration: Calibration
    extraction: dict[str, Any]  # how its features were made, so that predict makes them alike
    training: list[TrainingProtein]
    atlas: Entry  # of the training proteins, in their order: a map, or the pairs among them

    def save(self, folder: Path) -> None:
        arrays = join_states([self.atlas, *self.members])
        with replacing(folder / "weights.safetensors") as scratch:
            scratch.write_bytes(
                save({name: np.asarray(a, order="C") for name, a in arrays.items()})
            )
        training = [protein._replace(key=protein.key[:_KEY_PREFIX]) for protein in self.training]
        write_json(folder / "training.json", training, indent=None)
        description = {
            "format": MODEL_FORMAT,
            "rhizoflow": __version__,
            "model": asdict(self.spec),
            "calibration": asdict(self.calibration),
            "extraction": self.extraction,
            "weights_sha256": file_digest(folder / "weights.safetensors"),
        }
        write_json(folder / "model.json", description)

    @classmethod
    def load(cls, folder: Path, of_pairs: bool = False) -> Self:
        description = read_description(folder)
        if MODELS[description["model"]["name"]].of_pairs != of_pairs:
            command = "predict" if of_pairs else "predict-pairs"
            raise UserError(f"{folder}: this model is for `rhizoflow {command}`.")
        try:
            if file_digest(folder / "weights.safetensors") != description["weights_sha256"]:
                raise UserError(f"{folder}: weights.safetensors is damaged or is another model's.")
            atlas, *members = split_states(load_file(folder / "weights.safetensors"))
            return cls(
                ModelSpec.from_json(description["model"]),
                members,
                Calibration(**description["calibration"]),
                description["extraction"],
                [TrainingProtein(*row) for row in read_json(folder / "training.json")],
                atlas,
            )
        except (SafetensorError, ValueError, KeyError, TypeError) as error:
            raise UserError(f"{folder}: the model is damaged ({error!r}).") from error

    def training_labels(self, keys: list[str]) -> list[int | None]:
        """The label that the model learnt for each sequence, or None if it never saw it."""
        return [None if row is None else self.training[row].label for row in self.rows_of(keys)]

    def rows_of(self, keys: list[str]) -> list[int | None]:
        """Each sequence's place among the training proteins."""
        rows = {protein.key: row for row, protein in enumerate(self.training)}
        return [rows.get(key[:_KEY_PREFIX]) for key in keys]


def read_description(folder: Path) -> dict[str, Any]:
    if not (folder / "model.json").is_file():
        raise UserError(f"{folder} is not a model folder: it has no model.json.")
    try:
        description = dict(read_json(folder / "model.json"))
        is_known = description["format"] <= MODEL_FORMAT and description["model"]["name"] in MODELS
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{folder}: model.json is damaged ({error!r}).") from error
    if not is_known:
        raise UserError(f"{folder}: this model has a newer format. Upgrade Rhizoflow.")
    return description


def model_identity(folder: Path) -> str:
    """What shapes the raw scores. The calibration does not."""
    description = read_description(folder)
    return digest([description[name] for name in ("model", "extraction", "weights_sha256")])
