"""ESM-2 35M under `precision: auto`, against float32.

On a CPU without instructions for bfloat16 they are the same.
"""

import numpy as np

from benchmarks.common import THREADS, Result, real_proteins, timed
from rhizoflow.compute import choose_compute
from rhizoflow.config.features import EmbeddingConfig
from rhizoflow.features.graphs import strongest_pairs
from rhizoflow.features.language.encoder import Encoding
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights

PROTEINS = 40


def _encode(precision: str, contacts: bool) -> tuple[float, list[Encoding]]:
    weights, sequences = find_weights(EmbeddingConfig().model), real_proteins(PROTEINS)
    encoder = load_encoder(weights, choose_compute(THREADS, precision), contacts=contacts)
    list(encoder.encode(sequences[:2]))  # warm up
    return timed(lambda: list(encoder.encode(sorted(sequences, key=len))))


def _lowest_cosine(expected: list[Encoding], found: list[Encoding]) -> float:
    """Of mean embeddings, standardised, since raw ones are all alike."""
    first, second = (
        np.stack([states.mean(axis=0) for one in encodings for states in one.states.values()])
        for encodings in (expected, found)
    )
    centre, spread = first.mean(axis=0), first.std(axis=0)
    first, second = (first - centre) / spread, (second - centre) / spread
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return float(((first * second).sum(axis=1) / lengths).min())


def _shared_contacts(expected: Encoding, found: Encoding) -> float:
    first, second = (set(map(tuple, strongest_pairs(one.contacts))) for one in (expected, found))
    return len(first & second) / len(first)


def run() -> Result:
    (baseline, expected), (seconds, found) = (_encode(name, False) for name in ("float32", "auto"))
    with_maps = [_encode(name, True) for name in ("float32", "auto")]
    (float32_seconds, float32_maps), (auto_seconds, auto_maps) = with_maps
    details = {
        "auto": choose_compute().describe()["precision"],
        "speedup with contacts": float32_seconds / auto_seconds,
        "shared contacts": float(np.mean(list(map(_shared_contacts, float32_maps, auto_maps)))),
    }
    return Result(baseline, seconds, _lowest_cosine(expected, found), details)
