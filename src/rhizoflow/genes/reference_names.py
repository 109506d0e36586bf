"""UniProt's names for the reference species' genes, as `rhizoflow fetch` left them in the cache."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from rhizoflow.genes.gene import Facts
from rhizoflow.genes.identifiers import accession_in
from rhizoflow.io.files.atomic import write_text
from rhizoflow.locations import cache_folder

SPECIES = ("arabidopsis", "rice", "maize")


class ReferenceName(NamedTuple):
    symbol: str  # empty for most genes
    name: str  # of the protein
    accession: str  # empty where only the user's table names the gene


def reference_names(
    genes: Iterable[str], given: Mapping[str, Facts] | None = None
) -> dict[str, ReferenceName]:
    """For those of these TAIR, RAP-DB and maize IDs that have one. It uses no network.

    What the user has `given`, by IDs in upper case, outranks UniProt.
    """
    wanted = {gene.upper(): gene for gene in genes}
    names = {}
    for path in sorted(_folder().glob("*.tsv")):
        # The last piece is empty, or a line that was cut short.
        for line in path.read_text(encoding="utf-8", errors="replace").split("\n")[:-1]:
            gene, *columns = line.split("\t")
            if gene in wanted and len(columns) == len(ReferenceName._fields):
                names[wanted[gene]] = ReferenceName(*columns)
    for gene, facts in (given or {}).items():
        if gene in wanted and (facts.symbols or facts.description):
            symbol, name, accession = names.get(wanted[gene], ("", "", ""))
            accession = accession or next(filter(accession_in, facts.gene_aliases), "")
            names[wanted[gene]] = ReferenceName(
                facts.symbol or symbol, facts.description or name, accession
            )
    return names


def unnamed_species() -> list[str]:
    """Those whose names have not been downloaded."""
    return [species for species in SPECIES if not _path(species).is_file()]


def save_names(species: str, names: Mapping[str, ReferenceName]) -> None:
    lines = ("\t".join([gene.upper(), *name]) + "\n" for gene, name in sorted(names.items()))
    write_text(_path(species), "".join(lines))


def _folder() -> Path:
    return cache_folder() / "names"


def _path(species: str) -> Path:
    """Maize's file says which IDs it has, so that one with only the older IDs is fetched anew."""
    return _folder() / ("maize-v5.tsv" if species == "maize" else f"{species}.tsv")
