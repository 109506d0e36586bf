"""Which kinds of IDs in a list find nothing in a proteome, and why."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path

from rhizoflow.errors import some_of
from rhizoflow.genes.identifiers import NCBI_PROTEIN, accession_in, shape_of
from rhizoflow.genes.proteome import NO_PROTEIN, Proteome
from rhizoflow.genes.spellings import genes_of
from rhizoflow.io.tables.numbers import is_number

log = logging.getLogger(__name__)

_SAMPLE = 200
_FEWEST_OF_A_PATTERN = 3  # one or two IDs of a form of their own are typing errors
_PLACE = re.compile(r"(?i:chr)\w{1,3}(_\d+)?|\w+:\d[\d,]*((-|\.\.)[\d,]+)?")
_SYMBOL = re.compile(r"[A-Za-z][A-Za-z-]{1,9}(\d{1,3}([.;-]\d{1,2})?[A-Za-z]{0,2}\d?)?")
# Annotations of one species mostly start alike, as Zm00001d and Zm00001eb. These do not.
_SAME_SPECIES = [("GRMZM", "ZM"), ("LOC_OS", "OS"), ("SORBI", "SB"), ("MTR", "ME"), ("VIT_", "VI")]


def log_found(path: Path, listed: int, missing: Sequence[str]) -> None:
    counts = f"{path.name}: {listed - len(missing):,} IDs found, {len(missing):,} not found"
    if missing:
        log.warning(f"{counts} ({some_of(missing, 3)})")
    else:
        log.info(counts)


def naming_patterns(names: Sequence[str]) -> list[str]:
    """What each has in common with the other IDs of its annotation, such as GLYMA00G00000."""
    return ["P00000" if accession_in(gene) else shape_of(gene) for gene in genes_of(names)]


def lost_patterns(names: Sequence[str], missing: Collection[str]) -> dict[str, list[str]]:
    """The naming patterns of which every name is missing, with those names."""
    distinct, missing = list(dict.fromkeys(names)), set(missing)
    by_pattern = defaultdict(list)
    for name, pattern in zip(distinct, naming_patterns(distinct), strict=True):
        by_pattern[pattern].append(name)
    return {
        pattern: alike
        for pattern, alike in by_pattern.items()
        if len(alike) >= _FEWEST_OF_A_PATTERN and missing.issuperset(alike)
    }


def why_not_found(proteome: Proteome, names: Iterable[str]) -> str:
    """The likely cause, and what to do, for names that the proteome does not know."""
    listed = [" ".join(name.split()) for name in islice(names, _SAMPLE)]
    genes = list(proteome.genes)
    sampled = genes[:: len(genes) // _SAMPLE + 1]
    theirs = f"The proteome's genes look like {some_of(genes[:3])}"

    if any(proteome.find(name).problem.startswith("ambiguous") for name in listed[:1]):
        return f"{listed[0]} is {proteome.find(listed[0]).problem}. Give the gene's ID."
    if _mostly(lambda name: proteome.find(name).problem == NO_PROTEIN, listed):
        return "The annotation has these genes, but the FASTA has no protein of theirs."
    if proteome.hides_genes and not _mostly(NCBI_PROTEIN.fullmatch, listed):
        return (
            f"The proteome has only protein accessions ({some_of(genes[:3])}). "
            "Give its annotation with --gff, or `gff` in config.yaml, to find genes in it."
        )
    if _mostly(is_number, listed) and not _mostly(str.isdigit, sampled):
        return f"These are numbers, not gene IDs. {theirs}."
    forms = set(map(_form, genes_of(sampled)))
    if _mostly(lambda name: _form(name) in forms, genes_of(listed)):
        return f"{theirs} too. Is it complete, and of the same annotation version?"
    if _mostly(accession_in, listed):
        return f"These are UniProt accessions. {theirs}; --names takes a table that has both."
    if _mostly(_PLACE.fullmatch, listed):
        return f"These are places, not genes: give them with --region. {theirs}."
    if _mostly(_SYMBOL.fullmatch, listed):
        if any(gene.symbol for gene in proteome.genes.values()):
            return f"These look like symbols, but not like this annotation's. {theirs}."
        return f"These look like symbols. {theirs}, and have none: add --gff or --names."
    species = set(map(_species, genes_of(sampled)))
    if _mostly(lambda name: _species(name) in species, genes_of(listed)):
        return f"{theirs}. Are both of the same annotation version?"
    return f"{theirs}. Are both of the same species, and from the same database?"


def _mostly(test: Callable[[str], object], names: Sequence[str]) -> bool:
    return sum(bool(test(name)) for name in names) > len(names) / 2


def _form(name: str) -> str:
    return re.sub(r"\d+", "0", name)


def _species(name: str) -> str:
    return next((short for start, short in _SAME_SPECIES if name.startswith(start)), name[:2])
