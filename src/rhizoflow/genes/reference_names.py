"""UniProt's names for the reference species' genes, as `rhizoflow fetch` left them in the cache."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from rhizoflow.io.files.atomic import write_text
from rhizoflow.locations import cache_folder

SPECIES = ("arabidopsis", "rice", "maize")


class ReferenceName(NamedTuple):
    symbol: str  # empty for most genes
    name: str  # of the protein
    accession: str


def reference_names(genes: Iterable[str]) -> dict[str, ReferenceName]:
    """For those of these TAIR, RAP-DB and maize 5b IDs that have one. It uses no network."""
    wanted = {gene.upper(): gene for gene in genes}
    rows = (line.split("\t") for species in SPECIES for line in _lines(species))
    return {
        wanted[gene]: ReferenceName(*columns)
        for gene, *columns in rows
        if gene in wanted and len(columns) == len(ReferenceName._fields)
    }


def unnamed_species() -> list[str]:
    """Those whose names have not been downloaded."""
    return [species for species in SPECIES if not _path(species).is_file()]


def save_names(species: str, names: Mapping[str, ReferenceName]) -> None:
    lines = ("\t".join([gene.upper(), *name]) + "\n" for gene, name in sorted(names.items()))
    write_text(_path(species), "".join(lines))


def _lines(species: str) -> list[str]:
    """Those that are whole."""
    path = _path(species)
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    return text.split("\n")[:-1]


def _path(species: str) -> Path:
    return cache_folder() / "names" / f"{species}.tsv"
