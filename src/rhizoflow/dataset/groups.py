"""Groups of related proteins, kept so that renaming or reordering records clusters nothing."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pydantic import JsonValue

from rhizoflow.dataset.proteins import Protein
from rhizoflow.homology.clusters import cd_hit_clusters, mmseqs_families
from rhizoflow.io import programs
from rhizoflow.io.files.atomic import digest
from rhizoflow.io.store.shelves import Recipe, Store

log = logging.getLogger(__name__)

GROUPING_VERSION = 1
_GROUPINGS = {"mmseqs": mmseqs_families, "cd-hit": cd_hit_clusters}


class Groups(NamedTuple):
    by_key: dict[str, str]  # the key that names each protein's group
    program_version: str  # of the program that made them, which may not be today's


def stored_groups(
    program: str, proteins: Sequence[Protein], identity: float, store: Store, threads: int
) -> Groups:
    sequences = {protein.key: protein.sequence for protein in proteins}
    keys, grouping = sorted(sequences), _GROUPINGS[program]
    settings: dict[str, JsonValue] = {
        "method": grouping.__name__,
        "identity": identity,
        "version": GROUPING_VERSION,
    }
    recipe = Recipe("groups", settings, f"{grouping.__name__} at {identity}")
    entry_key = digest(keys)
    if store.shelf(recipe).to_compute([entry_key]):
        with store.writer(recipe, {program: programs.version(program)}) as writer:
            log.info(f"Grouping {len(keys):,} proteins by sequence identity")
            groups = grouping(sequences, identity, threads)
            position = {key: number for number, key in enumerate(keys)}
            writer.add(entry_key, {"values": np.array([position[groups[key]] for key in keys])})
    shelf = store.shelf(recipe)
    names = [keys[position] for position in shelf.entry(entry_key)["values"]]
    (pack,) = shelf.packs_of([entry_key])
    return Groups(dict(zip(keys, names, strict=True)), pack.made_with.get(program, "unrecorded"))
