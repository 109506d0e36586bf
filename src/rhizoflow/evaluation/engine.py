"""The one engine: it runs any model's fits over features that are loaded once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.compute import Compute
from rhizoflow.features.source import FeatureSource
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import Examples, build_model
from rhizoflow.models.spec import ModelSpec
from rhizoflow.parallel import map_in_threads


class Task(NamedTuple):
    train: Mapping[str, int]  # labels by key
    validation: Mapping[str, int]
    scored: Sequence[str]
    fitted: Entry | None = None  # stored weights, if only the scored proteins are new


class Outcome(NamedTuple):
    probabilities: np.ndarray
    fitted: object


def run_fits(
    spec: ModelSpec, tasks: Sequence[Task], source: FeatureSource, seed: int, compute: Compute
) -> Iterator[Outcome]:
    """An outcome for each task, in order."""
    model = build_model(spec, compute)
    keys = {key for task in tasks for key in task.scored}
    for task in tasks:
        if task.fitted is None:
            keys.update(task.train, task.validation)
    inputs = model.load(source, sorted(keys))

    def examples(labels: Mapping[str, int]) -> Examples[object]:
        return Examples([inputs[key] for key in labels], np.fromiter(labels.values(), dtype=int))

    def run(task: Task) -> Outcome:
        fitted = task.fitted or model.fit(examples(task.train), examples(task.validation), seed)
        scored = [inputs[key] for key in task.scored]
        return Outcome(model.score(fitted, scored) if scored else np.empty(0), fitted)

    with threadpool_limits(1):  # the granted threads run whole fits
        yield from map_in_threads(run, tasks, compute.workers)
