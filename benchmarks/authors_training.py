"""The authors' training schedule, written from its description, as a baseline for speed.

One protein at a time with a dense operator, positives before negatives, a step every 256
proteins, for the 83 epochs that their rule needs at the least.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

EPOCHS = 83
PROTEINS_A_STEP = 256
RATE = WEIGHT_DECAY = 1e-4


class Dense(NamedTuple):
    values: Tensor
    operator: Tensor
    label: int


class DenseNetwork(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList([nn.Linear(width, 256), nn.Linear(256, 64)])
        self.norms = nn.ModuleList([nn.LayerNorm(256), nn.LayerNorm(64)])
        self.attention = nn.Sequential(nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, 64))
        self.head = nn.Sequential(nn.Linear(64 * 64, 1024), nn.Linear(1024, 1))

    def forward(self, protein: Dense) -> Tensor:
        values = protein.values
        for layer, norm in zip(self.filters, self.norms, strict=True):
            values = functional.leaky_relu(norm(protein.operator @ layer(values)), 0.2)
        return self.head((self.attention(values).softmax(dim=0).T @ values).flatten())[0]


def fit_and_score(train: Sequence[Dense], scored: Sequence[Dense]) -> np.ndarray:
    """The scores after the last epoch. Their choice of epoch on the scored fold is left out."""
    torch.manual_seed(1)
    network = DenseNetwork(train[0].values.shape[1])
    optimiser = torch.optim.Adam(network.parameters(), lr=RATE, weight_decay=WEIGHT_DECAY)
    ordered = sorted(train, key=lambda protein: -protein.label)
    for _ in range(EPOCHS):
        for start in range(0, len(ordered), PROTEINS_A_STEP):
            optimiser.zero_grad()
            for protein in ordered[start : start + PROTEINS_A_STEP]:
                target = torch.tensor(float(protein.label))
                functional.binary_cross_entropy_with_logits(network(protein), target).backward()
            optimiser.step()
    with torch.no_grad():
        return np.array([network(protein).item() for protein in scored])
