"""A model as data, and the settings that each kind reads. Nothing here needs torch."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from rhizoflow.config.fields import PositiveNumber
from rhizoflow.config.training import TrainingConfig
from rhizoflow.features.source import Feature
from rhizoflow.models.registry import MODELS, Registration

Settings = TypeVar("Settings", bound=BaseModel)


@dataclass(frozen=True)
class ModelSpec:
    """All that is needed to build a model again."""

    name: str
    features: tuple[Feature, ...] = ()
    settings: dict[str, JsonValue] = field(default_factory=dict)  # as they are stored and hashed

    @classmethod
    def of(cls, name: str, features: Iterable[Feature], settings: BaseModel) -> Self:
        stored = to_jsonable_python(settings.model_dump(exclude_none=True))
        return cls(name, tuple(features), stored)

    def settings_as(self, kind: type[Settings]) -> Settings:
        return kind.model_validate(self.settings)

    @property
    def registration(self) -> Registration:
        return MODELS[self.name]

    @property
    def versions(self) -> dict[str, int]:
        """Today's version of this model and of its members, by name."""
        return {spec.name: spec.registration.version for spec in (self, *self.members)}

    @property
    def members(self) -> list["ModelSpec"]:
        """The models that an ensemble averages. Any other model has none."""
        return self.settings_as(EnsembleSettings).members if "members" in self.settings else []


class EnsembleSettings(BaseModel):
    members: list[ModelSpec]


class PenaltySettings(BaseModel):
    regularisation: PositiveNumber


class TrainingSettings(TrainingConfig):
    criterion: Literal["accuracy"] | None = None  # what chooses the epoch, if not the loss


class NetworkSettings(BaseModel):
    layers: list[int]
    attention: int
    hidden: int
    graph: Literal["hypergraph", "authors-hypergraph", "gcn", "unnormalised-gcn", "none"]
    neighbours: int
    training: TrainingSettings
