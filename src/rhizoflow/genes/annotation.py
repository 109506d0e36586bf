"""An annotation: the authority on what a gene is, where it lies and what it is called."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.bed import read_bed_genes
from rhizoflow.genes.chromosomes import Chromosomes
from rhizoflow.genes.gene import LONGEST_INTRON, Facts
from rhizoflow.genes.gff import TRANSCRIPT_KINDS, Feature, GffReader, data_lines, is_gff
from rhizoflow.genes.gff_attributes import gene_facts
from rhizoflow.genes.spellings import spelling, spellings
from rhizoflow.io.fasta import Record

log = logging.getLogger(__name__)

_LAST_PART = re.compile(r"[._-][^._-]+$")


@dataclass
class Annotation:
    path: Path
    chromosomes: Chromosomes = field(default_factory=Chromosomes)
    # By every ID of a gene, transcript or protein. `Facts.gene` is empty where none is stated.
    facts_by_name: dict[str, Facts] = field(default_factory=dict)
    coding: dict[str, Facts] = field(default_factory=dict)  # protein-coding genes, or BED's rows
    repeated: list[str] = field(default_factory=list)  # IDs that stand at several places
    shared: set[str] = field(default_factory=set)  # IDs that several genes give to a transcript

    def describe(self, records: Sequence[Record], headers: Sequence[Facts]) -> list[Facts]:
        """For each record, what the annotation says, completed by what its header says."""
        described, missing = [], []
        for record, header in zip(records, headers, strict=True):
            if annotated := self.facts_by_name.get(record.id) or self._look_up(record, header):
                described.append(annotated.completed_by(header))
            else:
                described.append(header)
                missing.append(record.id)
        if len(missing) == len(records):
            raise UserError(
                f"{self.path}: none of its IDs ({some_of(self.facts_by_name, 3)}) is one of the "
                f"proteins' ({some_of(missing, 3)}). Give the annotation that they were made from."
            )
        if missing:
            log.warning(
                f"{self.path.name} lacks {len(missing):,} of {len(records):,} proteins "
                f"({some_of(missing, 3)}). Their genes are taken from their headers."
            )
        if repeated := self.repeated + [
            record.id for record in records if record.id in self.shared
        ]:
            log.warning(
                f"{self.path.name} has {some_of(dict.fromkeys(repeated))} at several places. "
                "The first place is used."
            )
        return described

    def _look_up(self, record: Record, header: Facts) -> Facts | None:
        protein_names = (*header.protein_aliases, *record.id.split("|"))
        for name in (*protein_names, header.gene):
            if name in self.facts_by_name and name not in self.shared:
                return self.facts_by_name[name]
        for name in (record.id, *protein_names, header.gene):
            if found := self._by_spelling.get(spelling(name)):
                return found
        stem = _LAST_PART.sub("", record.id)  # without a version, or an unknown isoform mark
        found = self.facts_by_name.get(stem)
        return found._replace(gene=found.gene or stem) if found else None

    @cached_property
    def _by_spelling(self) -> dict[str, Facts | None]:
        """None where two genes differ only in their spelling."""
        by_spelling: dict[str, Facts | None] = dict.fromkeys(spellings(self.shared))
        spelt_names = spellings(self.facts_by_name)
        for spelt, facts in zip(spelt_names, self.facts_by_name.values(), strict=True):
            first = by_spelling.setdefault(spelt, facts)
            if first and first.gene != facts.gene:
                by_spelling[spelt] = None
        return by_spelling


def read_annotation(path: Path) -> Annotation:
    """GFF3, GTF or BED, told apart by their content."""
    first = next(data_lines(path), None)
    if first is None:
        raise UserError(f"{path}: there is no gene in it. Give a GFF3, GTF or BED file.")
    if not is_gff(first[1]):
        facts, repeated = read_bed_genes(path, data_lines(path))
        return Annotation(path, facts_by_name=facts, coding=facts, repeated=repeated)
    reader = GffReader(path)
    reader.read()
    if not reader.features:
        raise UserError(f"{path}: none of its lines is a gene, transcript or CDS with an ID.")
    annotation = Annotation(path, reader.chromosomes)
    _add_genes(annotation, reader.features)
    return annotation


def _add_genes(annotation: Annotation, features: Sequence[Feature]) -> None:
    transcripts_by_root: dict[Feature, list[Feature]] = defaultdict(list)
    for feature in features:
        transcripts = transcripts_by_root[feature.root]
        if feature.parent:
            transcripts.append(feature)
        if feature.is_repeated:
            annotation.repeated.append(feature.root.name)
    states_cds = any(feature.has_cds for feature in features)

    gene_ids: set[str] = set()
    for root, all_transcripts in transcripts_by_root.items():
        transcripts, strays = _by_place(root, all_transcripts)
        gene = _facts(root, is_gene=bool(root.facts or transcripts))
        if gene.gene and gene.gene in gene_ids:  # two loci with one name
            gene = gene._replace(gene=root.name, gene_aliases=(gene.gene,))
        gene_ids.add(gene.gene)
        if gene.gene:
            annotation.facts_by_name[root.name] = annotation.facts_by_name[gene.gene] = gene
        if root.has_cds or not gene.gene:
            transcripts.append(root)
        _add_transcripts(annotation, gene, transcripts)
        if _is_coding(root, transcripts, states_cds):
            annotation.coding[gene.gene or root.name] = gene
        for stray in strays:  # it has the ID of a gene that lies elsewhere, so it is another gene
            annotation.repeated.append(root.name)
            _add_transcripts(annotation, Facts(stray.name, location=stray.location), [stray])


def _by_place(root: Feature, transcripts: Iterable[Feature]) -> tuple[list[Feature], list[Feature]]:
    """Those that lie at their gene, which is widened to them, and the others."""
    here, elsewhere = [], []
    distance = 0 if root.is_repeated else LONGEST_INTRON
    for transcript in transcripts:
        if root.location.is_within(distance, transcript.location):
            root.location = root.location.widened_to(transcript.location)
            here.append(transcript)
        else:
            elsewhere.append(transcript)
    return here, elsewhere


def _facts(root: Feature, is_gene: bool) -> Facts:
    """A transcript without a gene leaves the gene to the protein's header and ID."""
    facts = root.facts or (gene_facts(root.name, {}) if is_gene else Facts())
    if root.facts_of_parts:
        facts = facts.completed_by(root.facts_of_parts)
    symbols = tuple([symbol for symbol in facts.symbols if symbol not in (facts.gene, root.name)])
    return Facts(facts.gene, symbols, facts.description, root.location, facts.gene_aliases)


def _add_transcripts(annotation: Annotation, gene: Facts, transcripts: Iterable[Feature]) -> None:
    by_name = annotation.facts_by_name
    for transcript in transcripts:
        names = (transcript.name, *transcript.aliases)
        facts = gene.with_protein_aliases(names)
        for name in names:
            earlier = by_name.setdefault(name, facts)
            if earlier.gene != facts.gene:
                annotation.shared.add(name)
            elif earlier is gene:
                by_name[name] = facts


def _is_coding(root: Feature, transcripts: Sequence[Feature], states_cds: bool) -> bool:
    """By its CDS. A file without any has only the kinds of its genes and transcripts to go by."""
    if "pseudo" in root.kind or "pseudo" in root.biotype:
        return False
    if root.biotype == "protein_coding" or any(transcript.has_cds for transcript in transcripts):
        return True
    kinds = {feature.kind for feature in (root, *transcripts)}
    return not states_cds and not root.biotype and kinds <= {"", "gene", *TRANSCRIPT_KINDS}
