"""The mean log-odds of several exportable models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import expit

from rhizoflow.compute import Compute
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store import Entry
from rhizoflow.models.base import Examples, ExportableModel, join_states, split_states
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.registry import ModelSpec

Inputs = tuple[Any, ...]  # one for each member


class Ensemble(ExportableModel[Inputs]):
    def __init__(self, spec: ModelSpec, compute: Compute) -> None:
        super().__init__(spec, compute)
        self._specs = [ModelSpec.from_json(member) for member in spec.settings["members"]]
        self._members: list[Any] = [member.build(compute) for member in self._specs]

    @property
    def explaining_features(self) -> tuple[Feature, ...]:
        return tuple(f for member in self._members for f in member.explaining_features)

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Inputs]:
        loaded = [member.load(source, keys) for member in self._members]
        return {key: tuple(own[key] for own in loaded) for key in keys}

    def fit(self, train: Examples[Inputs], validation: Examples[Inputs], seed: int) -> Entry:
        states = []
        for number, (spec, member) in enumerate(zip(self._specs, self._members, strict=True)):
            own_train, own_validation = (
                Examples([inputs[number] for inputs in part.inputs], part.labels)
                for part in (train, validation)
            )
            if not spec.registration.neural:  # it stops on nothing, so it can learn from both
                labels = np.concatenate([train.labels, validation.labels])
                own_train = Examples([*own_train.inputs, *own_validation.inputs], labels)
            states.append(member.fit(own_train, own_validation, seed))
        return join_states(states)

    def score(self, fitted: Entry, inputs: Sequence[Inputs]) -> np.ndarray:
        members = zip(self._members, split_states(fitted), zip(*inputs, strict=True), strict=True)
        scores = [log_odds(member.score(state, own)) for member, state, own in members]
        return np.asarray(expit(np.mean(scores, axis=0)))

    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        members = zip(self._members, split_states(fitted), strict=True)
        return np.asarray(np.mean([m.explain(state, source, key) for m, state in members], axis=0))
