"""A shard of fits."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from rhizoflow.compute import Compute, choose_compute
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.features.source import Location, StoredFeatures
from rhizoflow.io.files import read_json
from rhizoflow.io.store import Recipe, Store
from rhizoflow.models.registry import ModelSpec
from rhizoflow.progress import track
from rhizoflow.workflow.stages import Grant


def fill(work: dict[str, Any], store: Store, plan: Path, grant: Grant) -> None:
    shared = read_json(plan / "proteins.json")
    locations = {name: Location.from_json(own) for name, own in shared["locations"].items()}
    source = StoredFeatures(shared["sequences"], store, locations)
    for experiment in work["experiments"]:
        spec = ModelSpec.from_json(experiment["model"])
        compute = Compute(threads=grant.threads)
        if spec.registration.neural:
            precision = work["precision"]
            compute = choose_compute(grant.threads, precision, grant.gpu, grant.allow_cpu_fallback)
        _run(spec, experiment, source, compute)


def _run(spec: ModelSpec, work: dict[str, Any], source: StoredFeatures, compute: Compute) -> None:
    store, keys = source.store, list(source.sequences)
    recipe, weights_recipe = (
        Recipe(**work["predictions"]),
        work["weights"] and Recipe(**work["weights"]),
    )
    predictions, weights = store.shelf(recipe), weights_recipe and store.shelf(weights_recipe)

    def has_weights(fit: dict[str, Any]) -> bool:
        return weights_recipe is not None and fit["weights_key"] in weights

    # A retry keeps what was done.
    fits = [
        fit
        for fit in work["fits"]
        if fit["key"] not in predictions or (weights_recipe and not has_weights(fit))
    ]
    tasks = [
        Task(
            {keys[number]: label for number, label in fit["train"]},
            {keys[number]: label for number, label in fit["validation"]},
            [keys[number] for number in fit["scored"]],
            weights.entry(fit["weights_key"]) if has_weights(fit) else None,
        )
        for fit in fits
    ]
    outcomes = run_fits(spec, tasks, source, recipe.settings["seed"], compute)
    with ExitStack() as stack:
        writer = stack.enter_context(store.writer(recipe, compute.describe()))
        keeper = weights_recipe and stack.enter_context(
            store.writer(weights_recipe, compute.describe())
        )
        for fit, outcome in zip(
            fits, track(outcomes, len(fits), f"Fits of {recipe.label}"), strict=True
        ):
            if keeper and not has_weights(fit):
                keeper.add(fit["weights_key"], outcome.fitted)
            if fit["key"] not in predictions:
                writer.add(fit["key"], {"values": outcome.probabilities.astype(np.float32)})
