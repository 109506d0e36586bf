"""Inputs of a likely size, in place of those that are not downloaded yet."""

from dataclasses import replace

from rhizoflow.config.features import PssmConfig
from rhizoflow.dataset.proteins import DECOY, Dataset, Protein
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.interactions.dataset.records import GIVEN, Pair, PairSet
from rhizoflow.io.files.atomic import digest
from rhizoflow.io.sequences import pair_key

_POSITIVES, _NEGATIVES = 525, 9260
_PAIRS, _PARTNERS = 11_000, 2500
_SEQUENCE = "A" * 411  # the mean length in Hypergraph-Root's dataset
PAPERS_SIZE = f"the paper's {_POSITIVES} positives and {_NEGATIVES:,} negatives"
YEASTS_SIZE = f"{_PAIRS:,} of them among {_PARTNERS:,} proteins"
SWISS_PROT_MB = 90  # gzipped

LANGUAGE_MODELS = {  # their width and their megabytes
    "facebook/esm2_t6_8M_UR50D": (320, 31),
    "facebook/esm2_t12_35M_UR50D": (480, 136),
    "facebook/esm2_t30_150M_UR50D": (640, 595),
    "facebook/esm2_t33_650M_UR50D": (1280, 2610),
    "Rostlab/prot_t5_xl_half_uniref50-enc": (1024, 2420),
}
_ANY_OTHER_MODEL = LANGUAGE_MODELS["facebook/esm2_t33_650M_UR50D"]


def language_model(name: str) -> LanguageModelUsed:
    width, megabytes = LANGUAGE_MODELS.get(name, _ANY_OTHER_MODEL)
    return LanguageModelUsed(name, "stand-in", width, megabytes)


def database(settings: PssmConfig) -> DatabaseUsed:
    return DatabaseUsed(
        database="uniprot_sprot.fasta.gz",
        engine=settings.engine,
        iterations=settings.iterations,
        evalue=settings.evalue,
        location=settings.database,
        identity="stand-in",
        megabytes=SWISS_PROT_MB,
        store="",
        downloads="",
    )


def dataset() -> Dataset:
    decoys = [replace(protein, status=DECOY) for protein in _proteins(None, _POSITIVES)]
    return Dataset([*_proteins(1, _POSITIVES), *_proteins(0, _NEGATIVES), *decoys])


def pair_set() -> PairSet:
    proteins, pairs = _proteins(None, _PARTNERS), []
    for number in range(_PAIRS):
        step, position = divmod(number, _PARTNERS)
        first, second = proteins[position], proteins[position - step - 1]
        pairs.append(Pair(first.id, second.id, number % 2, key=pair_key(first.key, second.key)))
    return PairSet(pairs, proteins, {"own": GIVEN, "papers": GIVEN})


def _proteins(label: int | None, count: int) -> list[Protein]:
    keys = (digest([label, number]) for number in range(count))
    return [Protein(key, label, key=key, sequence=_SEQUENCE) for key in keys]
