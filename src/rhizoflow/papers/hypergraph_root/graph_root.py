"""Graph-Root (doi:10.2174/0115748936343410241008103219).

A GCN trunk, joined by a protein's place in the STRING network and by its InterPro domains.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from rhizoflow.compute import Compute
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, Model
from rhizoflow.models.hypergraph.batches import ProteinGraph
from rhizoflow.models.hypergraph.model import HypergraphRoot
from rhizoflow.models.spec import ModelSpec

DOMAIN_COMPONENTS = 1024


class Annotated(NamedTuple):
    protein: ProteinGraph
    network: np.ndarray  # empty without a STRING file
    domains: np.ndarray  # InterPro numbers


class DomainProjection:
    """An SVD of the training proteins' domain composition. No domains give zeros."""

    def __init__(self, training: Sequence[Annotated]) -> None:
        self._known = np.unique(np.concatenate([annotated.domains for annotated in training]))
        composition = self._composition(training)
        _, strengths, components = np.linalg.svd(composition, full_matrices=False)
        self._components = components[strengths > 1e-8][:DOMAIN_COMPONENTS]

    def _composition(self, inputs: Sequence[Annotated]) -> np.ndarray:
        return np.stack([np.isin(self._known, annotated.domains) for annotated in inputs]).astype(
            float
        )

    def attach(self, inputs: Sequence[Annotated]) -> list[ProteinGraph]:
        projected = self._composition(inputs) @ self._components.T
        proteins = []
        for (protein, network, _), domains in zip(inputs, projected, strict=True):
            extras = torch.tensor(np.concatenate([network, domains])).to(protein.extras)
            proteins.append(replace(protein, extras=extras))
        return proteins


class GraphRoot(Model[Annotated, tuple[DomainProjection, Entry]]):
    def __init__(self, spec: ModelSpec, compute: Compute) -> None:
        super().__init__(spec, compute)
        self._network = HypergraphRoot(spec, compute)

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Annotated]:
        def branch(kind: str) -> dict[str, np.ndarray]:
            if Feature(kind) not in self.features:
                return dict.fromkeys(keys, np.empty(0))
            return {key: entry["values"] for key, entry in source.read(Feature(kind), keys)}

        proteins = self._network.load(source, keys)
        network, domains = branch("network"), branch("domains")
        return {key: Annotated(proteins[key], network[key], domains[key]) for key in keys}

    def fit(
        self, train: Examples[Annotated], validation: Examples[Annotated], seed: int
    ) -> tuple[DomainProjection, Entry]:
        projection = DomainProjection(train.inputs)
        fitted = self._network.fit(
            Examples(projection.attach(train.inputs), train.labels),
            Examples(projection.attach(validation.inputs), validation.labels),
            seed,
        )
        return projection, fitted

    def score(
        self, fitted: tuple[DomainProjection, Entry], inputs: Sequence[Annotated]
    ) -> np.ndarray:
        projection, state = fitted
        return self._network.score(state, projection.attach(inputs))
