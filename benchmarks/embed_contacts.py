"""Stock transformers, with one pass for embeddings and one for contacts, against one pass."""

import numpy as np
import torch
from transformers import EsmModel, EsmTokenizer

from benchmarks.common import SMALL_ESM, THREADS, Result, real_proteins, timed
from rhizoflow.compute import Compute
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights

PROTEINS = 40


def run() -> Result:
    weights = find_weights(SMALL_ESM)
    encoder = load_encoder(weights, Compute(threads=THREADS), contacts=True)
    tokenizer = EsmTokenizer.from_pretrained(weights.folder)
    model = EsmModel.from_pretrained(weights.folder, attn_implementation="eager").eval()

    @torch.inference_mode()
    def stock(sequence: str) -> tuple[np.ndarray, np.ndarray]:
        tokens = tokenizer(sequence, return_tensors="pt")
        states = model(**tokens).last_hidden_state[0, 1:-1]
        contacts = model.predict_contacts(tokens["input_ids"], tokens["attention_mask"])[0]
        return states.numpy(), contacts.numpy()

    sequences = real_proteins(PROTEINS)
    torch.set_num_threads(THREADS)
    stock(sequences[0])  # warm up
    baseline_seconds, expected = timed(lambda: [stock(sequence) for sequence in sequences])
    torch.set_num_threads(1)
    list(encoder.encode(sequences[:1]))
    seconds, found = timed(lambda: list(encoder.encode(sequences)))
    difference = max(
        max(np.abs(states - ours.states[weights.layers]).max(), np.abs(map_ - ours.contacts).max())
        for (states, map_), ours in zip(expected, found, strict=True)
    )
    rate = round(sum(map(len, sequences)) / seconds)
    return Result(baseline_seconds, seconds, float(difference), {"residues a second": rate})
