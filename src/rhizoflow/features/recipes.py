"""What identifies each computed feature in the store."""

from collections.abc import Mapping
from typing import Any

from rhizoflow.errors import UserError
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Recipe

# Raise a version when a change to the code changes the values. Only they are then recomputed.
VERSIONS = {
    "pssm-exact": 1,
    "pssm-fast": 1,
    "embedding": 1,
    "pooled": 1,
    "contacts": 1,
    "imported": 1,
    "network": 1,
    "domains": 1,
}


def pssm_recipe(settings: Mapping[str, Any], database: str, database_name: str) -> Recipe:
    engine = settings["engine"]
    return Recipe(
        "pssm",
        {
            "engine": engine,
            "iterations": settings["iterations"],
            "evalue": settings["evalue"],
            "database": database,
            "version": VERSIONS[f"pssm-{engine}"],
        },
        f"{engine}, {database_name}",
    )


def language_recipe(feature: Feature, weights: Weights, precision: str) -> Recipe:
    settings = {
        "model": weights.identity,
        "precision": precision,
        "version": VERSIONS[feature.kind],
    }
    layer = feature.layer or weights.layers
    if feature.kind == "contacts":
        if not weights.is_esm:
            raise UserError(f"contacts.model: {weights.name} is not an ESM-2 model.")
        return Recipe(feature.kind, settings, weights.name)
    if layer > weights.layers or (layer < weights.layers and not weights.is_esm):
        raise UserError(f"{weights.name} does not offer layer {layer}.")
    return Recipe(feature.kind, settings | {"layer": layer}, f"{weights.name}, layer {layer}")
