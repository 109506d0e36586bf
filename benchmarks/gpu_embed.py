"""The sizes of ProtT5 and ESM-2 650M on a GPU in float16, against stock transformers.

Both ways end with what the store keeps of each protein. Stock transformers gets padded batches of
like lengths, and for contacts one protein at a time, since padding corrupts its maps.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import EsmModel, EsmTokenizer, T5EncoderModel, T5Tokenizer

from benchmarks.common import THREADS, Result, real_proteins, timed
from benchmarks.random_weights import random_esm_650m, random_prott5
from rhizoflow.compute import choose_compute, in_batches
from rhizoflow.features.graphs import summarise_contacts
from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.source import Feature

PROTEINS = 1000
STOCK_BATCH_RESIDUES = 8000


def ours(folder: Path, contacts: bool, sequences: Sequence[str]) -> Iterator[np.ndarray]:
    embedding = Feature("embedding")
    features = [embedding, Feature("contacts")] if contacts else [embedding]
    maker = LanguageMaker(find_weights(str(folder)), features, choose_compute(THREADS))
    for run in (sequences[:1], sequences):
        yield from (entries[embedding]["values"] for entries in maker.make(dict(enumerate(run))))


@torch.inference_mode()
def stock(folder: Path, contacts: bool, sequences: Sequence[str]) -> Iterator[np.ndarray]:
    is_esm = find_weights(str(folder)).is_esm
    tokenizer = (EsmTokenizer if is_esm else T5Tokenizer).from_pretrained(folder)
    options = {"attn_implementation": "eager"} if contacts else {}
    architecture = EsmModel if is_esm else T5EncoderModel
    model = architecture.from_pretrained(folder, dtype=torch.float16, **options).cuda()
    for batch in [sequences[:1], *in_batches(sequences, 1 if contacts else STOCK_BATCH_RESIDUES)]:
        tokens = tokenizer(list(map(" ".join, batch)), padding=True, return_tensors="pt").to("cuda")
        states = model(**tokens).last_hidden_state[:, 1 if is_esm else 0 :].half().cpu().numpy()
        if contacts:
            maps = model.predict_contacts(tokens["input_ids"], tokens["attention_mask"])
            summarise_contacts(maps[0].float().cpu().numpy())
        yield from (rows[: len(sequence)] for rows, sequence in zip(states, batch, strict=True))


def compare(folder: Path, contacts: bool) -> dict[str, float]:
    sequences = sorted(real_proteins(PROTEINS), key=len)
    figures, embeddings = {"residues": sum(map(len, sequences))}, []
    for way in (ours, stock):
        stream = way(folder, contacts, sequences)
        next(stream)  # loads the model, and warms it up on one protein
        torch.cuda.reset_peak_memory_stats()
        figures[f"{way.__name__} seconds"], found = timed(lambda stream=stream: list(stream))
        figures[f"{way.__name__} GPU MB"] = torch.cuda.max_memory_allocated() // 10**6
        embeddings.append(found)
    differences = (np.abs(a - b).max() for a, b in zip(*embeddings, strict=True))
    return figures | {"largest difference": float(max(differences))}


def run() -> Result:
    if not (compute := choose_compute(THREADS)).on_gpu:
        raise SystemExit("The row gpu-embed needs a GPU.")
    prott5 = compare(random_prott5(), contacts=False)
    details = compute.describe() | {
        "ProtT5": prott5,
        "ESM-2 650M": compare(random_esm_650m(), contacts=False),
        "ESM-2 650M with contacts": compare(random_esm_650m(), contacts=True),
    }
    seconds = prott5["stock seconds"], prott5["ours seconds"]
    return Result(*seconds, prott5["largest difference"], details)
