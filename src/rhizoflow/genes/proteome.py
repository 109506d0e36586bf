"""One species' genes, and finding a protein however its ID is spelt."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.spellings import gene_of, spelling
from rhizoflow.genes.string_aliases import read_string_aliases
from rhizoflow.io.fasta import Record, read_fasta

NOT_FOUND = "ID not found"

_HEADER_TAG = re.compile(r"(?:^|[\s\[])(gene|locus|transcript)[:=]([^\s\]]+)")


class Match(NamedTuple):
    isoform: Isoform | None
    problem: str = ""  # why there is none


class Proteome:
    """IDs are unique within it. Another species may use the same ones."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.isoforms: list[Isoform] = []  # one for each record, in their order
        self._by_spelling: dict[str, Isoform] = {}
        self._genes_by_alias: dict[str, set[str]] = defaultdict(set)
        for record in records:
            tags = dict(_HEADER_TAG.findall(record.description))
            gene = gene_of(tags.get("gene") or tags.get("locus") or record.id)
            isoform = Isoform(record.id, gene, record.sequence, record.key, record.problem)
            self.isoforms.append(isoform)
            for name in filter(None, (record.id, tags.get("transcript"))):
                self._by_spelling[spelling(name)] = isoform
        self.by_id = {isoform.id: isoform for isoform in self.isoforms}
        isoforms_of = defaultdict(list)
        for isoform in self.by_id.values():
            isoforms_of[isoform.gene].append(isoform)
        self.genes = {name: Gene(name, tuple(isoforms)) for name, isoforms in isoforms_of.items()}

    def add_string_aliases(self, path: Path, wanted: Iterable[str]) -> None:
        for alias, protein in read_string_aliases(path, wanted):
            if protein in self.by_id:
                self._genes_by_alias[alias].add(self.by_id[protein].gene)

    def find(self, name: str) -> Match:
        """The transcript or protein of that name if it is there, or else the gene's protein."""
        spelt, gene = spelling(name), gene_of(name)
        if spelt not in self.genes and spelt in self._by_spelling:
            return Match(self._by_spelling[spelt])
        genes = {gene} if gene in self.genes else self._genes_by_alias.get(gene, set())
        if len(genes) > 1:
            return Match(None, f"an alias of {len(genes)} genes")
        return Match(self.genes[min(genes)].protein) if genes else Match(None, NOT_FOUND)

    def gene_named(self, name: str) -> str:
        isoform = self.find(name).isoform
        return isoform.gene if isoform else ""

    def find_any(self, names: Iterable[str]) -> Match:
        """By the first of a protein's names that is known. A record's own ID means that record."""
        for name in names:
            if isoform := self.by_id.get(name) or self.find(name).isoform:
                return Match(isoform)
        return Match(None, NOT_FOUND)


def read_proteome(fasta: Path) -> Proteome:
    return Proteome(read_fasta(fasta))
