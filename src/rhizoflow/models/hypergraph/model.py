"""Hypergraph-Root (doi:10.1038/s41598-026-35110-7), and its ablations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from rhizoflow.compute import seeded
from rhizoflow.features.graphs import propagation_factors
from rhizoflow.features.source import FeatureSource
from rhizoflow.io.store import Entry
from rhizoflow.models.base import Examples, ExportableModel
from rhizoflow.models.hypergraph.batches import Batch, Protein
from rhizoflow.models.hypergraph.network import Head, Trunk
from rhizoflow.models.hypergraph.training import Trainer, log_odds

_RESIDUE_KINDS = ("blosum62", "pssm", "embedding")
_PROTEINS_READ_AT_ONCE = 256


class HypergraphRoot(ExportableModel[Protein]):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, Protein]:
        # A few at a time, so the raw features are never all in memory beside the loaded ones.
        starts = range(0, len(keys), _PROTEINS_READ_AT_ONCE)
        runs = (self._load(source, keys[at : at + _PROTEINS_READ_AT_ONCE]) for at in starts)
        return dict(chain.from_iterable(runs))

    def _load(self, source: FeatureSource, keys: Sequence[str]) -> list[tuple[str, Protein]]:
        entries = {feature: dict(source.read(feature, keys)) for feature in self.features}
        columns = [own for feature, own in entries.items() if feature.kind in _RESIDUE_KINDS]
        contacts = next((own for f, own in entries.items() if f.kind == "contacts"), None)
        proteins = []
        for key in keys:
            values = np.hstack([own[key]["values"] for own in columns], dtype=np.float16)
            factors = []
            if contacts is not None:
                graph, neighbours = self.settings["graph"], self.settings["neighbours"]
                factors = propagation_factors(contacts[key], graph, neighbours)
            proteins.append(Protein.build(values, factors, self.compute.device))
        # One block: thousands of small ones, among the temporaries, would fragment the heap.
        views = torch.cat([one.values for one in proteins]).split(list(map(len, proteins)))
        return [
            (key, replace(one, values=view))
            for key, one, view in zip(keys, proteins, views, strict=True)
        ]

    def trainer(self, proteins: Sequence[Protein], seed: int) -> Trainer:
        """A fresh network whose inputs are standardised on these proteins."""
        totals = np.stack([protein.moments for protein in proteins]).sum(axis=0, dtype=np.float64)
        mean, mean_square = totals / sum(map(len, proteins))
        with seeded(seed):
            trunk = self._trunk(len(mean))
            head = Head(trunk.pooled_size + len(proteins[0].extras), self.settings["hidden"])
        trunk.centre.copy_(torch.from_numpy(mean))
        trunk.scale.copy_(torch.from_numpy(np.maximum(mean_square - mean**2, 1e-6) ** -0.5))
        return Trainer(trunk, head, self.settings["training"], self.compute, seed)

    def fit(self, train: Examples[Protein], validation: Examples[Protein], seed: int) -> Entry:
        trunk, readout = self.trainer(train.inputs, seed).fit(train, validation)
        state = {**trunk.state_dict(), "readout": readout}
        return {name: values.cpu().numpy() for name, values in state.items()}

    def score(self, fitted: Entry, inputs: Sequence[Protein]) -> np.ndarray:
        logits = log_odds(*self._restore(fitted), inputs, self.compute)
        return logits.double().sigmoid().cpu().numpy()

    def explain(self, fitted: Entry, source: FeatureSource, key: str) -> np.ndarray:
        trunk, readout = self._restore(fitted)
        with torch.no_grad():
            return (
                trunk.contributions(Batch([self.load(source, [key])[key]]), readout).cpu().numpy()
            )

    def _trunk(self, inputs: int) -> Trunk:
        return Trunk(inputs, self.settings["layers"], self.settings["attention"])

    def _restore(self, fitted: Entry) -> tuple[Trunk, Tensor]:
        state = {name: torch.tensor(v, device=self.compute.device) for name, v in fitted.items()}
        readout = state.pop("readout")
        with torch.device("meta"):
            trunk = self._trunk(len(state["centre"]))
        trunk.load_state_dict(state, assign=True)
        return trunk, readout
