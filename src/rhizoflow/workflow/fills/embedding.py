"""A shard of one language model's features."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from rhizoflow.compute import choose_compute
from rhizoflow.features.language.extraction import Extractor
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Recipe, Store
from rhizoflow.progress import track
from rhizoflow.workflow.stages import Grant


def fill(work: dict[str, Any], store: Store, _: Path, grant: Grant) -> None:
    recipes = {Feature(*feature): Recipe(**recipe) for feature, recipe in work["features"]}
    precision = next(iter(recipes.values())).settings["precision"]
    compute = choose_compute(grant.threads, precision, grant.gpu, grant.allow_cpu_fallback)
    sequences = work["sequences"]
    lacking = {f: set(store.shelf(recipe).lacking(sequences)) for f, recipe in recipes.items()}
    # By length, so that a padded batch wastes little.
    keys = sorted(set().union(*lacking.values()), key=lambda key: (len(sequences[key]), key))
    name, folder = work["weights"]
    extractor = Extractor(Weights(name, Path(folder)), list(recipes), compute)
    extracted = track(extractor.extract(sequences[key] for key in keys), len(keys), name)
    with ExitStack() as stack, threadpool_limits(1):
        writers = {
            feature: stack.enter_context(store.writer(recipe, compute.describe()))
            for feature, recipe in recipes.items()
        }
        for key, entries in zip(keys, extracted, strict=True):
            for feature, entry in entries.items():
                if key in lacking[feature]:
                    writers[feature].add(key, entry)
