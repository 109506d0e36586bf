"""Proteins as tensors, and batches of them laid end to end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, Protocol, Self

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn import functional


class Sparse(NamedTuple):
    """A square sparse matrix, row by row."""

    columns: Tensor
    weights: Tensor
    row_sizes: Tensor

    @classmethod
    def from_scipy(cls, matrix: csr_array, device: torch.device) -> Self:
        return cls(
            torch.tensor(matrix.indices, dtype=torch.int32, device=device),
            torch.tensor(matrix.data, dtype=torch.float32, device=device),
            torch.tensor(np.diff(matrix.indptr), dtype=torch.int32, device=device),
        )

    def times(self, values: Tensor) -> Tensor:
        starts = self.row_sizes.cumsum(0, dtype=torch.int32) - self.row_sizes
        return functional.embedding_bag(
            self.columns, values, starts, mode="sum", per_sample_weights=self.weights
        )


def multiply(factors: Sequence[Sparse], values: Tensor) -> Tensor:
    for factor in reversed(factors):
        values = factor.times(values)
    return values


class _Context(Protocol):
    factors: Sequence[Sparse]


class _SymmetricProduct(torch.autograd.Function):
    """The operator is symmetric, so its gradient is the same quick gather, not a scatter."""

    @staticmethod
    def forward(context: _Context, values: Tensor, factors: Sequence[Sparse]) -> Tensor:
        context.factors = factors
        return multiply(factors, values)

    @staticmethod
    def backward(context: _Context, gradient: Tensor) -> tuple[Tensor, None]:
        return multiply(context.factors, gradient.contiguous()), None


@dataclass(frozen=True)
class ProteinGraph:
    values: Tensor  # L x features in float16, already multiplied by the operator: G(XW) = (GX)W
    factors: tuple[Sparse, ...]  # whose product is the operator; none without a graph
    moments: np.ndarray  # each column's sum and sum of squares
    extras: Tensor  # values of the whole protein that join the pooled ones

    def __len__(self) -> int:
        return len(self.values)

    @classmethod
    def build(cls, values: np.ndarray, factors: Sequence[csr_array], device: torch.device) -> Self:
        sparse = tuple(Sparse.from_scipy(factor, device) for factor in factors)
        propagated = multiply(sparse, torch.tensor(values, device=device).float())
        moments = torch.stack([propagated.sum(0), propagated.square().sum(0)])
        extras = torch.empty(0, device=device)
        return cls(propagated.half(), sparse, moments.cpu().numpy(), extras)


class Batch:
    """Built from sizes that the host knows, so it never waits for a GPU."""

    def __init__(self, proteins: Sequence[ProteinGraph], row_multiple: int = 1) -> None:
        """Rows of zeros, which belong to no protein, fill it up to a multiple of `row_multiple`."""
        self._device = proteins[0].values.device
        lengths = [len(protein) for protein in proteins]
        self._spare = -sum(lengths) % row_multiple
        filling = proteins[0].values.new_zeros(self._spare, proteins[0].values.shape[1])
        self.values = torch.empty(sum(lengths) + self._spare, filling.shape[1], device=self._device)
        torch.cat([*(protein.values for protein in proteins), filling], out=self.values)
        self.extras = torch.stack([protein.extras for protein in proteins])
        self.owners = self._repeat(range(len(proteins) + 1), [*lengths, self._spare])
        rows = torch.arange(len(proteins), device=self._device)
        self.membership = (rows[:, None] == self.owners).float()  # proteins x residues
        starts = [0, *accumulate(lengths[:-1])]
        self._factors = [
            self._block_diagonal(blocks, starts)
            for blocks in zip(*(protein.factors for protein in proteins), strict=True)
        ]

    def propagate(self, values: Tensor) -> Tensor:
        if not self._factors:
            return values
        product: Tensor = _SymmetricProduct.apply(values.float(), self._factors)  # type: ignore[no-untyped-call]
        return product

    def _repeat(self, values: Sequence[int], counts: Sequence[int]) -> Tensor:
        pair = torch.tensor([list(values), list(counts)], dtype=torch.int32)
        on_device, times = pair.to(self._device, non_blocking=True)
        return torch.repeat_interleave(on_device, times, output_size=sum(counts))

    def _block_diagonal(self, blocks: Sequence[Sparse], starts: Sequence[int]) -> Sparse:
        columns, weights, row_sizes = (torch.cat(parts) for parts in zip(*blocks, strict=True))
        columns += self._repeat(starts, [len(block.columns) for block in blocks])
        return Sparse(columns, weights, functional.pad(row_sizes, (0, self._spare)))
