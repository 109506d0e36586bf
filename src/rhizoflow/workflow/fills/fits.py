"""A shard of fits."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import cast

import numpy as np

from rhizoflow.compute import Compute
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.features.source import StoredFeatures
from rhizoflow.io.store.shelves import Entry, Shelf
from rhizoflow.progress import track
from rhizoflow.workflow.plans.fits import FitInputs, FitsShard, PlannedExperiment, PlannedFit
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    inputs = job.shared(FitInputs)
    source = StoredFeatures(inputs.sequences, job.store, inputs.locations)
    is_neural = job.kind == "neural"
    compute = job.allowance.compute() if is_neural else Compute(threads=job.allowance.threads)
    experiments = job.shard(FitsShard).experiments

    def run_all() -> Generator[PlannedFit, None, None]:
        for experiment in experiments:
            yield from _run(experiment, inputs.examples, source, compute)

    with closing(run_all()) as finished:  # so that an interrupted job saves its open packs
        list(track(finished, sum(len(experiment.fits) for experiment in experiments), "Fits"))


def _run(
    experiment: PlannedExperiment, examples: Sequence[str], source: StoredFeatures, compute: Compute
) -> Iterator[PlannedFit]:
    """Yields each fit once it is done."""
    store = source.store
    predictions, weights = store.shelf(experiment.predictions), store.shelf(experiment.weights)

    def owes_weights(fit: PlannedFit) -> bool:
        return experiment.keeps_weights and fit.weights_key not in weights

    fits = []
    for fit in experiment.fits:
        if fit.predictions_key not in predictions or owes_weights(fit):
            fits.append(fit)
        else:
            yield fit  # a retry keeps what was done
    tasks = [_task(fit, examples, weights) for fit in fits]
    outcomes = run_fits(experiment.model, tasks, source, experiment.seed, compute)
    with (
        store.writer(experiment.predictions, compute.describe()) as prediction_writer,
        store.writer(experiment.weights, compute.describe()) as weight_writer,
    ):
        for fit, outcome in zip(fits, outcomes, strict=True):
            if owes_weights(fit):  # only an exportable model keeps them, and its state is arrays
                weight_writer.add(fit.weights_key, cast(Entry, outcome.fitted))
            if fit.predictions_key not in predictions:
                probabilities = outcome.probabilities.astype(np.float32)
                prediction_writer.add(fit.predictions_key, {"values": probabilities})
            yield fit


def _task(fit: PlannedFit, examples: Sequence[str], weights: Shelf) -> Task:
    return Task(
        train={examples[position]: label for position, label in fit.train},
        validation={examples[position]: label for position, label in fit.validation},
        scored=[examples[position] for position in fit.scored],
        fitted=weights.entry(fit.weights_key) if fit.weights_key in weights else None,
    )
