"""Finding a gene's protein, however its ID is spelt.

The isoform rule: an ID that names a transcript or protein gets that one if it is there. Otherwise
a gene gets its longest protein, and among equals the first by ID.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import UserError
from rhizoflow.io.fasta import Record
from rhizoflow.io.files import check_is_data
from rhizoflow.io.tables import tabbed_rows
from rhizoflow.io.uniprot import accession_in

NOT_FOUND = "ID not found"

# Applied in order to an upper-case ID. No rule joins two annotation versions, whose genes differ.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(GENE|TRANSCRIPT):|^ZEAMMB73_", ""),
        (r"^\d{3,7}\.(?=[A-Z])", ""),  # STRING's taxon
        (r"(\.P)?(\.WM82\.A\d\.V\d|\.V\d\.\d)$|(?<=\d)\.P$", ""),  # Phytozome's suffixes
        (r"^SOBIC\.(\d{3}G)", r"SORBI_3\1"),
        (r"^GLYMA[._]", "GLYMA"),
        (r"^([A-Z]{2}\d{6})\.(\d+_FG)", r"\1\2"),  # the paper's lists have lost this dot
        (r"_FGP(\d+)$", r"_FGT\1"),  # maize proteins are numbered as their transcripts
        (r"(?<=\d)_P(\d+)$", r"_T\1"),
    ]
]
_ISOFORM_MARKS = [
    (re.compile(r"_FGT(\d+)$"), r"_FG\1"),
    (re.compile(r"(?<=\d)[_.]T\d+$"), ""),
    (re.compile(r"(\dG\d{5,})(\.\d+)+$"), r"\1"),  # AT1G01010.2, but not contig7.2
]
_HEADER_TAG = re.compile(r"(?:^|[\s\[])(gene|locus|transcript)[:=]([^\s\]]+)")


def spelling(name: str) -> str:
    """One form for all the ways to write an ID."""
    name = accession_in(name) or name.upper()
    for pattern, replacement in _SPELLINGS:
        name = pattern.sub(replacement, name)
    return name


def gene_of(name: str) -> str:
    """The spelling of the gene that a gene, transcript or protein ID belongs to."""
    name = spelling(name)
    for pattern, replacement in _ISOFORM_MARKS:
        name = pattern.sub(replacement, name)
    return name


def read_string_aliases(path: Path, wanted: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The gene spelling and STRING's protein, for each alias among the wanted IDs."""
    genes = {gene_of(name) for name in wanted}
    check_is_data(path)
    for line, (protein, *rest) in tabbed_rows(path):
        if protein.startswith("#"):
            continue
        if not rest:
            raise UserError(f"{path}: line {line} is not a STRING alias, with tabs.")
        if (alias := gene_of(rest[0])) in genes:
            yield alias, protein


class Match(NamedTuple):
    protein: str  # a record's ID, or empty
    problem: str = ""


class GeneIndex:
    """The names in a proteome. It holds no sequences."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._isoforms: dict[str, str] = {}
        self._best: dict[str, tuple[bool, int, str]] = {}
        self._aliases: dict[str, set[str]] = defaultdict(set)
        self.gene_by_protein: dict[str, str] = {}
        for record in records:
            tags = dict(_HEADER_TAG.findall(record.description))
            gene = gene_of(tags.get("gene") or tags.get("locus") or record.id)
            self.gene_by_protein[record.id] = gene
            for name in filter(None, (record.id, tags.get("transcript"))):
                self._isoforms[spelling(name)] = record.id
            candidate = (bool(record.problem), -len(record.sequence), record.id)
            self._best[gene] = min(candidate, self._best.get(gene, candidate))

    @property
    def representatives(self) -> list[str]:
        """One protein for each gene."""
        return [protein for *_, protein in self._best.values()]

    def add_string_aliases(self, path: Path, wanted: Iterable[str]) -> None:
        for alias, protein in read_string_aliases(path, wanted):
            if protein in self.gene_by_protein:
                self._aliases[alias].add(self.gene_by_protein[protein])

    def find_any(self, names: Iterable[str]) -> Match:
        """By the first of a protein's names that is known. A record's own ID means that record."""
        found = (Match(name) if name in self.gene_by_protein else self.find(name) for name in names)
        return next((match for match in found if match.protein), Match("", NOT_FOUND))

    def find(self, name: str) -> Match:
        spelt, gene = spelling(name), gene_of(name)
        if spelt not in self._best and spelt in self._isoforms:
            return Match(self._isoforms[spelt])
        genes = {gene} if gene in self._best else self._aliases.get(gene, set())
        if len(genes) > 1:
            return Match("", f"an alias of {len(genes)} genes")
        return Match(self._best[min(genes)][2]) if genes else Match("", NOT_FOUND)
