"""One species' genes, and finding a protein however its ID is spelt."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import some_of
from rhizoflow.genes.annotation import Annotation, read_annotation
from rhizoflow.genes.gene import Facts, Gene, Isoform, Location
from rhizoflow.genes.headers import read_headers
from rhizoflow.genes.identifiers import NCBI_PROTEIN
from rhizoflow.genes.index import NameIndex
from rhizoflow.genes.names import read_names, read_string_aliases
from rhizoflow.genes.spellings import gene_of
from rhizoflow.io.fasta import Record, read_fasta

log = logging.getLogger(__name__)

NOT_FOUND = "ID not found"


class Match(NamedTuple):
    isoform: Isoform | None
    problem: str = ""  # why there is none


class Proteome:
    """IDs are unique within it. Another species may use the same ones.

    What a gene is comes from the annotation, else the headers, else the IDs' form.
    """

    def __init__(self, records: Iterable[Record], annotation: Annotation | None = None) -> None:
        records = list(records)
        facts = read_headers(records)
        if annotation:
            facts = annotation.describe(records, facts)
        self.chromosome_aliases = annotation.chromosome_aliases if annotation else {}
        self.isoforms = list(map(_isoform, records, facts))  # one for each record, in their order
        del records  # their headers are a fifth of the memory
        self.by_id: dict[str, Isoform] = {}
        members = defaultdict(list)
        for isoform, about in zip(self.isoforms, facts, strict=True):
            if self.by_id.setdefault(isoform.id, isoform) is isoform:
                members[isoform.gene].append((isoform, about))
        self.genes = {name: _gene(name, isoforms) for name, isoforms in members.items()}
        self._index = NameIndex(self.genes, self.by_id)
        self._genes_by_alias: dict[str, set[str]] = defaultdict(set)

    @property
    def hides_genes(self) -> bool:
        """Whether most records are NCBI's protein accessions, with nothing to tell their genes."""
        sample = self.isoforms[:: len(self.isoforms) // 100 + 1]
        bare = [record for record in sample if record.gene == record.id]
        return sum(bool(NCBI_PROTEIN.fullmatch(record.id)) for record in bare) > len(sample) / 2

    def add_names(self, path: Path) -> None:
        """Take symbols and descriptions from a table. The former symbols can still be found."""
        for name, facts in read_names(path, self._index).items():
            gene = self.genes[name]
            symbol = facts.symbol or gene.symbol
            known = (*facts.symbols, gene.symbol, *gene.synonyms, *facts.gene_aliases)
            self.genes[name] = replace(
                gene,
                symbol=symbol,
                description=facts.description or gene.description,
                synonyms=_others(known, symbol, name),
            )
        self._index = NameIndex(self.genes, self.by_id)

    def add_string_aliases(self, path: Path, wanted: Iterable[str]) -> None:
        for alias, protein in read_string_aliases(path, wanted):
            if protein in self.by_id:
                self._genes_by_alias[alias].add(self.by_id[protein].gene)

    def find(self, name: str) -> Match:
        """The transcript or protein of that name if it is there, or else the gene's protein."""
        found = self._index.find(name)
        genes = sorted({isoform.gene for isoform in found})
        if len(genes) > 1:
            return Match(None, f"ambiguous: a name of {len(genes)} genes ({some_of(genes, 3)})")
        if found:
            is_one_record = len({isoform.id for isoform in found}) == 1
            return Match(found[0] if is_one_record else self.genes[genes[0]].protein)
        aliased = self._genes_by_alias.get(gene_of(name), set())
        if len(aliased) > 1:
            return Match(None, f"an alias of {len(aliased)} genes")
        return Match(self.genes[min(aliased)].protein) if aliased else Match(None, NOT_FOUND)

    def gene_named(self, name: str) -> str:
        isoform = self.find(name).isoform
        return isoform.gene if isoform else ""

    def find_any(self, names: Iterable[str]) -> Match:
        """By the first of a protein's names that is known. A record's own ID means that record."""
        failure = Match(None, NOT_FOUND)
        for name in names:
            match = Match(self.by_id[name]) if name in self.by_id else self.find(name)
            if match.isoform:
                return match
            if failure.problem == NOT_FOUND:
                failure = match
        return failure


def read_proteome(fasta: Path, gff: Path | None = None, names: Iterable[Path] = ()) -> Proteome:
    annotation = read_annotation(gff) if gff else None
    # An iterator, so that the records can be freed once they are read.
    proteome = Proteome(iter(read_fasta(fasta)), annotation)
    for table in names:
        proteome.add_names(table)
    if proteome.hides_genes:
        log.warning(
            f"{fasta.name}: these headers do not tell which proteins are isoforms of one gene, so "
            "each counts as a gene. Give the annotation with --gff, or `gff` in config.yaml."
        )
    return proteome


def _isoform(record: Record, about: Facts) -> Isoform:
    aliases = _others(about.protein_aliases, record.id)
    return Isoform(record.id, about.gene, record.sequence, record.key, record.problem, aliases)


def _gene(name: str, members: list[tuple[Isoform, Facts]]) -> Gene:
    about = reduce(Facts.completed_by, (facts for _, facts in members))
    places = [facts.location for _, facts in members if facts.location]
    location = reduce(Location.widened_to, places) if places else None
    synonyms = _others(about.symbols + about.gene_aliases, about.symbol)
    isoforms = tuple(isoform for isoform, _ in members)
    return Gene(name, isoforms, about.symbol, about.description, location, synonyms)


def _others(names: tuple[str, ...], *main_names: str) -> tuple[str, ...]:
    if not names:
        return ()
    return tuple(name for name in dict.fromkeys(names) if name and name not in main_names)
