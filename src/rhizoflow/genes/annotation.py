"""An annotation: the authority on what a gene is, where it lies and what it is called."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.bed import read_bed_genes
from rhizoflow.genes.gene import Facts
from rhizoflow.genes.gff import GffReader, data_lines, is_gff
from rhizoflow.genes.gff_attributes import facts_by_name
from rhizoflow.genes.spellings import spelling, spellings
from rhizoflow.io.fasta import Record

log = logging.getLogger(__name__)

_LAST_PART = re.compile(r"[._-][^._-]+$")


@dataclass
class Annotation:
    path: Path
    facts_by_name: Mapping[str, Facts]  # by every ID of a gene, transcript or protein
    chromosome_aliases: dict[str, str]  # the name in the file, by each other name

    def describe(self, records: Sequence[Record], headers: Sequence[Facts]) -> list[Facts]:
        """For each record, what the annotation says, completed by what its header says."""
        described, missing = [], []
        for record, header in zip(records, headers, strict=True):
            if annotated := self._look_up(record, header):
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
        return described

    def _look_up(self, record: Record, header: Facts) -> Facts | None:
        protein_names = (record.id, *header.protein_aliases, *record.id.split("|")[1:])
        for name in protein_names:
            if name in self.facts_by_name:
                return self.facts_by_name[name]
        if header.gene in self.facts_by_name:
            return self.facts_by_name[header.gene]
        for name in (*protein_names, header.gene):
            if found := self._by_spelling.get(spelling(name)):
                return found
        stem = _LAST_PART.sub("", record.id)  # without a version, or an unknown isoform mark
        found = self.facts_by_name.get(stem)
        return found._replace(gene=found.gene or stem) if found else None

    @cached_property
    def _by_spelling(self) -> dict[str, Facts | None]:
        """None where two genes differ only in their spelling."""
        by_spelling: dict[str, Facts | None] = {}
        spelt_names = spellings(self.facts_by_name)
        for spelt, facts in zip(spelt_names, self.facts_by_name.values(), strict=True):
            first = by_spelling.setdefault(spelt, facts)
            if first and first.gene != facts.gene:
                by_spelling[spelt] = None
        return by_spelling


def read_annotation(path: Path) -> Annotation:
    """GFF3, GTF or BED, told apart by their content."""
    lines = data_lines(path)
    first = next(lines, None)
    if first is None:
        raise UserError(f"{path}: there is no gene in it. Give a GFF3, GTF or BED file.")
    if is_gff(first[1]):
        reader = GffReader(path)
        reader.read(chain([first], lines))
        facts, scattered = facts_by_name(reader.features), reader.scattered
        chromosome_aliases = reader.chromosome_aliases
    else:
        facts, scattered = read_bed_genes(path, chain([first], lines))
        chromosome_aliases = {}
    if not facts:
        raise UserError(f"{path}: none of its lines is a gene, transcript or CDS with an ID.")
    if scattered:
        log.warning(
            f"{path.name} has {some_of(dict.fromkeys(scattered))} on several chromosomes. "
            "The first place is used."
        )
    return Annotation(path, facts, chromosome_aliases)
