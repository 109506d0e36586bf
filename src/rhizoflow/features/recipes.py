"""What identifies each computed feature in the store."""

from pydantic import JsonValue

from rhizoflow.config.features import PssmConfig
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


def pssm_recipe(settings: PssmConfig, database: str, database_name: str) -> Recipe:
    return Recipe(
        "pssm",
        {
            "engine": settings.engine,
            "iterations": settings.iterations,
            "evalue": settings.evalue,
            "database": database,
            "version": VERSIONS[f"pssm-{settings.engine}"],
        },
        f"{settings.engine}, {database_name}",
    )


def language_recipe(feature: Feature, weights: Weights, precision: str) -> Recipe:
    settings: dict[str, JsonValue] = {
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
