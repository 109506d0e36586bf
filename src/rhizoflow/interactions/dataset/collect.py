"""Gathering each configured dataset's pairs, and finding their proteins."""

from collections.abc import Sequence

from rhizoflow.config.pairs import PairDatasetConfig
from rhizoflow.config.project import Config
from rhizoflow.dataset.build import assign_families
from rhizoflow.dataset.collect import check_ids
from rhizoflow.dataset.proteins import KEPT, Protein
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.annotation import read_annotation
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.dataset.compartments import read_compartments
from rhizoflow.interactions.dataset.negatives import sample_negatives
from rhizoflow.interactions.dataset.reading import read_pair_file
from rhizoflow.interactions.dataset.records import GIVEN, TRAIN, Pair, PairSet, PairSets
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store.shelves import Store

MAX_PROTEINS = 30_000  # the kernel between them takes 3.6 GB
_TRAINING_SPLITS = ("train", "training", "c1")


def collect_pairs(config: Config, downloads: Downloads, for_papers: bool) -> PairSets:
    configured = config.ppi.datasets
    if not configured:
        raise UserError("config.yaml: this target needs ppi.datasets. See the `ppi` preset.")
    by_name = {
        name: _collect(name, settings, downloads, config.seed, for_papers)
        for name, settings in configured.items()
    }
    return PairSets(by_name, downloads.used)


def _collect(
    name: str, settings: PairDatasetConfig, downloads: Downloads, seed: int, for_papers: bool
) -> PairSet:
    proteins, proteome = _read_proteins(settings, downloads)
    pairs = []
    for address in settings.pairs:
        pairs += read_pair_file(downloads.fetch(address), settings.min_score, proteome)
    _settle_splits(name, pairs)
    _drop_repeats(pairs, settings.self_pairs == "keep")
    if not any(pair.label for pair in pairs if pair.status == KEPT):
        reasons = some_of(sorted({pair.status for pair in pairs if pair.label})) or "none given"
        raise UserError(f"{name}: no interacting pair is left ({reasons}).")

    negatives = _choose_negatives(name, settings, pairs)
    for pair in pairs:
        if pair.status == KEPT and not pair.label and negatives["own"] != GIVEN:
            pair.status = "replaced by sampled negatives"
    id_by_key = _settle_proteins(name, proteins, pairs)
    compartments = {}
    if settings.compartments:
        by_id = read_compartments(downloads.fetch(settings.compartments), proteome)
        compartments = {proteome.by_id[protein].key: places for protein, places in by_id.items()}
    sampled, count = [], settings.negatives_per_positive
    for method in dict.fromkeys(negatives.values() if for_papers else [negatives["own"]]):
        if method != GIVEN:
            for key, split in sample_negatives(name, pairs, method, count, compartments, seed):
                first, second = (id_by_key[protein] for protein in proteins_in(key))
                sampled.append(Pair(first, second, 0, split, origin=method, key=key))
    return PairSet(pairs + sampled, proteins, negatives)


def _read_proteins(
    settings: PairDatasetConfig, downloads: Downloads
) -> tuple[list[Protein], Proteome]:
    records, proteins = [], []
    for path in map(downloads.fetch, settings.proteins):
        for record in read_fasta(path):
            records.append(record)
            proteins.append(Protein(record.id, None, source=path.name).take(record))
    check_ids(proteins)
    annotation = read_annotation(downloads.fetch(settings.gff)) if settings.gff else None
    return proteins, Proteome(records, annotation)


def _settle_splits(name: str, pairs: Sequence[Pair]) -> None:
    is_split = any(pair.split for pair in pairs)
    for pair in pairs:
        if is_split and not pair.split and pair.status == KEPT:
            raise UserError(f"{pair.source}: line {pair.line} has no split, though other pairs do.")
        if not is_split or pair.split in _TRAINING_SPLITS:
            pair.split = TRAIN
        elif pair.split.startswith(("cv", "external")):
            raise UserError(f"{name}: the split name {pair.split[:30]} is taken. Use another.")


def _drop_repeats(pairs: Sequence[Pair], keeps_self_pairs: bool) -> None:
    """Keep one row of each pair of sequences: an interaction first, then a training row."""

    def preference(pair: Pair) -> tuple[int, bool, str, str, str]:
        return -pair.label, pair.split != TRAIN, pair.split, pair.protein_a, pair.protein_b

    first: dict[str, Pair] = {}
    for pair in sorted((pair for pair in pairs if pair.status == KEPT), key=preference):
        if len(set(proteins_in(pair.key))) == 1 and not keeps_self_pairs:
            pair.status = "self pair"
        elif (kept := first.setdefault(pair.key, pair)).label != pair.label:
            pair.status = "contradicts a positive"
        elif kept is not pair:
            pair.status = "repeated pair"


def _choose_negatives(name: str, settings: PairDatasetConfig, pairs: list[Pair]) -> dict[str, str]:
    method = settings.negatives
    has_given = any(pair.status == KEPT and not pair.label for pair in pairs)
    if method == GIVEN and not has_given:
        raise UserError(f"{name}: `negatives: given`, but no usable pair has the label 0.")
    if method == "compartments" and not settings.compartments:
        raise UserError(f"{name}: `negatives: compartments` needs a `compartments` table.")
    if method != "auto" or has_given:
        return dict.fromkeys(("own", "papers"), GIVEN if method == "auto" else method)
    return {"own": "degree", "papers": "compartments" if settings.compartments else "random"}


def _settle_proteins(name: str, proteins: list[Protein], pairs: list[Pair]) -> dict[str, str]:
    """The ID that stands for each sequence in use."""
    used = {end for pair in pairs if pair.status == KEPT for end in proteins_in(pair.key)}
    if len(used) > MAX_PROTEINS:
        raise UserError(f"{name}: {len(used):,} proteins are past the limit of {MAX_PROTEINS:,}.")
    ids: dict[str, str] = {}
    for protein in sorted(proteins, key=lambda protein: protein.id):
        if protein.key in ids:
            protein.drop("repeated sequence", f"same as {ids[protein.key]}")
        elif protein.key in used:
            ids[protein.key] = protein.id
        elif protein.status == KEPT:
            protein.drop("in no kept pair")
    return ids


def group_pair_proteins(sets: PairSets, config: Config, store: Store, threads: int = 1) -> None:
    versions = set()
    for pair_set in sets.by_name.values():
        proteins = list(pair_set.in_use.values())
        versions.add(assign_families(proteins, config.dataset.family_identity, store, threads))
    sets.programs["mmseqs"] = " and ".join(sorted(versions))
