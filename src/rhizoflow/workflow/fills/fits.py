"""A shard of fits."""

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
    shared = read_json(plan / "shared.json")
    locations = {name: Location.from_json(own) for name, own in shared["locations"].items()}
    source = StoredFeatures(shared["sequences"], store, locations)
    for experiment in work["experiments"]:
        spec = ModelSpec.from_json(experiment["model"])
        compute = Compute(threads=grant.threads)
        if spec.registration.neural:
            precision = work["precision"]
            compute = choose_compute(grant.threads, precision, grant.gpu, grant.allow_cpu_fallback)
        _run(spec, experiment, shared["keys"], source, compute)


def _run(
    spec: ModelSpec, work: dict[str, Any], keys: list[str], source: StoredFeatures, compute: Compute
) -> None:
    store = source.store
    recipe, weights_recipe = Recipe(**work["predictions"]), Recipe(**work["weights"])
    predictions, weights = store.shelf(recipe), store.shelf(weights_recipe)

    def owes_weights(fit: dict[str, Any]) -> bool:
        return work["keeps_weights"] and fit["weights_key"] not in weights

    # A retry keeps what was done.
    fits = [fit for fit in work["fits"] if fit["key"] not in predictions or owes_weights(fit)]
    tasks = [
        Task(
            {keys[number]: label for number, label in fit["train"]},
            {keys[number]: label for number, label in fit["validation"]},
            [keys[number] for number in fit["scored"]],
            weights.entry(fit["weights_key"]) if fit["weights_key"] in weights else None,
        )
        for fit in fits
    ]
    outcomes = run_fits(spec, tasks, source, recipe.settings["seed"], compute)
    outcomes = track(outcomes, len(fits), f"Fits of {recipe.label}")
    made_with = compute.describe()
    with (
        store.writer(recipe, made_with) as writer,
        store.writer(weights_recipe, made_with) as keeper,
    ):
        for fit, outcome in zip(fits, outcomes, strict=True):
            if owes_weights(fit):
                keeper.add(fit["weights_key"], outcome.fitted)
            if fit["key"] not in predictions:
                writer.add(fit["key"], {"values": outcome.probabilities.astype(np.float32)})
