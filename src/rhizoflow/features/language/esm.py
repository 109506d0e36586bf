"""ESM-2: embeddings and the contact map from one forward pass.

A batch is one row of tokens, and attention runs protein by protein. The contact head is
linear before its sigmoid, so each head's attention is added to one running sum and then dropped.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface, EsmModel, EsmTokenizer
from transformers.models.esm.modeling_esm import EsmLayer, EsmSelfAttention

from rhizoflow.compute import Compute
from rhizoflow.features.language.checkpoint import load_checkpoint
from rhizoflow.features.language.encoder import Encoder, Encoding
from rhizoflow.features.language.weights import Weights

_CACHED_ATTENTION_VALUES = 250_000  # heads are grouped so that their attention stays in the cache


@dataclass
class _Batch:
    spans: list[slice]  # each protein's tokens, with its start and end tokens
    rotation: Tensor  # tokens x 1 x half a head, complex
    head_weights: Tensor | None  # layers x heads, when contacts are wanted
    contact_sums: list[Tensor]


def _rotate(values: Tensor, rotation: Tensor) -> Tensor:
    """Rotary positions as one complex product. Query and key get the same order of columns."""
    first, second = values[0].transpose(0, 1).float().chunk(2, dim=-1)
    rotated = torch.view_as_real(torch.complex(first, second).mul_(rotation))
    return rotated.flatten(2).to(values.dtype).transpose(0, 1)


def _attend(
    module: EsmSelfAttention,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: Tensor | None,
    *,
    batch: _Batch,
    **_options: object,
) -> tuple[Tensor, None]:
    query, key, value = _rotate(query, batch.rotation), _rotate(key, batch.rotation), value[0]
    output = torch.zeros_like(value)
    for protein, span in enumerate(batch.spans):
        queries, keys, values = (whole[:, span].contiguous() for whole in (query, key, value))
        if batch.head_weights is None:
            # ESM has scaled the query already.
            output[:, span] = functional.scaled_dot_product_attention(
                queries[None], keys[None], values[None], scale=1.0
            )[0]
        else:
            weights, total = batch.head_weights[module.layer_idx], batch.contact_sums[protein]
            with torch.autocast(value.device.type, enabled=False):
                output[:, span] = _attend_and_sum(
                    queries.float(), keys.float(), values.float(), weights, total
                )
    return output.transpose(0, 1)[None], None


def _attend_and_sum(
    queries: Tensor, keys: Tensor, values: Tensor, weights: Tensor, total: Tensor
) -> Tensor:
    """Attention output of one protein. Adds half of this layer's contact logits to `total`."""
    heads, tokens, _ = queries.shape
    step = heads if queries.is_cuda else max(1, _CACHED_ATTENTION_VALUES // tokens**2)
    keys = keys.transpose(1, 2).contiguous()
    # Transposed, the narrow side of the product is its rows, which BLAS handles far better.
    values = values.transpose(1, 2).contiguous()
    output = torch.empty_like(values)
    sums = queries.new_empty(heads, tokens - 2)
    scratch = queries.new_empty(min(step, heads), tokens, tokens)
    for start in range(0, heads, step):
        group = slice(start, start + step)
        attention = torch.bmm(queries[group], keys[group], out=scratch[: len(queries[group])])
        torch.softmax(attention, dim=-1, out=attention)
        torch.bmm(values[group], attention.transpose(1, 2), out=output[group])
        total.view(1, -1).addmm_(weights[None, group], attention.flatten(1))
        residues = attention[:, 1:-1]
        sums[group] = residues.sum(1)[:, 1:-1] + residues[:, :, 1:-1].sum(2)
    # Every head's average-product correction at once, as one low-rank product.
    scaled = sums * (weights / sums.sum(1))[:, None]
    total[1:-1, 1:-1].addmm_(scaled.T, sums, alpha=-0.5)
    return output.transpose(1, 2)


AttentionInterface.register("rhizoflow", _attend)


class Esm(Encoder):
    def __init__(
        self, weights: Weights, layers: Sequence[int], contacts: bool, compute: Compute
    ) -> None:
        super().__init__(compute)
        self._vocabulary = EsmTokenizer.from_pretrained(weights.folder).get_vocab()
        self._model = load_checkpoint(
            EsmModel,
            weights,
            contacts,
            add_pooling_layer=False,
            attn_implementation="rhizoflow",
            dtype=torch.float32,
        )
        nn.Module.to(self._model, compute.device)
        self._layers, self._contacts = set(layers), contacts
        self._depth = weights.layers if contacts else max(layers)
        self._blocks = cast(list[EsmLayer], list(self._model.encoder.layer))[: self._depth]
        for index, block in enumerate(self._blocks):
            block.attention.self.layer_idx = index
            block.attention.self.position_embedding_type = None  # _attend rotates instead
            fused = nn.Sequential(block.intermediate.dense, nn.GELU())
            block.set_submodule("intermediate", fused)
            for module in block.modules():
                if isinstance(module, nn.Linear):
                    module.to(compute.dtype)

    def encode_batch(self, sequences: Sequence[str]) -> list[Encoding]:
        with self.compute.autocast():
            return self._forward(sequences)

    def _forward(self, sequences: Sequence[str]) -> list[Encoding]:
        model, device = self._model, self.compute.device
        tokens = [
            self._vocabulary[token]
            for sequence in sequences
            for token in ("<cls>", *sequence, "<eos>")
        ]
        spare = -len(tokens) % self.compute.row_multiple
        tokens += [self._vocabulary["<pad>"]] * spare
        batch = self._describe([len(sequence) + 2 for sequence in sequences], spare)
        hidden = model.embeddings(input_ids=torch.tensor([tokens], device=device))
        states = {}
        for layer, block in enumerate(self._blocks, start=1):
            hidden = block(hidden, batch=batch)
            if layer in self._layers:
                # Inner layers get the final normalisation too: raw, they overflow float16.
                states[layer] = model.encoder.emb_layer_norm_after(hidden[0]).float().cpu().numpy()
        return [
            Encoding(
                {layer: values[span][1:-1] for layer, values in states.items()},
                self._contact_map(batch.contact_sums[protein]) if self._contacts else None,
            )
            for protein, span in enumerate(batch.spans)
        ]

    def _describe(self, sizes: list[int], spare: int) -> _Batch:
        model, device = self._model, self.compute.device
        ends = torch.tensor(sizes).cumsum(0).tolist()
        spans = [slice(end - size, end) for size, end in zip(sizes, ends, strict=True)]
        positions = torch.cat([torch.arange(size) for size in (*sizes, spare)]).to(device)
        assert model.rotary_emb is not None
        angles = positions[:, None, None] * model.rotary_emb.inv_freq
        rotation = torch.polar(torch.ones_like(angles), angles)
        if not self._contacts:
            return _Batch(spans, rotation, None, [])
        head_weights = model.contact_head.regression.weight.view(self._depth, -1)
        sums = [torch.zeros(size, size, device=device) for size in sizes]
        return _Batch(spans, rotation, head_weights, sums)

    def _contact_map(self, total: Tensor) -> np.ndarray:
        half = total[1:-1, 1:-1]
        bias = self._model.contact_head.regression.bias
        return torch.sigmoid(half + half.T + bias).cpu().numpy()
