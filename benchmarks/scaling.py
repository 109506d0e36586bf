"""The language model at ten times the proteins, and at ten times the layers."""

import shutil
import tempfile
from collections import deque
from pathlib import Path

from transformers import EsmConfig, EsmModel

from benchmarks.common import SMALL_ESM, THREADS, Result, in_fresh_process, real_proteins, timed
from rhizoflow.compute import choose_compute
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights


def encode(name: str, sequences: list[str]) -> float:
    encoder = load_encoder(find_weights(name), choose_compute(THREADS, "float32"), contacts=True)
    return timed(lambda: deque(encoder.encode(sequences), maxlen=0))[0]


def peak_with_layers(layers: int) -> int:
    """A narrow model with ESM-2's 20 heads, so that its weights are negligible."""
    real = find_weights(SMALL_ESM).folder
    sizes = {"hidden_size": 40, "intermediate_size": 40, "num_hidden_layers": layers}
    with tempfile.TemporaryDirectory() as folder:
        EsmModel(EsmConfig.from_pretrained(real, **sizes)).save_pretrained(folder)
        shutil.copyfile(real / "vocab.txt", Path(folder, "vocab.txt"))
        return in_fresh_process(encode, folder, [max(real_proteins(1000), key=len)])[1]


def run() -> Result:
    sequences = real_proteins(20)
    once, tenfold = (in_fresh_process(encode, SMALL_ESM, sequences * times) for times in (1, 10))
    details = {
        "seconds and peak MB, 20 proteins": once,
        "seconds and peak MB, 200 proteins": tenfold,
        "peak MB by layers": {layers: peak_with_layers(layers) for layers in (3, 30)},
    }
    return Result(None, tenfold[0], None, details)
