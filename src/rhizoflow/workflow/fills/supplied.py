"""The user's files of one kind, checked and written to the store."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rhizoflow.features.imported import read_imported
from rhizoflow.io.files import digest
from rhizoflow.io.store import Entry, Recipe, Store
from rhizoflow.papers.hypergraph_root.node2vec import DIMENSIONS, node2vec, read_links
from rhizoflow.progress import track
from rhizoflow.workflow.stages import Grant

log = logging.getLogger(__name__)


def fill(work: dict[str, Any], store: Store, _: Path, __: Grant) -> None:
    recipe = Recipe(**work["recipe"])
    shelf = store.shelf(recipe)
    inputs = {key: work["inputs"][key] for key in shelf.lacking(work["inputs"])}
    with store.writer(recipe) as writer:
        for key, entry in _entries(recipe, inputs, work) if inputs else ():
            if key not in shelf:
                writer.add(key, entry)


def _entries(
    recipe: Recipe, inputs: dict[str, Any], work: dict[str, Any]
) -> Iterator[tuple[str, Entry]]:
    if recipe.kind == "domains":
        yield from ((key, {"values": np.array(own, dtype=np.int32)}) for key, own in inputs.items())
    elif recipe.kind == "network":
        # Every node, so that a protein added later does not need the network embedded again.
        names, links = read_links([Path(path) for path in work["links"]])
        log.info(f"node2vec on {len(names):,} proteins")
        vectors = node2vec(links, recipe.settings["seed"]).astype(np.float16)
        yield from (
            (digest(name), {"values": own}) for name, own in zip(names, vectors, strict=True)
        )
        yield digest(""), {"values": np.zeros(DIMENSIONS, dtype=np.float16)}
    else:
        kind = recipe.settings["of"]
        for key, (path, sequence) in track(inputs.items(), len(inputs), f"Importing {kind} files"):
            yield key, read_imported(kind, Path(path), sequence, work["width"])
