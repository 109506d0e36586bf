"""UniProt's names for the reference species' genes, as `rhizoflow fetch` left them in the cache."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from rhizoflow.io.files import write_text
from rhizoflow.locations import cache_folder

SPECIES = ("arabidopsis", "rice", "maize")


class ReferenceName(NamedTuple):
    symbol: str  # empty for most genes
    name: str  # of the protein
    accession: str


def reference_names(genes: Iterable[str]) -> dict[str, ReferenceName]:
    """For those of these TAIR, RAP-DB and maize 5b IDs that have one. It uses no network."""
    rows: dict[str, str] = {}
    for species in SPECIES:
        if (path := _path(species)).is_file():
            text = path.read_text(encoding="utf-8", errors="replace")
            # Whole lines only, and the other columns are split only for the genes asked for.
            rows.update(line.partition("\t")[::2] for line in text.split("\n")[:-1])
    columns = {gene: rows.get(gene.upper(), "").split("\t") for gene in genes}
    return {gene: ReferenceName(*values) for gene, values in columns.items() if len(values) == 3}


def unnamed_species() -> list[str]:
    """Those whose names have not been downloaded."""
    return [species for species in SPECIES if not _path(species).is_file()]


def save_names(species: str, names: Mapping[str, ReferenceName]) -> None:
    lines = ("\t".join([gene.upper(), *name]) + "\n" for gene, name in sorted(names.items()))
    write_text(_path(species), "".join(lines))


def _path(species: str) -> Path:
    return cache_folder() / "names" / f"{species}.tsv"
