"""The mean log-odds of several exportable models."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from rhizoflow.compute import Compute
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import (
    Examples,
    ExportableModel,
    build_exportable,
    join_states,
    split_states,
)
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.spec import ModelSpec

Inputs = tuple[object, ...]  # one for each member


class Ensemble(ExportableModel[Inputs]):
    def __init__(self, spec: ModelSpec, compute: Compute) -> None:
        super().__init__(spec, compute)
        self._members = [build_exportable(member, compute) for member in spec.members]

    @property
    def explaining_features(self) -> tuple[Feature, ...]:
        return tuple(feature for member in self._members for feature in member.explaining_features)

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Inputs]:
        by_member = [member.load(source, keys) for member in self._members]
        return {key: tuple(loaded[key] for loaded in by_member) for key in keys}

    def fit(self, train: Examples[Inputs], validation: Examples[Inputs], seed: int) -> Entry:
        # A member that is not neural stops on nothing, so it can learn from both.
        both = Examples(
            [*train.inputs, *validation.inputs], np.concatenate([train.labels, validation.labels])
        )
        states = []
        for number, member in enumerate(self._members):
            learnt = train if member.spec.registration.neural else both
            states.append(
                member.fit(_of_member(learnt, number), _of_member(validation, number), seed)
            )
        return join_states(states)

    def score(self, fitted: Entry, inputs: Sequence[Inputs]) -> np.ndarray:
        members = zip(self._members, split_states(fitted), zip(*inputs, strict=True), strict=True)
        scores = [log_odds(member.score(state, own)) for member, state, own in members]
        return np.asarray(expit(np.mean(scores, axis=0)))

    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        members = zip(self._members, split_states(fitted), strict=True)
        contributions = [member.explain(state, source, key) for member, state in members]
        return np.asarray(np.mean(contributions, axis=0))


def _of_member(examples: Examples[Inputs], number: int) -> Examples[object]:
    return Examples([protein[number] for protein in examples.inputs], examples.labels)
