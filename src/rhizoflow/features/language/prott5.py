"""ProtT5's encoder. transformers loads it, and the pass through its layers is written here.

A batch is one row of tokens, and attention runs protein by protein, so nothing is padded. T5's
running sum outgrows float16. It alone is kept in float32, where transformers would also run a
third of the products in float32, which a GPU does over ten times more slowly.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import T5EncoderModel, T5Tokenizer
from transformers.models.t5.modeling_t5 import T5LayerFF, T5LayerNorm, T5LayerSelfAttention

from rhizoflow.compute import Compute
from rhizoflow.errors import UserError
from rhizoflow.features.language.checkpoint import load_checkpoint
from rhizoflow.features.language.encoder import Encoder, Encoding
from rhizoflow.features.language.weights import Weights

_HEADROOM = 256  # a layer's output is rounded at this fraction of its size, so float16 holds it
_CPU_UNITS_AT_ONCE = 2048  # of the 16,384 in a feed-forward layer, so that they stay in the cache
_ALIGNMENT = 16  # a GPU's attention copies a bias whose rows do not start at multiples of this


class _AsStored(T5EncoderModel):
    """transformers widens none of its weights, so they can stay mapped from their file."""

    def post_init(self) -> None:
        super().post_init()  # type: ignore[no-untyped-call]
        self._keep_in_fp32_modules = []


class ProtT5(Encoder):
    def __init__(self, weights: Weights, compute: Compute) -> None:
        super().__init__(compute)
        self._weights = weights
        self._tokenizer = T5Tokenizer.from_pretrained(weights.folder)
        self._stack = load_checkpoint(_AsStored, weights, dtype="auto").encoder
        # On a CPU each weight is converted as it is used, which more than halves the memory.
        if compute.on_gpu:
            for module in self._stack.modules():
                if isinstance(module, nn.Linear):
                    module.to(compute.device, compute.dtype)
            nn.Module.to(self._stack, compute.device)
        self._blocks = [
            cast(tuple[T5LayerSelfAttention, T5LayerFF], block.layer) for block in self._stack.block
        ]

    def encode_batch(self, sequences: Sequence[str]) -> list[Encoding]:
        sizes = [len(sequence) + 1 for sequence in sequences]  # with the end token
        spans = [slice(*ends) for ends in pairwise([0, *accumulate(sizes)])]
        hidden = self._stack.embed_tokens(self._tokens(sequences)).float()
        bias = self._position_bias(max(sizes))
        for attention, feed_forward in self._blocks:
            self._add_attention(hidden, attention, spans, bias)
            self._add_feed_forward(hidden, feed_forward)
        states = _normalised(hidden, self._stack.final_layer_norm).cpu().numpy()
        return [Encoding({self._weights.layers: states[span][:-1]}, None) for span in spans]

    def _tokens(self, sequences: Sequence[str]) -> Tensor:
        # Without the spaces, a whole protein silently becomes one unknown token.
        rows = self._tokenizer([" ".join(sequence) for sequence in sequences])["input_ids"]
        for row, sequence in zip(rows, sequences, strict=True):
            if len(row) != len(sequence) + 1 or self._tokenizer.unk_token_id in row:
                raise UserError(f"{self._weights.name} does not have ProtT5's one token a residue.")
        tokens = [token for row in rows for token in row]
        tokens += [self._tokenizer.pad_token_id] * (-len(tokens) % self.compute.row_multiple)
        return torch.tensor(tokens, device=self.compute.device)

    def _position_bias(self, tokens: int) -> Tensor:
        """It depends on distances alone, so its corner serves a shorter protein."""
        first_attention, _ = self._blocks[0]
        size = tokens + -tokens % _ALIGNMENT
        bias: Tensor = first_attention.SelfAttention.compute_bias(size, size)
        return bias.contiguous().to(self.compute.dtype)

    def _add_attention(
        self, hidden: Tensor, layer: T5LayerSelfAttention, spans: list[slice], bias: Tensor
    ) -> None:
        attention, dtype = layer.SelfAttention, self.compute.dtype
        inputs = _normalised(hidden, layer.layer_norm).to(dtype)
        queries, keys, values = (
            functional.linear(inputs, projection.weight.to(dtype))
            .view(1, len(inputs), attention.n_heads, -1)
            .transpose(1, 2)
            for projection in (attention.q, attention.k, attention.v)
        )
        output = torch.zeros_like(values)
        for span in spans:
            size = span.stop - span.start
            output[:, :, span] = functional.scaled_dot_product_attention(
                queries[:, :, span],
                keys[:, :, span],
                values[:, :, span],
                attn_mask=bias[:, :, :size, :size],
                scale=1.0,  # T5 does not scale its queries
            )
        _add_product(hidden, output[0].transpose(0, 1).flatten(1), attention.o.weight)

    def _add_feed_forward(self, hidden: Tensor, layer: T5LayerFF) -> None:
        dense, dtype = layer.DenseReluDense, self.compute.dtype
        inputs = _normalised(hidden, layer.layer_norm).to(dtype)
        widening, narrowing = dense.get_parameter("wi.weight"), dense.wo.weight
        step = len(widening) if self.compute.on_gpu else _CPU_UNITS_AT_ONCE
        for start in range(0, len(widening), step):
            units = slice(start, start + step)
            active = functional.linear(inputs, widening[units].to(dtype)).relu_()
            _add_product(hidden, active, narrowing[:, units])


def _normalised(hidden: Tensor, norm: T5LayerNorm) -> Tensor:
    weight = norm.weight.float()
    return functional.rms_norm(hidden, weight.shape, weight, norm.variance_epsilon)


def _add_product(hidden: Tensor, values: Tensor, weight: Tensor) -> None:
    """`alpha` scales the sums of products while they are still in float32."""
    weight = weight.to(values.dtype)
    small = torch.addmm(values.new_zeros(()), values, weight.T, beta=0, alpha=1 / _HEADROOM)
    hidden.add_(small, alpha=_HEADROOM)
