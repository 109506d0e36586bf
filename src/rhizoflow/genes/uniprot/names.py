"""Downloading UniProt's names for the genes of Arabidopsis, rice and maize."""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rhizoflow.genes.identifiers import REFERENCE_ID
from rhizoflow.genes.name_columns import recommended_name
from rhizoflow.genes.reference_names import ReferenceName, save_names, unnamed_species
from rhizoflow.genes.spellings import without_isoform_marks
from rhizoflow.genes.uniprot.api import UniProtApi
from rhizoflow.io.downloads.web import BadReply

log = logging.getLogger(__name__)

_TAXA = {"arabidopsis": 3702, "rice": 39947, "maize": 4577}
# Gene names often lack a gene's ID. Ensembl has transcripts of rice and of maize v5, and only PaxDb
# still has maize 5b.
_CROSS_REFERENCES = ("xref_araport", "xref_ensemblplants", "xref_paxdb")
_FIELDS = (
    "accession",
    "reviewed",
    "gene_primary",
    "gene_names",
    "protein_name",
    *_CROSS_REFERENCES,
)
_REFERENCE_PROTEOME = "keyword:KW-1185"
# Unreviewed entries often give some other ID as the gene's name.
_OTHER_ID = re.compile(r"\d+|LOC\d+|LOC_OS.*|ZEAMMB73_.*|ZM\d{5}.*")


class _Entry(NamedTuple):
    """A row of the reply. The genes that make one protein are separated by semicolons."""

    accession: str
    status: str
    primary_names: str
    gene_names: str  # with the ordered locus names and ORF names
    protein_names: str
    cross_references: str  # a cell for each database


def download_names(api_url: str) -> None:
    """For each species that the cache lacks."""
    api = UniProtApi(api_url)
    for species in unnamed_species():
        log.info(f"Downloading UniProt's names for the genes of {species}")
        rows = api.search(
            f"organism_id:{_TAXA[species]} AND (reviewed:true OR {_REFERENCE_PROTEOME})",
            _split_table,
            format="tsv",
            fields=",".join(_FIELDS),
        )
        names = _best_names(_Entry(*row.split("\t", len(_Entry._fields) - 1)) for row in rows)
        save_names(species, names)
        log.info(f"UniProt {api.release} names {len(names):,} genes of {species}")


def _split_table(text: str) -> list[str]:
    lines = [line for line in text.split("\n") if line]
    if not lines or any(line.count("\t") != len(_FIELDS) - 1 for line in lines):
        raise BadReply("the reply is not a table of names")
    return lines[1:]


def _best_names(entries: Iterable[_Entry]) -> dict[str, ReferenceName]:
    """Of a gene's entries, a reviewed one, or else one that has a symbol."""
    candidates = []
    for entry in entries:
        name = recommended_name(entry.protein_names)
        for gene, symbol in _genes_and_symbols(entry):
            rank = (entry.status != "reviewed", not symbol, entry.accession)
            candidates.append((rank, gene, ReferenceName(symbol, name, entry.accession)))
    return {gene: name for _, gene, name in sorted(candidates, reverse=True)}


def _genes_and_symbols(entry: _Entry) -> Iterator[tuple[str, str]]:
    primary_names = {name.strip() for name in entry.primary_names.split(";")}
    symbols = {name for name in primary_names if _is_symbol(name)}
    groups = entry.gene_names.split(";")
    for group in groups:
        symbol = next((name for name in group.split() if name in symbols), "")
        for gene in _gene_ids(group):
            yield gene, symbol
    # A cross-reference does not say which of several genes it belongs to.
    for referenced in map(_gene_ids, entry.cross_references.split("\t")):
        is_one_gene = len(groups) == len(referenced) == len(symbols) == 1
        for gene in referenced:
            yield gene, next(iter(symbols)) if is_one_gene else ""


def _is_symbol(name: str) -> bool:
    return bool(name) and not _gene_ids(name) and not _OTHER_ID.fullmatch(name.upper())


def _gene_ids(text: str) -> set[str]:
    """In upper case. A transcript or protein stands for its gene."""
    return set(without_isoform_marks(REFERENCE_ID.findall(text.upper())))
