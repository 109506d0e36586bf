"""What identifies each computed feature in the store."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import JsonValue

from rhizoflow.config.features import PssmConfig
from rhizoflow.errors import UserError
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.source import Feature
from rhizoflow.io.files.atomic import read_json_if_whole, write_json
from rhizoflow.io.store.packs import packs_in
from rhizoflow.io.store.shelves import Recipe, Store

# Raise a version when a change to the code changes the values. Only they are then recomputed,
# and a model folder that was trained on the earlier ones is refused.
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


def versions_of(features: Iterable[Feature], extraction: Extraction) -> dict[str, int]:
    """Today's version of each algorithm behind a model's features."""
    names = ["imported"] if extraction.imported else []
    if extraction.pssm:
        names.append(f"pssm-{extraction.pssm.engine}")
    names += [feature.kind for feature in features if feature.kind not in extraction.only_imported]
    return {name: VERSIONS[name] for name in names if name in VERSIONS}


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


def language_recipe(feature: Feature, weights: Weights, precision: str, store: Store) -> Recipe:
    settings: dict[str, JsonValue] = {
        "model": weights.identity,
        "precision": precision,
        "version": VERSIONS[feature.kind],
    }
    if weights.setup != _setup_of_earlier_entries(weights, store):
        settings["setup"] = weights.setup
    layer = feature.layer or weights.layers
    if feature.kind == "contacts":
        if not weights.is_esm:
            raise UserError(f"contacts.model: {weights.name} is not an ESM-2 model.")
        return Recipe(feature.kind, settings, weights.name)
    if layer > weights.layers or (layer < weights.layers and not weights.is_esm):
        raise UserError(f"{weights.name} does not offer layer {layer}.")
    return Recipe(feature.kind, settings | {"layer": layer}, f"{weights.name}, layer {layer}")


def _setup_of_earlier_entries(weights: Weights, store: Store) -> str | None:
    """Release 0.1.0 keyed a language model by its weights alone, and its fits by those keys.

    Such entries are taken to belong to the config and vocabulary with which the store is next
    used. That is noted, so they serve no other.
    """
    note = store.root / f"setup-{weights.identity}.json"
    if note.exists():
        return read_json_if_whole(note, str)
    earlier = [
        store.root / name
        for name, recipe in store.recipes().items()
        if recipe and recipe.settings.get("model") == weights.identity
        if "setup" not in recipe.settings
    ]
    if not earlier or (not weights.is_esm and any(map(_has_float16, earlier))):
        return None  # in float16, that release clipped ProtT5's large values
    with suppress(OSError):  # a read-only store can still serve
        write_json(note, weights.setup)
    return weights.setup


def _has_float16(folder: Path) -> bool:
    return any(pack.made_with.get("precision") == "float16" for pack in packs_in(folder))
