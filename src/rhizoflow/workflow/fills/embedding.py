"""A shard of one language model's features."""

from pathlib import Path
from typing import Any

from rhizoflow.compute import choose_compute
from rhizoflow.features.language.extraction import extract_into
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Recipe, Store
from rhizoflow.workflow.stages import Grant


def fill(work: dict[str, Any], store: Store, _: Path, grant: Grant) -> None:
    recipes = {Feature(*feature): Recipe(**recipe) for feature, recipe in work["features"]}
    precision = next(iter(recipes.values())).settings["precision"]
    compute = choose_compute(grant.threads, precision, grant.gpu, grant.allow_cpu_fallback)
    name, folder = work["weights"]
    extract_into(store, recipes, Weights(name, Path(folder)), work["sequences"], compute)
