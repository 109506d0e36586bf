"""DHT-SVD-DNN's network: a branch for each protein, and then a fused layer."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from rhizoflow.compute import seeded
from rhizoflow.interactions.models.base import Partners
from rhizoflow.interactions.models.profiles.model import Fitted, ProfilePairs, side_by_side
from rhizoflow.models.base import Examples
from rhizoflow.models.stopping import best_epoch

WIDTH = 48
DROPOUT = 0.2
PAIRS_A_STEP = 128
MAX_EPOCHS = 100
PATIENCE = 10


class TwoBranchNetwork(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            nn.ModuleList([nn.Linear(inputs, WIDTH), nn.Linear(WIDTH, WIDTH)]) for _ in range(2)
        )
        self.fused, self.output = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(WIDTH, 1)

    def forward(self, pairs: Tensor, noise: torch.Generator | None = None) -> Tensor:
        """Log-odds. Dropout draws from `noise`, since fits run side by side."""

        def hidden(layer: nn.Module, values: Tensor) -> Tensor:
            values = functional.relu(layer(values))
            if noise is None:
                return values
            kept = torch.empty_like(values).bernoulli_(1 - DROPOUT, generator=noise)
            return values * kept / (1 - DROPOUT)

        outputs = []
        for branch, values in zip(self.branches, pairs.chunk(2, dim=1), strict=True):
            for layer in branch.children():
                values = hidden(layer, values)
            outputs.append(values)
        logits: Tensor = self.output(hidden(self.fused, torch.cat(outputs, dim=1)))
        return logits[:, 0]


class TwoBranch(ProfilePairs):
    def fit(self, train: Examples[Partners], validation: Examples[Partners], seed: int) -> Fitted:
        reduction, device = self._fit_reduction(train.inputs), self.compute.device
        pairs = self._tensor(side_by_side(reduction, train.inputs))
        held_pairs = self._tensor(side_by_side(reduction, validation.inputs))
        labels, held_labels = self._tensor(train.labels), self._tensor(validation.labels)
        with seeded(seed):
            network = TwoBranchNetwork(pairs.shape[1] // 2).to(device)
        noise = torch.Generator(device).manual_seed(seed)
        optimiser = torch.optim.Adam(network.parameters(), fused=True)
        loss = functional.binary_cross_entropy_with_logits

        def train_and_validate() -> float:
            order = torch.randperm(len(pairs), generator=noise, device=device)
            for rows in order.split(PAIRS_A_STEP):
                optimiser.zero_grad()
                loss(network(pairs[rows], noise), labels[rows]).backward()
                optimiser.step()
            with torch.no_grad():
                return loss(network(held_pairs), held_labels).item()

        best = best_epoch(train_and_validate, lambda: copy.deepcopy(network), MAX_EPOCHS, PATIENCE)
        return Fitted(reduction, best)

    @torch.no_grad()
    def score(self, fitted: Fitted, inputs: Sequence[Partners]) -> np.ndarray:
        logits = fitted.classifier(self._tensor(side_by_side(fitted.reduction, inputs)))
        return np.asarray(logits.double().sigmoid().cpu().numpy())

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.tensor(values, dtype=torch.float32, device=self.compute.device)
