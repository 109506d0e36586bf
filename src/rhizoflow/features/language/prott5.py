"""ProtT5's encoder."""

from collections.abc import Sequence

from torch import nn
from transformers import T5EncoderModel, T5Tokenizer

from rhizoflow.compute import Compute
from rhizoflow.errors import UserError
from rhizoflow.features.language.checkpoint import load_checkpoint
from rhizoflow.features.language.encoder import Encoder, Encoding
from rhizoflow.features.language.weights import Weights

_GPU_BATCH_RESIDUES = 8_000  # T5 materialises its attention and position bias


class ProtT5(Encoder):
    def __init__(self, weights: Weights, compute: Compute) -> None:
        super().__init__(compute)
        self.batch_residues = min(self.batch_residues, _GPU_BATCH_RESIDUES)
        self._weights = weights
        self._tokenizer = T5Tokenizer.from_pretrained(weights.folder)
        model: nn.Module = load_checkpoint(T5EncoderModel, weights, dtype=compute.dtype)
        self._model = model.to(compute.device)

    def encode_batch(self, sequences: Sequence[str]) -> list[Encoding]:
        # Without the spaces, a whole protein silently becomes one unknown token.
        spaced = [" ".join(sequence) for sequence in sequences]
        tokens = self._tokenizer(spaced, padding=True, return_tensors="pt")
        counts = tokens["attention_mask"].sum(1).tolist()
        has_unknown = (tokens["input_ids"] == self._tokenizer.unk_token_id).any()
        if has_unknown or counts != [len(sequence) + 1 for sequence in sequences]:
            raise UserError(f"{self._weights.name} does not have ProtT5's one token a residue.")
        # No autocast: it would undo the float32 that transformers keeps where T5 overflows, and
        # T5 would then clamp the infinities out of sight.
        output = self._model(**tokens.to(self.compute.device))
        states = output.last_hidden_state.float().cpu().numpy()
        return [
            Encoding({self._weights.layers: rows[: len(sequence)]}, None)
            for rows, sequence in zip(states, sequences, strict=True)
        ]
