"""Hypergraph-Root (doi:10.1038/s41598-026-35110-7), and its ablations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from rhizoflow.compute import Compute, seeded
from rhizoflow.features.graphs import propagation_factors
from rhizoflow.features.source import FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, ExportableModel
from rhizoflow.models.hypergraph.batches import Batch, ProteinGraph
from rhizoflow.models.hypergraph.network import Head, Trunk
from rhizoflow.models.hypergraph.training import Trainer, log_odds
from rhizoflow.models.spec import ModelSpec, NetworkSettings

_RESIDUE_KINDS = ("blosum62", "pssm", "embedding")
_PROTEINS_READ_AT_ONCE = 256


class HypergraphRoot(ExportableModel[ProteinGraph]):
    def __init__(self, spec: ModelSpec, compute: Compute) -> None:
        super().__init__(spec, compute)
        self.settings = spec.settings_as(NetworkSettings)

    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, ProteinGraph]:
        # A few at a time, so the raw features are never all in memory beside the loaded ones.
        loaded: dict[str, ProteinGraph] = {}
        for start in range(0, len(keys), _PROTEINS_READ_AT_ONCE):
            batch = keys[start : start + _PROTEINS_READ_AT_ONCE]
            loaded.update(zip(batch, self._load(source, batch), strict=True))
        return loaded

    def _load(self, source: FeatureSource, keys: Sequence[str]) -> list[ProteinGraph]:
        residue_features, contacts = [], {}
        for feature in self.features:
            if feature.kind in _RESIDUE_KINDS:
                residue_features.append(dict(source.read(feature, keys)))
            elif feature.kind == "contacts":
                contacts = dict(source.read(feature, keys))
        graph, neighbours = self.settings.graph, self.settings.neighbours
        proteins = []
        for key in keys:
            columns = [entries[key]["values"] for entries in residue_features]
            values = np.hstack(columns, dtype=np.float16)
            factors = (
                [] if graph == "none" else propagation_factors(contacts[key], graph, neighbours)
            )
            proteins.append(ProteinGraph.build(values, factors, self.compute.device))
        # One block: thousands of small ones, among the temporaries, would fragment the heap.
        block = torch.cat([protein.values for protein in proteins])
        views = block.split([len(protein) for protein in proteins])
        return [
            replace(protein, values=view) for protein, view in zip(proteins, views, strict=True)
        ]

    def trainer(self, proteins: Sequence[ProteinGraph], seed: int) -> Trainer:
        """A fresh network whose inputs are standardised on these proteins."""
        totals = np.stack([protein.moments for protein in proteins]).sum(axis=0, dtype=np.float64)
        mean, mean_square = totals / sum(map(len, proteins))
        with seeded(seed):
            trunk = self._trunk(len(mean))
            head = Head(trunk.pooled_size + len(proteins[0].extras), self.settings.hidden)
        trunk.centre.copy_(torch.from_numpy(mean))
        trunk.scale.copy_(torch.from_numpy(np.maximum(mean_square - mean**2, 1e-6) ** -0.5))
        return Trainer(trunk, head, self.settings.training, self.compute, seed)

    def fit(
        self, train: Examples[ProteinGraph], validation: Examples[ProteinGraph], seed: int
    ) -> Entry:
        trunk, readout = self.trainer(train.inputs, seed).fit(train, validation)
        state = {**trunk.state_dict(), "readout": readout}
        return {name: values.cpu().numpy() for name, values in state.items()}

    def score(self, fitted: Entry, inputs: Sequence[ProteinGraph]) -> np.ndarray:
        logits = log_odds(*self._restore(fitted), inputs, self.compute)
        return logits.double().sigmoid().cpu().numpy()

    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        trunk, readout = self._restore(fitted)
        batch = Batch(self._load(source, [key]))
        with torch.no_grad():
            return trunk.contributions(batch, readout).cpu().numpy()

    def _trunk(self, inputs: int) -> Trunk:
        return Trunk(inputs, self.settings.layers, self.settings.attention)

    def _restore(self, fitted: Entry) -> tuple[Trunk, Tensor]:
        state = {
            name: torch.tensor(array, device=self.compute.device) for name, array in fitted.items()
        }
        readout = state.pop("readout")
        with torch.device("meta"):
            trunk = self._trunk(len(state["centre"]))
        trunk.load_state_dict(state, assign=True)
        return trunk, readout
