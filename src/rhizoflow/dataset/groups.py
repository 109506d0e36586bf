"""Groups of related proteins, kept so that a changed dataset searches only its new sequences."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rhizoflow.dataset.proteins import Protein
from rhizoflow.homology.clusters import Link, cd_hit_clusters, families, family_links
from rhizoflow.io import programs
from rhizoflow.io.files.atomic import digest
from rhizoflow.io.store.packs import packs_in
from rhizoflow.io.store.shelves import Recipe, Store

log = logging.getLogger(__name__)

GROUPING_VERSION = 1
_LINKS = "mmseqs_links"
_METHODS = {"mmseqs": "mmseqs_families", "cd-hit": "cd_hit_clusters"}


class Groups(NamedTuple):
    by_key: dict[str, str]  # the key that names each protein's group
    program_version: str  # of the program that made them, which may not be today's


def stored_groups(
    program: str, proteins: Sequence[Protein], identity: float, store: Store, threads: int
) -> Groups:
    sequences = dict(sorted((protein.key, protein.sequence) for protein in proteins))
    keys, recipe = list(sequences), _recipe(_METHODS[program], identity)
    entry_key = digest(keys)
    if store.shelf(recipe).to_compute([entry_key]):
        with store.writer(recipe, {program: programs.version(program)}) as writer:
            if program == "mmseqs":
                groups = families(sequences, _stored_links(sequences, identity, store, threads))
            else:
                log.info(f"Grouping {len(keys):,} proteins by sequence identity")
                groups = cd_hit_clusters(sequences, identity, threads)
            position = {key: number for number, key in enumerate(keys)}
            writer.add(entry_key, {"values": np.array([position[groups[key]] for key in keys])})
    shelf = store.shelf(recipe)
    names = [keys[position] for position in shelf.entry(entry_key)["values"]]
    (pack,) = shelf.packs_of([entry_key])
    return Groups(dict(zip(keys, names, strict=True)), pack.made_with.get(program, "unrecorded"))


def _recipe(method: str, identity: float) -> Recipe:
    label = f"{method} at {identity}"
    return Recipe(
        "groups", {"method": method, "identity": identity, "version": GROUPING_VERSION}, label
    )


def _stored_links(
    sequences: Mapping[str, str], identity: float, store: Store, threads: int
) -> list[Link]:
    recipe, keys = _recipe(_LINKS, identity), list(sequences)
    known, links = nearest_search(set(keys), identity, store)
    log.info(f"Searching for the relatives of {len(keys) - len(known):,} of {len(keys):,} proteins")
    links += family_links(sequences, known, identity, threads)
    position = {key: number for number, key in enumerate(keys)}
    rows = [(position[query], position[target], bits) for query, target, bits in links]
    with store.writer(recipe, {"mmseqs": programs.version("mmseqs")}) as writer:
        listed = np.frombuffer(" ".join(keys).encode(), np.uint8)
        writer.add(digest(keys), {"keys": listed, "links": np.array(rows, np.int32)})
    return links


def nearest_search(keys: set[str], identity: float, store: Store) -> tuple[set[str], list[Link]]:
    """Those of the keys that the most similar earlier search covered, and the links among them."""
    least_difference, searched, rows = len(keys), [], []
    for pack in packs_in(store.root / _recipe(_LINKS, identity).name):
        for _, entry in pack.read(pack.fields) if pack.is_intact else ():
            earlier = entry["keys"].tobytes().decode().split()
            if (difference := len(keys.symmetric_difference(earlier))) < least_difference:
                least_difference, searched, rows = difference, earlier, entry["links"].tolist()
    links = (Link(searched[query], searched[target], bits) for query, target, bits in rows)
    kept = [link for link in links if link.query in keys and link.target in keys]
    return keys.intersection(searched), kept
