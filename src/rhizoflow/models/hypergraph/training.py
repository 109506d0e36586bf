"""Training the network, stopped on a validation split."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rhizoflow.compute import Compute
from rhizoflow.errors import UserError
from rhizoflow.models.base import Examples
from rhizoflow.models.hypergraph.batches import Batch, Protein, in_batches
from rhizoflow.models.hypergraph.network import Head, Trunk

# A step's gradient is summed over batches of this size, which on a CPU stay in the cache.
CPU_BATCH_RESIDUES = 2_000
GPU_BATCH_RESIDUES = 64_000


def _batches(proteins: Sequence[Protein], compute: Compute) -> Iterator[tuple[slice, Batch]]:
    residues = GPU_BATCH_RESIDUES if compute.on_gpu else CPU_BATCH_RESIDUES
    return in_batches(proteins, residues, compute.row_multiple)


def log_odds(trunk: Trunk, readout: Tensor, inputs: Sequence[Protein], compute: Compute) -> Tensor:
    logits = []
    for _, batch in _batches(inputs, compute):
        with torch.no_grad(), compute.autocast():
            logits.append(trunk(batch, readout))
    return torch.cat(logits)


class Trainer:
    def __init__(
        self, trunk: Trunk, head: Head, settings: Mapping[str, Any], compute: Compute, seed: int
    ) -> None:
        self._trunk, self._head = trunk.to(compute.device), head.to(compute.device)
        self._settings, self._compute = settings, compute
        self._random = np.random.default_rng(seed)
        self._optimiser = torch.optim.Adam(
            [*trunk.parameters(), *head.parameters()],
            lr=settings["learning_rate"],
            weight_decay=settings["weight_decay"],
            fused=True,
        )
        self._scaler = torch.GradScaler(compute.device.type, enabled=compute.dtype == torch.float16)

    def fit(self, train: Examples[Protein], validation: Examples[Protein]) -> tuple[Trunk, Tensor]:
        """The trunk and readout of the best epoch."""
        best, best_epoch, best_cost = None, 0, math.inf
        for epoch in range(self._settings["max_epochs"]):
            self.run_epoch(train)
            readout = self._head.readout()
            cost = self._cost(readout, validation)
            if cost < best_cost:
                best, best_epoch, best_cost = (copy.deepcopy(self._trunk), readout), epoch, cost
            elif epoch - best_epoch >= self._settings["patience"]:
                break
        if best is None:
            raise UserError("Training diverged. Lower training.learning_rate.")
        return best

    def run_epoch(self, train: Examples[Protein]) -> None:
        order = self._random.permutation(len(train.labels))
        targets = self._targets(train)[:, torch.from_numpy(order)]
        size = self._settings["batch_size"]
        for start in range(0, len(order), size):
            proteins = [train.inputs[index] for index in order[start : start + size]]
            self._step(proteins, targets[:, start : start + size])

    def _step(self, proteins: Sequence[Protein], targets: Tensor) -> None:
        self._trunk.zero_grad()
        readout = self._head.readout().requires_grad_()
        for span, batch in _batches(proteins, self._compute):
            with self._compute.autocast():
                logits = self._trunk(batch, readout)
            loss = _total_loss(logits, targets[:, span]) / self._settings["batch_size"]
            self._scaler.scale(loss).backward()
        assert readout.grad is not None
        self._head.set_gradients(readout.grad)
        self._scaler.step(self._optimiser)
        self._scaler.update()

    def _cost(self, readout: Tensor, validation: Examples[Protein]) -> float:
        logits = log_odds(self._trunk, readout, validation.inputs, self._compute)
        targets = self._targets(validation)
        if self._settings.get("criterion") == "accuracy":
            return -((logits > 0) == targets[0]).sum().item()
        return _total_loss(logits, targets).item()

    def _targets(self, examples: Examples[Protein]) -> Tensor:
        """Labels in row 0, and their weights in row 1."""
        rows = np.stack([examples.labels, examples.balancing_weights])
        return torch.tensor(rows, dtype=torch.float32, device=self._compute.device)


def _total_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, targets[0], targets[1], reduction="sum"
    )
