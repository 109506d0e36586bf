"""What the engine asks of a model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.spec import ModelSpec

if TYPE_CHECKING:
    from rhizoflow.compute import Compute

Input = TypeVar("Input")
Fitted = TypeVar("Fitted")


@dataclass(frozen=True)
class Examples(Generic[Input]):
    inputs: Sequence[Input]
    labels: np.ndarray

    @property
    def balancing_weights(self) -> np.ndarray:
        """Weights with a mean of 1 that give both classes the same total."""
        return np.asarray(len(self.labels) / (2 * np.bincount(self.labels)[self.labels]))


class Model(ABC, Generic[Input, Fitted]):
    """Holds no fitted state, so fits can run side by side over the same loaded inputs."""

    def __init__(self, spec: ModelSpec, compute: "Compute") -> None:
        self.spec, self.features, self.compute = spec, spec.features, compute

    @abstractmethod
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Input]:
        """Each protein's input. It must not depend on other proteins or on labels."""

    @abstractmethod
    def fit(self, train: Examples[Input], validation: Examples[Input], seed: int) -> Fitted:
        """`validation` is empty unless the model is registered as neural."""

    @abstractmethod
    def score(self, fitted: Fitted, inputs: Sequence[Input]) -> np.ndarray:
        """Probabilities, as if both classes were equally common."""


class ExportableModel(Model[Input, Entry]):
    """A model whose fitted state is plain arrays."""

    @property
    def explaining_features(self) -> tuple[Feature, ...]:
        """What `explain` reads, besides the model's own features."""
        return ()

    @abstractmethod
    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        """How much each residue adds to the protein's log-odds."""


def build_model(spec: ModelSpec, compute: "Compute") -> Model[object, object]:
    """Its inputs and fitted states are opaque: callers only hand them back to it."""
    module, _, class_name = spec.registration.location.rpartition(".")
    model_class = getattr(import_module(f"rhizoflow.{module}"), class_name)
    model: Model[object, object] = model_class(spec, compute)
    return model


def build_exportable(spec: ModelSpec, compute: "Compute") -> ExportableModel[object]:
    model: object = build_model(spec, compute)
    assert isinstance(model, ExportableModel), f"{spec.name} cannot be exported"
    return model


def join_states(states: Sequence[Entry]) -> Entry:
    return {
        f"{number}.{name}": array
        for number, state in enumerate(states)
        for name, array in state.items()
    }


def split_states(joined: Entry) -> list[Entry]:
    states: dict[int, Entry] = {}
    for full_name, array in joined.items():
        number, _, name = full_name.partition(".")
        states.setdefault(int(number), {})[name] = array
    return [states[number] for number in sorted(states)]
