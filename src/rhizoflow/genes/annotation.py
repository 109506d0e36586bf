"""An annotation: the authority on what a gene is, where it lies and what it is called."""

import logging
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.annotation_files.bed import read_bed_features
from rhizoflow.genes.annotation_files.chromosomes import Chromosomes
from rhizoflow.genes.annotation_files.gff import GffReader, data_lines, is_gff
from rhizoflow.genes.annotation_files.trees import GenomeFeature, finish_trees
from rhizoflow.genes.gene import Facts
from rhizoflow.genes.spellings import spelling, spellings, without_prefix
from rhizoflow.io.fasta import Record

log = logging.getLogger(__name__)

_LAST_PART = re.compile(r"[._-][^._-]+$")


class Annotation:
    def __init__(self, path: Path, features: list[GenomeFeature], chromosomes: Chromosomes) -> None:
        self.path, self.chromosomes = path, chromosomes
        self.trees = finish_trees(features)

    def gene_of(self, record_id: str) -> str:
        """Empty unless the annotation has this very ID and states its gene."""
        feature = self.trees.by_name.get(record_id)
        return feature.facts.gene if feature else ""

    def match(
        self, records: Sequence[Record], headers: Sequence[Facts]
    ) -> list[GenomeFeature | None]:
        """Each record's transcript or gene."""
        by_name = self.trees.by_name
        features = [
            by_name.get(record.id) or self._look_up(record, header)
            for record, header in zip(records, headers, strict=True)
        ]
        missing = [record.id for record, found in zip(records, features, strict=True) if not found]
        if len(missing) == len(records):
            raise UserError(
                f"{self.path}: none of its IDs ({some_of(by_name, 3)}) is one of the "
                f"proteins' ({some_of(missing, 3)}). Give the annotation that they were made from."
            )
        if missing:
            log.warning(
                f"{self.path.name} lacks {len(missing):,} of {len(records):,} proteins "
                f"({some_of(missing, 3)}). Their genes are taken from their headers."
            )
        shared = [record.id for record in records if record.id in self.trees.shared]
        if repeated := self.trees.repeated + shared:
            log.warning(
                f"{self.path.name} has {some_of(dict.fromkeys(repeated))} at several places. "
                "The first place is used."
            )
        return features

    def _look_up(self, record: Record, header: Facts) -> GenomeFeature | None:
        by_name = self.trees.by_name
        names = (
            without_prefix(record.id),
            *header.protein_aliases,
            *record.id.split("|"),
            header.gene,
        )
        for name in names:
            if name in by_name and name not in self.trees.shared:
                return by_name[name]
        for name in dict.fromkeys((record.id, *names)):
            if found := self._by_spelling.get(spelling(name)):
                return found
        stem = _LAST_PART.sub("", record.id)  # without a version, or an unknown isoform mark
        found = by_name.get(stem)
        if found and not found.facts.gene:
            found.facts = found.facts._replace(gene=stem)
        return found

    @cached_property
    def _by_spelling(self) -> dict[str, GenomeFeature | None]:
        """None where two genes differ only in their spelling."""
        by_name = self.trees.by_name
        by_spelling: dict[str, GenomeFeature | None] = dict.fromkeys(spellings(self.trees.shared))
        for spelt, feature in zip(spellings(by_name), by_name.values(), strict=True):
            first = by_spelling.setdefault(spelt, feature)
            if first and first.facts.gene != feature.facts.gene:
                by_spelling[spelt] = None
        return by_spelling


def read_annotation(path: Path) -> Annotation:
    """GFF3, GTF or BED, told apart by their content."""
    first = next(data_lines(path), None)
    if first is None:
        raise UserError(f"{path}: there is no gene in it. Give a GFF3, GTF or BED file.")
    if not is_gff(first[1]):
        return Annotation(path, read_bed_features(path, data_lines(path)), Chromosomes())
    reader = GffReader(path)
    reader.read()
    if not reader.features:
        raise UserError(f"{path}: none of its lines is a gene, transcript or CDS with an ID.")
    return Annotation(path, reader.features, reader.chromosomes)
