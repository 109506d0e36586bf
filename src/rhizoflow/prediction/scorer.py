"""An exported model at work."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.compute import Compute
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature, FeaturesInMemory
from rhizoflow.io.store import Entry
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel, TrainingProtein
from rhizoflow.models.neighbours import mapped_features, nearest
from rhizoflow.prediction.featuriser import Featuriser
from rhizoflow.prediction.queries import Window
from rhizoflow.prediction.supplies import Supplies

NEIGHBOURS_SHOWN = 3


class Explanation(NamedTuple):
    window: Window
    contributions: np.ndarray  # each residue's, to the log-odds
    neighbours: list[tuple[TrainingProtein, float]]


class Scorer:
    def __init__(
        self,
        exported: ExportedModel,
        supplies: Supplies,
        weights: Mapping[str, Weights],
        compute: Compute,
    ) -> None:
        self._exported, self._means = exported, (exported.extraction, supplies, weights, compute)
        self._model: Any = exported.spec.build(compute)

    def score(self, windows: Iterable[Window]) -> Iterator[tuple[str, Entry]]:
        """Each window's key and raw log-odds, as the store keeps them."""
        features = self._exported.spec.features
        with threadpool_limits(1):
            for source in Featuriser(features, *self._means).stream(windows):
                keys = list(source.sequences)
                inputs = list(map(self._model.load(source, keys).__getitem__, keys))
                members = [self._model.score(fitted, inputs) for fitted in self._exported.members]
                for key, score in zip(keys, log_odds(np.stack(members)).mean(axis=0), strict=True):
                    yield key, {"values": np.array([score, _lacks_hits(source, key)])}

    def explain(self, windows: list[Window]) -> Iterator[Explanation]:
        exported, by_key = self._exported, {window.key: window for window in windows}
        features = exported.spec.features + self._model.explaining_features
        for source in Featuriser(features, *self._means).stream(windows):
            keys = list(source.sequences)
            for key, own in describe_proteins(source, mapped_features(exported.spec), keys).items():
                parts = [self._model.explain(fitted, source, key) for fitted in exported.members]
                rows = nearest(exported.atlas, own, NEIGHBOURS_SHOWN)
                neighbours = [(exported.training[row], similarity) for row, similarity in rows]
                yield Explanation(by_key[key], np.mean(parts, axis=0), neighbours)


def _lacks_hits(source: FeaturesInMemory, key: str) -> bool:
    pssms = source.entries.get(Feature("pssm"))
    return pssms is not None and not pssms[key]["has_hits"]
