"""Training the network, stopped on a validation split."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from rhizoflow.compute import Compute, in_batches
from rhizoflow.models.base import Examples
from rhizoflow.models.hypergraph.batches import Batch, ProteinGraph
from rhizoflow.models.hypergraph.network import Head, Trunk
from rhizoflow.models.spec import TrainingSettings
from rhizoflow.models.stopping import best_epoch

# A step's gradient is summed over batches of this size, which on a CPU stay in the cache.
CPU_BATCH_RESIDUES = 2_000
GPU_BATCH_RESIDUES = 64_000


def _batches(proteins: Sequence[ProteinGraph], compute: Compute) -> Iterator[Batch]:
    residues = GPU_BATCH_RESIDUES if compute.on_gpu else CPU_BATCH_RESIDUES
    return (Batch(run, compute.row_multiple) for run in in_batches(proteins, residues))


def log_odds(
    trunk: Trunk, readout: Tensor, inputs: Sequence[ProteinGraph], compute: Compute
) -> Tensor:
    logits = []
    for batch in _batches(inputs, compute):
        with torch.no_grad(), compute.autocast():
            logits.append(trunk(batch, readout))
    return torch.cat(logits)


class Trainer:
    def __init__(
        self, trunk: Trunk, head: Head, settings: TrainingSettings, compute: Compute, seed: int
    ) -> None:
        self._trunk, self._head = trunk.to(compute.device), head.to(compute.device)
        self._settings, self._compute = settings, compute
        self._random = np.random.default_rng(seed)
        self._optimiser = torch.optim.Adam(
            [*trunk.parameters(), *head.parameters()],
            lr=settings.learning_rate,
            weight_decay=settings.weight_decay,
            fused=True,
        )
        self._scaler = torch.GradScaler(compute.device.type, enabled=compute.dtype == torch.float16)

    def fit(
        self, train: Examples[ProteinGraph], validation: Examples[ProteinGraph]
    ) -> tuple[Trunk, Tensor]:
        """The trunk and readout of the best epoch."""

        def train_and_validate() -> float:
            self.run_epoch(train)
            return self._cost(self._head.readout(), validation)

        def snapshot() -> tuple[Trunk, Tensor]:
            return copy.deepcopy(self._trunk), self._head.readout()

        settings = self._settings
        return best_epoch(train_and_validate, snapshot, settings.max_epochs, settings.patience)

    def run_epoch(self, train: Examples[ProteinGraph]) -> None:
        order = self._random.permutation(len(train.labels))
        targets = self._targets(train)[:, torch.from_numpy(order)]
        size = self._settings.batch_size
        for start in range(0, len(order), size):
            proteins = [train.inputs[index] for index in order[start : start + size]]
            self._step(proteins, targets[:, start : start + size])

    def _step(self, proteins: Sequence[ProteinGraph], targets: Tensor) -> None:
        self._trunk.zero_grad()
        readout = self._head.readout().requires_grad_()
        for batch in _batches(proteins, self._compute):
            with self._compute.autocast():
                logits = self._trunk(batch, readout)
            own, targets = targets.tensor_split([len(logits)], dim=1)
            loss = _total_loss(logits, own) / self._settings.batch_size
            self._scaler.scale(loss).backward()
        assert readout.grad is not None
        self._head.set_gradients(readout.grad)
        self._scaler.step(self._optimiser)
        self._scaler.update()

    def _cost(self, readout: Tensor, validation: Examples[ProteinGraph]) -> float:
        logits = log_odds(self._trunk, readout, validation.inputs, self._compute)
        targets = self._targets(validation)
        if self._settings.criterion == "accuracy":
            return -((logits > 0) == targets[0]).sum().item()
        return _total_loss(logits, targets).item()

    def _targets(self, examples: Examples[ProteinGraph]) -> Tensor:
        """Labels in row 0, and their weights in row 1."""
        rows = np.stack([examples.labels, examples.balancing_weights])
        return torch.tensor(rows, dtype=torch.float32, device=self._compute.device)


def _total_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, targets[0], targets[1], reduction="sum"
    )
