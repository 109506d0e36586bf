"""One species' genes, and finding a protein however its ID is spelt."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rhizoflow.errors import some_of
from rhizoflow.genes.annotation import Annotation, read_annotation
from rhizoflow.genes.annotation_files.chromosomes import Chromosomes
from rhizoflow.genes.gene import LONGEST_INTRON, Facts, Gene, Isoform
from rhizoflow.genes.headers import read_headers
from rhizoflow.genes.identifiers import NCBI_PROTEIN, no_gene
from rhizoflow.genes.index import NameIndex
from rhizoflow.genes.names import read_names, read_string_aliases
from rhizoflow.genes.spellings import gene_of, genes_of, without_isoform_marks
from rhizoflow.io.fasta import Record, read_fasta

log = logging.getLogger(__name__)

NOT_FOUND = "ID not found"
NO_PROTEIN = "in the annotation, but no protein in the FASTA"


class Match(NamedTuple):
    isoform: Isoform | None
    problem: str = ""  # why there is none


class Proteome:
    """IDs are unique within it. Another species may use the same ones.

    What a gene is comes from the annotation, else the headers, else the IDs' form.
    """

    def __init__(self, records: Iterable[Record], annotation: Annotation | None = None) -> None:
        records = list(records)
        headers = read_headers(records, annotation.gene_of if annotation else no_gene)
        features = annotation.match(records, headers) if annotation else [None] * len(records)
        self.isoforms: list[Isoform] = []  # one for each record, in their order
        self.by_id: dict[str, Isoform] = {}
        members: dict[str, tuple[list[Isoform], list[Facts]]] = defaultdict(lambda: ([], []))
        for record, header, feature in zip(records, headers, features, strict=True):
            about = feature.facts.completed_by(header) if feature else header
            names = feature.transcript_ids if feature else ()
            isoform = _isoform(record, about.gene, names + header.protein_aliases)
            self.isoforms.append(isoform)
            if self.by_id.setdefault(isoform.id, isoform) is isoform:
                isoforms, facts = members[isoform.gene]
                isoforms.append(isoform)
                facts.append(about)
        del records, headers, features  # they are a third of the memory
        chromosomes = annotation.chromosomes if annotation else Chromosomes()
        self.chromosome_aliases, self.chromosome_lengths = chromosomes.aliases, chromosomes.lengths
        self.names_of_relatives: dict[str, Facts] = {}
        scattered: list[str] = []
        self.genes = {name: _gene(name, *member, scattered) for name, member in members.items()}
        if scattered:
            log.warning(
                f"The proteins of {some_of(dict.fromkeys(scattered))} lie at several places. "
                "The first place is used."
            )
        self._index = NameIndex(self.genes, self.by_id)
        self._genes_by_alias: dict[str, set[str]] = defaultdict(set)
        self._unmatched = {
            name: root.facts
            for root in (annotation.trees.coding if annotation else ())
            if (name := root.facts.gene or root.name) not in self.genes
            and (root.facts.gene or name not in self.by_id)
        }

    @cached_property
    def genes_without_protein(self) -> list[Gene]:
        """The annotation's protein-coding genes that no record belongs to."""
        # BED, and a GFF without genes, may name another transcript of a gene that has a record.
        unstated = [name for name, about in self._unmatched.items() if not about.gene]
        matched = self._index.genes_by_id(unstated)
        gene_by_name = dict(zip(unstated, without_isoform_marks(unstated), strict=True))
        members = defaultdict(list)
        for name, about in self._unmatched.items():
            if name not in matched:
                members[gene_by_name.get(name, name)].append(about)
        return [_gene(name, (), facts, []) for name, facts in members.items()]

    @cached_property
    def _spellings_without_protein(self) -> set[str]:
        return set(genes_of([gene.id for gene in self.genes_without_protein]))

    @property
    def hides_genes(self) -> bool:
        """Whether most records are NCBI's protein accessions, with nothing to tell their genes."""
        sample = self.isoforms[:: len(self.isoforms) // 100 + 1]
        bare = [record for record in sample if record.gene == record.id]
        return sum(bool(NCBI_PROTEIN.fullmatch(record.id)) for record in bare) > len(sample) / 2

    def add_names(self, path: Path) -> None:
        """Take symbols and descriptions from a table. The former symbols can still be found."""
        names = read_names(path, self._index)
        if names.are_of_relatives:
            self.names_of_relatives |= names.by_gene
            return
        for name, facts in names.by_gene.items():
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
        if aliased:
            return Match(self.genes[min(aliased)].protein)
        is_annotated = self._unmatched and gene_of(name) in self._spellings_without_protein
        return Match(None, NO_PROTEIN if is_annotated else NOT_FOUND)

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


def _isoform(record: Record, gene: str, names: tuple[str, ...]) -> Isoform:
    aliases = _others(names, record.id)
    return Isoform(record.id, gene, record.sequence, record.key, record.problem, aliases)


def _gene(
    name: str, isoforms: Sequence[Isoform], facts: Sequence[Facts], scattered: list[str]
) -> Gene:
    """Its name is added to `scattered` if its proteins lie too far apart to be isoforms."""
    about, location = facts[0], facts[0].location
    for other in facts:
        if other is facts[0]:  # an annotation says the same of them all
            continue
        about = about.completed_by(other)
        if not (location and other.location):
            location = location or other.location
        elif location.is_within(LONGEST_INTRON, other.location):
            location = location.widened_to(other.location)
        else:
            scattered.append(name)
    symbol = about.symbol
    synonyms = _others(about.symbols + about.gene_aliases, symbol)
    return Gene(name, tuple(isoforms), symbol, about.description, location, synonyms)


def _others(names: tuple[str, ...], *main_names: str) -> tuple[str, ...]:
    if not names or names == main_names:
        return ()
    return tuple([name for name in dict.fromkeys(names) if name and name not in main_names])
