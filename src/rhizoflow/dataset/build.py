"""The second half of building a dataset: group related proteins and hold out the test split."""

from collections import defaultdict
from collections.abc import Mapping

from rhizoflow.config.project import Config
from rhizoflow.dataset.groups import stored_groups
from rhizoflow.dataset.holdout import hold_out
from rhizoflow.dataset.proteins import BETWEEN, DECOY, KEPT, Dataset, Protein
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.store.shelves import Store


def group_and_split(dataset: Dataset, config: Config, store: Store, threads: int = 1) -> None:
    settings = config.dataset
    kept = dataset.with_status(KEPT)
    for label, name in ((1, "positive"), (0, "negative")):
        if not any(protein.label == label for protein in kept):
            reasons = sorted(
                {protein.status for protein in dataset.proteins if protein.label == label}
            )
            raise UserError(f"No {name} is left to train on ({some_of(reasons) or 'none given'}).")
    grouped = [protein for protein in dataset.proteins if protein.status in (KEPT, DECOY, BETWEEN)]
    for protein in grouped:
        protein.group = protein.key
    if settings.homology == "families":
        version = assign_families(grouped, settings.family_identity, store, threads)
        dataset.programs["mmseqs"] = version
        _join_isoforms(grouped)
    elif settings.homology == "cd-hit":
        clusters = stored_groups("cd-hit", kept, settings.cd_hit_identity, store, threads)
        dataset.programs["cd-hit"] = clusters.program_version
        _keep_representatives(kept, clusters.by_key)
    hold_out(dataset, settings.test_fraction, f"{config.seed}/test")


def assign_families(proteins: list[Protein], identity: float, store: Store, threads: int) -> str:
    """The version of MMseqs2 that found them."""
    families = stored_groups("mmseqs", proteins, identity, store, threads)
    for protein in proteins:
        protein.group = families.by_key[protein.key]
    return families.program_version


def _join_isoforms(proteins: list[Protein]) -> None:
    """Isoforms can overlap too little to be a family, yet one gives the other away."""
    members_of_group, members_of_gene = defaultdict(list), defaultdict(list)
    for protein in proteins:
        members_of_group[protein.group].append(protein)
        if protein.gene:
            members_of_gene[protein.species, protein.gene].append(protein)
    for isoforms in members_of_gene.values():
        joined, *others = sorted({protein.group for protein in isoforms})
        for group in others:
            for protein in members_of_group.pop(group):
                protein.group = joined
                members_of_group[joined].append(protein)


def _keep_representatives(proteins: list[Protein], clusters: Mapping[str, str]) -> None:
    def preference(protein: Protein) -> tuple[bool, int, str]:
        return protein.label != 1, -len(protein.sequence), protein.key

    members = defaultdict(list)
    for protein in proteins:
        members[clusters[protein.key]].append(protein)
    for cluster in members.values():
        best, *others = sorted(cluster, key=preference)
        for other in others:
            other.drop("redundant by CD-HIT", f"represented by {best.id}")
