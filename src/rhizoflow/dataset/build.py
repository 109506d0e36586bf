"""The second half of building a dataset: group related proteins and hold out the test split."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
from pydantic import JsonValue

from rhizoflow.config.project import Config
from rhizoflow.dataset.homology import cd_hit_clusters, mmseqs_families
from rhizoflow.dataset.pairs.records import PairSets
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, Dataset, Protein, as_items
from rhizoflow.dataset.splits import partition, rank
from rhizoflow.errors import UserError, some_of
from rhizoflow.io import programs
from rhizoflow.io.files import digest
from rhizoflow.io.store import Recipe, Store

log = logging.getLogger(__name__)

GROUPING_VERSION = 1
HOMOLOGY_PROGRAMS = {"families": "mmseqs", "cd-hit": "cd-hit"}
_Grouping = Callable[[Mapping[str, str], float, int], dict[str, str]]


def group_and_split(dataset: Dataset, config: Config, store: Store, threads: int = 1) -> None:
    settings = config.dataset
    kept = dataset.with_status(KEPT)
    for label, name in ((1, "positive"), (0, "negative")):
        if not any(protein.label == label for protein in kept):
            reasons = sorted({p.status for p in dataset.proteins if p.label == label})
            raise UserError(f"No {name} is left to train on ({some_of(reasons) or 'none given'}).")
    grouped = [p for p in dataset.proteins if p.status in (KEPT, DECOY, BETWEEN)]
    for protein in grouped:
        protein.group = protein.key
    if program := HOMOLOGY_PROGRAMS.get(settings.homology):
        dataset.programs[program] = programs.version(program)
    if settings.homology == "families":
        _assign_families(grouped, settings.family_identity, store, threads)
    elif settings.homology == "cd-hit":
        clusters = _groups(cd_hit_clusters, kept, settings.cd_hit_identity, store, threads)
        _keep_representatives(kept, clusters)
    _split(dataset, settings.test_fraction, f"{config.seed}/test")


def group_pair_proteins(sets: PairSets, config: Config, store: Store, threads: int = 1) -> None:
    sets.programs["mmseqs"] = programs.version("mmseqs")
    for own in sets.by_name.values():
        proteins = list(own.in_use.values())
        _assign_families(proteins, config.dataset.family_identity, store, threads)


def _assign_families(proteins: list[Protein], identity: float, store: Store, threads: int) -> None:
    families = _groups(mmseqs_families, proteins, identity, store, threads)
    for protein in proteins:
        protein.group = families[protein.key]


def _groups(
    grouping: _Grouping, proteins: list[Protein], identity: float, store: Store, threads: int
) -> dict[str, str]:
    """Kept in the store, so that renaming or reordering records does not cluster them again."""
    sequences = {protein.key: protein.sequence for protein in proteins}
    keys = sorted(sequences)
    settings: dict[str, JsonValue] = {
        "method": grouping.__name__,
        "identity": identity,
        "version": GROUPING_VERSION,
    }
    recipe, entry_key = (
        Recipe("groups", settings, f"{grouping.__name__} at {identity}"),
        digest(keys),
    )
    if entry_key in (shelf := store.shelf(recipe)):
        return {k: keys[n] for k, n in zip(keys, shelf.entry(entry_key)["values"], strict=True)}
    log.info(f"Grouping {len(keys):,} proteins by sequence identity")
    groups = grouping(sequences, identity, threads)
    position = {key: number for number, key in enumerate(keys)}
    with store.writer(recipe) as writer:
        writer.add(entry_key, {"values": np.array([position[groups[key]] for key in keys])})
    return groups


def _keep_representatives(proteins: list[Protein], clusters: Mapping[str, str]) -> None:
    members = defaultdict(list)
    for protein in proteins:
        members[clusters[protein.key]].append(protein)
    for cluster in members.values():
        best, *others = sorted(cluster, key=lambda p: (p.label != 1, -len(p.sequence), p.key))
        for other in others:
            other.drop("redundant by CD-HIT", f"represented by {best.id}")


def _split(dataset: Dataset, test_fraction: float, salt: str) -> None:
    kept = dataset.with_status(KEPT)
    given = {(protein.split, protein.label) for protein in kept if protein.split}
    if not given:
        test, _ = partition(as_items(kept), [test_fraction, 1 - test_fraction], salt)
        test_keys = {item.key for item in test}
        for protein in kept:
            protein.split = "test" if protein.key in test_keys else "train"
    elif len(given) < 4 or not all(protein.split for protein in kept):
        raise UserError(
            "config.yaml: if one source gives its `split`, all must, "
            "with positives and negatives in both `train` and `test`."
        )
    # Genes between the classes follow their family, or are drawn like one if it has no label.
    split_of = {protein.group: protein.split for protein in kept}
    for protein in dataset.with_status(BETWEEN):
        is_drawn = int.from_bytes(rank(protein.group, salt)) / 2**64 < test_fraction
        if split_of.get(protein.group, "test" if is_drawn else "") == "test":
            protein.split = "test"
