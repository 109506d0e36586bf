"""The second half of building a dataset: group related proteins and hold out the test split."""

from collections import defaultdict
from collections.abc import Mapping

from rhizoflow.config.project import Config
from rhizoflow.dataset.groups import stored_groups
from rhizoflow.dataset.pairs.records import PairSets
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, Dataset, Protein, as_items
from rhizoflow.dataset.splits import partition, rank
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.store import Store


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
    if settings.homology == "families":
        version = _assign_families(grouped, settings.family_identity, store, threads)
        dataset.programs["mmseqs"] = version
    elif settings.homology == "cd-hit":
        clusters = stored_groups("cd-hit", kept, settings.cd_hit_identity, store, threads)
        dataset.programs["cd-hit"] = clusters.program_version
        _keep_representatives(kept, clusters.by_key)
    _split(dataset, settings.test_fraction, f"{config.seed}/test")


def group_pair_proteins(sets: PairSets, config: Config, store: Store, threads: int = 1) -> None:
    versions = set()
    for pair_set in sets.by_name.values():
        proteins = list(pair_set.in_use.values())
        versions.add(_assign_families(proteins, config.dataset.family_identity, store, threads))
    sets.programs["mmseqs"] = " and ".join(sorted(versions))


def _assign_families(proteins: list[Protein], identity: float, store: Store, threads: int) -> str:
    """The version of MMseqs2 that found them."""
    families = stored_groups("mmseqs", proteins, identity, store, threads)
    for protein in proteins:
        protein.group = families.by_key[protein.key]
    return families.program_version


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
