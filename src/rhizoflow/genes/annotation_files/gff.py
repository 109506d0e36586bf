"""Reading the lines of a GFF3 or GTF into genes and transcripts."""

import csv
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NoReturn

from rhizoflow.errors import UserError
from rhizoflow.genes.annotation_files import gff_attributes as meaning
from rhizoflow.genes.annotation_files.bed import POSITION, position
from rhizoflow.genes.annotation_files.chromosomes import Chromosomes
from rhizoflow.genes.annotation_files.gff_attributes import Attributes
from rhizoflow.genes.annotation_files.trees import TRANSCRIPT_KINDS, GenomeFeature
from rhizoflow.genes.gene import NO_FACTS, Location
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_is_data, open_text, rest_of_line

MAX_FEATURES = 5_000_000  # genes and transcripts; wheat has a tenth as many

_COLUMNS = 9
_BLOCK = 1 << 17  # characters; small enough for the processor's cache
_DETAIL = re.compile(r"exon|intron|utr|codon|match|repeat|site", re.IGNORECASE)
# Half of a GFF3's lines are exons and UTRs, which a pattern passes over faster than a loop.
_LINE_BUT_EXON = re.compile(r"\n(?!\S*+\t[^\t]*+\t(?:exon|five_prime_UTR|three_prime_UTR)\t)(.+)")
_SEQUENCES = ("chromosome", "region", "scaffold", "supercontig", "contig")
_PROTEINS = ("CDS", "protein", "polypeptide")

Columns = list[str]


def _blocks(path: Path) -> Iterator[str]:
    """Of whole lines, each with a line break before it. A file of any size is streamed."""
    check_is_data(path, Content.ANNOTATION)
    with open_text(path, Content.ANNOTATION) as text:
        while block := text.read(_BLOCK):
            yield f"\n{block}{rest_of_line(path, text)}".removesuffix("\n")


def _is_remark(line: str) -> bool:
    """A comment, a browser's settings or an empty row, also as a spreadsheet saves them."""
    text = line.lstrip(' \t"\ufeff')
    return not text.strip() or text.startswith(("#", "track ", "browser ", "```"))


def data_lines(path: Path) -> Iterator[tuple[int, str]]:
    """With their numbers, and without remarks."""
    lines = (line for block in _blocks(path) for line in block.split("\n")[1:])
    for number, line in enumerate(lines, start=1):
        if line.startswith(">"):
            raise UserError(f"{path}: this is FASTA, not GFF3, GTF or BED.")
        if not _is_remark(line):
            yield number, line


def _columns(line: str) -> list[str]:
    if '\t"' in line:  # R and spreadsheets quote cells, and escape the quotes within them
        return next(csv.reader([line], delimiter="\t", escapechar="\\"))[:_COLUMNS]
    return line.split("\t" if "\t" in line else None, _COLUMNS - 1)


@cache
def _is_detail(kind: str) -> bool:
    return bool(_DETAIL.search(kind))


def is_gff(line: str) -> bool:
    columns = _columns(line)
    are_positions = [bool(POSITION.fullmatch(column.strip())) for column in columns[2:4]]
    return len(columns) >= _COLUMNS - 1 and are_positions == [False, True]


class GffReader:
    """Wheat has five million lines, so what adds nothing is passed over as early as can be."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.features: list[GenomeFeature] = []
        self.chromosomes = Chromosomes()
        self._by_name: dict[str, GenomeFeature] = {}
        self._ending_of_cds = "\n"  # of the GFF3 lines of the protein that was read last
        self._mark_of_parts = "\n"  # in the GTF lines of the transcript that was read last
        self._awaits_cds = True

    def read(self) -> None:
        for block in _blocks(self.path):
            is_gtf = "transcript_id " in block  # which may have only exons to place a transcript
            for line in block.split("\n") if is_gtf else _LINE_BUT_EXON.findall(block):
                if line.endswith(self._ending_of_cds) and "\tCDS\t" in line:
                    continue
                if is_gtf and self._mark_of_parts in line and self._is_known_part(line):
                    continue
                if line.startswith(("##FASTA", ">")):
                    return
                self._read_line(line)
            if len(self.features) > MAX_FEATURES:
                raise UserError(
                    f"{self.path}: past the limit of {MAX_FEATURES:,} genes and transcripts."
                )

    def _is_known_part(self, line: str) -> bool:
        kind = "".join(_columns(line)[2:3])
        return not self._awaits_cds if kind == "CDS" else _is_detail(kind)

    def _read_line(self, line: str) -> None:
        columns = _columns(line)
        if len(columns) < _COLUMNS or not line[0].isalnum():
            if _is_remark(line):
                self.chromosomes.read_comment(line)
                return
            if len(columns) == _COLUMNS - 1:  # it lacks only its attributes
                return
            if len(columns) < _COLUMNS:
                self._refuse(
                    columns, f"has {len(columns)} of GFF's 9 columns. Is the file cut short?"
                )
        kind, text = columns[2].strip(), columns[8]
        if text.startswith("ID=") or ("=" in text and not meaning.is_gtf(text)):
            if not _is_detail(kind):
                self._read_gff3(kind, columns, meaning.gff3_attributes(text))
        elif meaning.is_gtf(text):
            self._read_gtf(kind, columns, meaning.gtf_attributes(text))
        elif kind == "gene":  # AUGUSTUS writes a bare ID
            self._read_gene(text.strip(), kind, columns, {})

    def _read_gff3(self, kind: str, columns: Columns, attributes: Attributes) -> None:
        name = attributes.get("ID")
        parents = attributes.get("Parent") or attributes.get("Derives_from")
        if parents and kind in _PROTEINS:
            for parent in parents.split(","):
                transcript = self._feature(parent, columns)
                self._read_protein(transcript, columns, attributes)
            if transcript.kind:  # its other CDS lines differ at most in an ID, which comes first
                text = columns[8]
                self._ending_of_cds = text[text.index(";") :] if text[:3] == "ID=" else f"\t{text}"
        elif kind in _SEQUENCES:
            self.chromosomes.read_feature(self._location(columns), attributes)
        elif name and kind.endswith("gene"):
            self._read_gene(name, kind, columns, attributes)
        elif name:
            parent = parents.partition(",")[0] if parents else meaning.stated_gene(attributes)
            gene = self._feature(parent, columns) if parent else None
            transcript = self._read_transcript(name, gene, kind, columns, attributes)
            if kind in _PROTEINS:
                self._read_protein(transcript, columns, attributes)

    def _read_gtf(self, kind: str, columns: Columns, attributes: Attributes) -> None:
        gene_id, transcript_id = attributes.get("gene_id"), attributes.get("transcript_id")
        if gene_id and kind == "gene":
            self._read_gene(gene_id, kind, columns, attributes)
            return
        gene = self._feature(gene_id, columns) if gene_id else None
        if gene and gene.facts is NO_FACTS:
            meaning.describe_gene(gene, attributes)
        mark = f'transcript_id "{transcript_id}"'
        if transcript_id and kind in TRANSCRIPT_KINDS:
            self._mark_of_parts, self._awaits_cds = mark, True
            self._read_transcript(transcript_id, gene, kind, columns, attributes)
            return
        transcript = self._transcript(transcript_id, gene, columns) if transcript_id else gene
        if transcript and kind == "CDS":
            if mark == self._mark_of_parts:
                self._awaits_cds = False
            self._read_protein(transcript, columns, attributes)
        elif transcript and not transcript.kind:
            transcript.extend(self._location(columns))

    def _read_gene(self, name: str, kind: str, columns: Columns, attributes: Attributes) -> None:
        is_new = name not in self._by_name
        gene = self._feature(name, columns)
        if self._is_first_line(gene, is_new, kind, columns, attributes):
            meaning.describe_gene(gene, attributes)

    def _read_transcript(
        self,
        name: str,
        gene: GenomeFeature | None,
        kind: str,
        columns: Columns,
        attributes: Attributes,
    ) -> GenomeFeature:
        is_new = name not in self._by_name
        transcript = self._transcript(name, gene, columns)
        if self._is_first_line(transcript, is_new, kind, columns, attributes):
            meaning.describe_transcript(transcript, attributes)
        return transcript

    def _read_protein(
        self, transcript: GenomeFeature, columns: Columns, attributes: Attributes
    ) -> None:
        if not transcript.kind:
            transcript.extend(self._location(columns))
        meaning.describe_protein(transcript, attributes)

    def _is_first_line(
        self,
        feature: GenomeFeature,
        is_new: bool,
        kind: str,
        columns: Columns,
        attributes: Attributes,
    ) -> bool:
        """Place a feature by a line of its own. A second one must touch the first."""
        if feature.kind:
            is_in_pieces = "part" in attributes or "trans-splicing" in attributes.get(
                "exception", ""
            )
            feature.extend(self._location(columns), sys.maxsize if is_in_pieces else 0)
            return False
        if not is_new:
            feature.location = self._location(columns)
        feature.kind = sys.intern(kind)
        return True

    def _transcript(self, name: str, gene: GenomeFeature | None, columns: Columns) -> GenomeFeature:
        """One ID under two genes is two transcripts, as NCBI's `unknown_transcript_1` is."""
        transcript = self._by_name.get(name)
        if transcript is None or (gene and transcript.parent not in (None, gene)):
            transcript = self._new_feature(name, self._location(columns, gene))
        if gene and gene is not transcript:  # some files give both one ID
            transcript.parent = gene
        return transcript

    def _feature(self, name: str, columns: Columns) -> GenomeFeature:
        return self._by_name.get(name) or self._new_feature(name, self._location(columns))

    def _new_feature(self, name: str, location: Location) -> GenomeFeature:
        feature = self._by_name[name] = GenomeFeature(name, location)
        self.features.append(feature)
        return feature

    def _location(self, columns: Columns, gene: GenomeFeature | None = None) -> Location:
        """Within a gene that has a line of its own, the gene's place serves, which saves memory."""
        try:
            start, end = int(columns[3]), int(columns[4])
        except ValueError:
            if not all(POSITION.fullmatch(column.strip()) for column in columns[3:5]):
                self._refuse(columns, "has no whole numbers as start and end.")
            start, end = position(columns[3]), position(columns[4])
        if gene and gene.kind:
            place = gene.location
            if place.start <= start <= end <= place.end and place.chromosome == columns[0]:
                return place
        chromosome, strand = sys.intern(columns[0].strip(" \ufeff")), columns[6].strip()
        if start > end:
            start, end = end, start
        return Location(chromosome, start, end, strand if strand in ("+", "-") else "")

    def _refuse(self, columns: Columns, problem: str) -> NoReturn:
        number = next(number for number, line in data_lines(self.path) if _columns(line) == columns)
        raise UserError(f"{self.path}: line {number} {problem}")
