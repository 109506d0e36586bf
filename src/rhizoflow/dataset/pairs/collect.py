"""Gathering each configured dataset's pairs, and finding their proteins."""

from collections.abc import Sequence
from pathlib import Path

from rhizoflow.config.pairs import PairDatasetConfig
from rhizoflow.config.project import Config
from rhizoflow.dataset.collect import check_ids
from rhizoflow.dataset.pairs.compartments import read_compartments
from rhizoflow.dataset.pairs.negatives import sample_negatives
from rhizoflow.dataset.pairs.records import GIVEN, TRAIN, Pair, PairSet, PairSets
from rhizoflow.dataset.proteins import KEPT, Protein
from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.proteome import NOT_FOUND, Proteome
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.pairs import read_pairs
from rhizoflow.io.sequences import pair_key, proteins_in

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
    paths = [downloads.fetch(address) for address in settings.proteins]
    records = [(path, record) for path in paths for record in read_fasta(path)]
    proteins = [Protein(r.id, None, source=path.name).take(r) for path, r in records]
    check_ids(proteins)
    proteome = Proteome(record for _, record in records)
    pairs = [
        pair
        for address in settings.pairs
        for pair in _read(downloads.fetch(address), settings.min_score, proteome)
    ]
    _settle_splits(name, pairs)
    _drop_repeats(pairs, settings.self_pairs == "keep")
    if not any(pair.label for pair in pairs if pair.status == KEPT):
        reasons = some_of(sorted({pair.status for pair in pairs if pair.label})) or "none given"
        raise UserError(f"{name}: no interacting pair is left ({reasons}).")

    negatives = _choose_negatives(name, settings, pairs)
    for pair in pairs:
        if pair.status == KEPT and not pair.label and negatives["own"] != GIVEN:
            pair.status = "replaced by sampled negatives"
    ids = _settle_proteins(name, proteins, pairs)
    compartments = {}
    if settings.compartments:
        table = read_compartments(downloads.fetch(settings.compartments), proteome)
        compartments = {proteome.by_id[name].key: places for name, places in table.items()}
    given = list(pairs)
    for method in dict.fromkeys(negatives.values() if for_papers else [negatives["own"]]):
        if method != GIVEN:
            each = settings.negatives_per_positive
            for key, split in sample_negatives(name, given, method, each, compartments, seed):
                first, second = proteins_in(key)
                pairs.append(Pair(ids[first], ids[second], 0, split, origin=method, key=key))
    return PairSet(pairs, proteins, negatives)


def _read(path: Path, min_score: float, proteome: Proteome) -> list[Pair]:
    pairs = []
    for row in read_pairs(path, min_score):
        found = [proteome.find_any(names).isoform for names in row.names]
        shown = [
            protein.id if protein else "".join(names[:1])
            for protein, names in zip(found, row.names, strict=True)
        ]
        pair = Pair(shown[0], shown[1], row.label, row.split, source=path.name, line=row.line)
        first, second = found
        if row.problem or not (first and second):
            pair.status = row.problem or NOT_FOUND
        elif first.key and second.key:
            pair.key = pair_key(first.key, second.key)
        else:
            pair.status = "unusable sequence"
        pairs.append(pair)
    unknown = [pair for pair in pairs if pair.status == NOT_FOUND]
    if len(unknown) > len(pairs) / 2:
        names = {
            n: None for p in unknown for n in (p.protein_a, p.protein_b) if n not in proteome.by_id
        }
        raise UserError(
            f"{path}: {len(unknown):,} of {len(pairs):,} pairs name a protein that the FASTA "
            f"lacks ({some_of(names, 3)}). Its IDs look like {some_of(proteome.by_id, 3)}."
        )
    return pairs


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
    first: dict[str, Pair] = {}
    usable = (pair for pair in pairs if pair.status == KEPT)
    for pair in sorted(
        usable, key=lambda p: (-p.label, p.split != TRAIN, p.split, p.protein_a, p.protein_b)
    ):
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
