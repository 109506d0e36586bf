"""Hypergraph-Root's layers: equations 2 to 5 of the paper."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from rhizoflow.models.hypergraph.batches import Batch

LEAKY_SLOPE = 0.2
_LARGEST_ATTENTION_LOGIT = 40  # far beyond what tanh lets training reach; keeps exp finite


class Trunk(nn.Module):
    """Convolutions and attention pooling, read out by one vector."""

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, layers: Sequence[int], attention: int) -> None:
        super().__init__()
        sizes = [inputs, *layers]
        # Standardising is an affine map that the first layer absorbs. It only speeds learning.
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.filters = nn.ModuleList(nn.Linear(*widths) for widths in pairwise(sizes))
        self.norms = nn.ModuleList(nn.LayerNorm(size) for size in layers)
        self.attention_hidden = nn.Linear(sizes[-1], attention)  # M2
        self.attention_heads = nn.Linear(attention, attention)  # M1
        self.pooled_size = attention * sizes[-1]

    def residue_features(self, batch: Batch) -> Tensor:
        """F, from equation 2."""
        if not self.filters:
            return (batch.values - self.centre) * self.scale
        values = batch.values
        for depth, (layer, norm) in enumerate(zip(self.filters, self.norms, strict=True)):
            assert isinstance(layer, nn.Linear)
            if depth:
                values = batch.propagate(functional.linear(values, layer.weight)) + layer.bias
            else:  # the inputs were propagated when loaded, and the weights standardise them
                weight = layer.weight * self.scale
                values = functional.linear(
                    values, weight, layer.bias - (weight * self.centre).sum(1)
                )
            values = functional.leaky_relu(norm(values), LEAKY_SLOPE, inplace=True)
        return values

    def _attend(self, batch: Batch, readout: Tensor) -> tuple[Tensor, Tensor]:
        """For each residue and head: its unnormalised attention, and that times its readout.

        Y = Flatten(MF) is only ever multiplied by one vector, so that product comes first.
        """
        features = self.residue_features(batch)
        logits = self.attention_heads(torch.tanh(self.attention_hidden(features))).float()
        weights = functional.hardtanh(
            logits, -_LARGEST_ATTENTION_LOGIT, _LARGEST_ATTENTION_LOGIT
        ).exp()
        by_head = readout[: self.pooled_size].view(weights.shape[1], -1)
        return weights, weights * functional.linear(features, by_head)

    def forward(self, batch: Batch, readout: Tensor) -> Tensor:
        """Each protein's log-odds."""
        weights, weighted = self._attend(batch, readout)
        with torch.autocast(readout.device.type, enabled=False):
            pooled = (batch.membership @ weighted) / (batch.membership @ weights)
            return pooled.sum(1) + batch.extras @ readout[self.pooled_size : -1] + readout[-1]

    def contributions(self, batch: Batch, readout: Tensor) -> Tensor:
        """Each residue's share of its protein's log-odds."""
        weights, weighted = self._attend(batch, readout)
        return (weighted / (batch.membership @ weights)[batch.owners]).sum(1)


class Head(nn.Module):
    """Equation 5's two linear layers. With nothing between them they fold into one vector."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, hidden)  # M3
        self.second = nn.Linear(hidden, 1)  # M4

    @torch.no_grad()
    def readout(self) -> Tensor:
        """A weight for each input, then the bias."""
        return torch.cat([self.second.weight[0] @ self.first.weight, self.second(self.first.bias)])

    @torch.no_grad()
    def set_gradients(self, of_readout: Tensor) -> None:
        """The chain rule by hand: autograd would allocate M3's 16 MB anew at every step."""
        first, second = self.first, self.second
        of_weights, of_bias = of_readout[:-1], of_readout[-1:]
        first.weight.grad = torch.outer(second.weight[0], of_weights, out=first.weight.grad)
        first.bias.grad = second.weight[0] * of_bias
        second.weight.grad = (first.weight @ of_weights + first.bias * of_bias)[None]
        second.bias.grad = of_bias.clone()
