"""Training under `precision: auto`, against float32.

The time is an epoch's at the paper's width, since fits stop after different numbers of epochs.
The agreement is that of whole fits on real features, in AUROC.
"""

from statistics import median

from benchmarks.common import THREADS, Result, timed
from benchmarks.train import at_width, mean_auroc, ours, prepare
from rhizoflow.compute import choose_compute
from rhizoflow.models.base import build_model

PAPERS_WIDTH, DEFAULT_WIDTH = 1064, 520
EPOCHS = 5


def run() -> Result:
    spec, fits, source = prepare()
    seconds, aurocs = {}, {}
    for precision in ("float32", "auto"):
        compute = choose_compute(THREADS, precision)
        aurocs[precision] = mean_auroc(fits, ours(spec, fits, source, compute))
        for width in (PAPERS_WIDTH, DEFAULT_WIDTH):
            train = at_width(spec, fits[0], source, width)
            trainer = build_model(spec, compute).trainer(train.inputs, 1)
            epochs = [timed(lambda t=trainer, e=train: t.run_epoch(e))[0] for _ in range(EPOCHS)]
            seconds[precision, width] = median(epochs)
    gain = seconds["float32", DEFAULT_WIDTH] / seconds["auto", DEFAULT_WIDTH]
    return Result(
        seconds["float32", PAPERS_WIDTH],
        seconds["auto", PAPERS_WIDTH],
        aurocs["auto"] - aurocs["float32"],
        aurocs | {f"speedup at width {DEFAULT_WIDTH}": gain},
    )
