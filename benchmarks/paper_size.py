"""Training with all of the paper's proteins loaded at ProtT5 width.

The values are random, of the real shapes, and serve for time and memory only. On a GPU this times
the paper's 300 fits. On a CPU it loads and scores every protein and trains for one epoch.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from benchmarks.common import THREADS, Result, in_fresh_process, real_proteins, timed
from rhizoflow.compute import choose_compute
from rhizoflow.config.loading import resolve_config
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.evaluation.operations import PROTT5_WIDTH
from rhizoflow.evaluation.specs import model_spec
from rhizoflow.features.source import Feature, FeatureSource
from rhizoflow.io.store.shelves import Entry

PROTEINS = 9785
GPU_FITS, GPU_EPOCHS = 300, 12


class RandomFeatures(FeatureSource):
    def __init__(self, count: int) -> None:
        real = real_proteins(1000)
        self.sequences = {str(number): real[number % len(real)] for number in range(count)}
        self._random = np.random.default_rng(0)
        self._values = self._random.normal(size=(1000, PROTT5_WIDTH)).astype(np.float16)

    def _read_computed(self, feature: Feature, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        width = PROTT5_WIDTH if feature.kind == "embedding" else 20
        for key in keys:
            length = len(self.sequences[key])
            nearest = self._random.integers(length, size=(length, 11), dtype=np.int32)
            nearest[:, 0] = np.arange(length)
            yield key, {"values": self._values[:length, :width].copy(), "nearest": nearest}


def train(count: int) -> float:
    compute, source = choose_compute(THREADS, suits_bfloat16=False), RandomFeatures(count)
    epochs = GPU_EPOCHS if compute.on_gpu else 1
    training = {"max_epochs": epochs, "patience": epochs}
    spec = model_spec(resolve_config({"dataset": {}, "training": training}))
    keys, random, tasks = list(source.sequences), np.random.default_rng(0), []
    for _ in range(GPU_FITS if compute.on_gpu else 1):
        # The shares of a resample: 643 proteins train, 114 validate and 189 are scored.
        order = random.permutation(keys)[: count * 946 // PROTEINS]
        parts = np.split(order, [count * 643 // PROTEINS, count * 757 // PROTEINS])
        labelled = ({str(key): n % 2 for n, key in enumerate(part)} for part in parts[:2])
        tasks.append(Task(*labelled, parts[2].tolist() if compute.on_gpu else keys))
    return timed(lambda: list(run_fits(spec, tasks, source, 1, compute)))[0]


def run() -> Result:
    (tenth_seconds, tenth_peak), (seconds, peak) = (
        in_fresh_process(train, count) for count in (PROTEINS // 10, PROTEINS)
    )
    details = {"peak MB": peak, "a tenth": {"seconds": tenth_seconds, "peak MB": tenth_peak}}
    return Result(None, seconds, None, details)
