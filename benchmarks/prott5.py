"""ProtT5's size on a CPU, in float32 on one core, against stock transformers.

Each protein has a process of its own, so the peak memory includes loading the weights.
"""

import time
from pathlib import Path

import numpy as np
import torch
from transformers import T5EncoderModel, T5Tokenizer
from transformers.utils import logging

from benchmarks.common import Result, in_fresh_process, real_proteins
from benchmarks.random_weights import random_prott5
from rhizoflow.compute import Compute
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights

LENGTHS = (100, 400, 1000)


def ours(folder: Path, sequence: str) -> tuple[float, np.ndarray]:
    torch.set_num_threads(1)
    weights = find_weights(str(folder))
    encoder = load_encoder(weights, Compute())
    started = time.process_time()
    (encoding,) = encoder.encode([sequence])
    return time.process_time() - started, encoding.states[weights.layers]


@torch.inference_mode()
def stock(folder: Path, sequence: str) -> tuple[float, np.ndarray]:
    torch.set_num_threads(1)
    logging.disable_progress_bar()
    tokens = T5Tokenizer.from_pretrained(folder)(" ".join(sequence), return_tensors="pt")
    model = T5EncoderModel.from_pretrained(folder, dtype=torch.float32)
    started = time.process_time()
    states = model(**tokens).last_hidden_state[0, :-1].numpy()
    return time.process_time() - started, states


def run() -> Result:
    # Built elsewhere, because a new process starts with its parent's peak.
    folder, residues = in_fresh_process(random_prott5)[0], "".join(real_proteins(50))
    details, totals, differences = {}, {"stock": 0.0, "ours": 0.0}, []
    for length in LENGTHS:
        states = {}
        for way in (stock, ours):
            name = way.__name__
            (seconds, states[name]), peak = in_fresh_process(way, folder, residues[:length])
            details[f"{name}, {length} residues"] = {"seconds": seconds, "peak MB": peak}
            totals[name] += seconds
        differences.append(np.abs(states["stock"] - states["ours"]).max())
    return Result(totals["stock"], totals["ours"], float(max(differences)), details)
