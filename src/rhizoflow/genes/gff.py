"""GFF3 and GTF: trees of genes, their transcripts, and those transcripts' proteins."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.genes import gff_attributes as meaning
from rhizoflow.genes.chromosomes import Chromosomes
from rhizoflow.genes.gene import LONGEST_INTRON, Facts, Location
from rhizoflow.genes.gff_attributes import Attributes
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import MAX_LINE_BYTES, check_is_data, open_text

MAX_FEATURES = 5_000_000  # genes and transcripts; wheat has a tenth as many
TRANSCRIPT_KINDS = ("mRNA", "transcript")  # those that may code for a protein

_COLUMNS = 9
_BLOCK = 1 << 17  # characters; small enough for the processor's cache
_DETAIL = re.compile(r"exon|intron|utr|codon|match|repeat|site", re.IGNORECASE)
# Half of a GFF3's lines are exons and UTRs, which a pattern passes over faster than a loop.
_LINE_BUT_EXON = re.compile(r"\n(?!\S*+\t[^\t]*+\t(?:exon|five_prime_UTR|three_prime_UTR)\t)(.+)")
_SEQUENCES = ("chromosome", "region", "scaffold", "supercontig", "contig")
_PROTEINS = ("CDS", "protein", "polypeptide")
_DEEPEST_TREE = 5


def _blocks(path: Path) -> Iterator[str]:
    """Of whole lines, each with a line break before it. A file of any size is streamed."""
    check_is_data(path, Content.ANNOTATION)
    with open_text(path, Content.ANNOTATION) as text:
        while block := text.read(_BLOCK):
            rest = text.readline(MAX_LINE_BYTES)
            if len(rest) == MAX_LINE_BYTES:
                raise UserError(
                    f"{path}: a line is past the limit of {MAX_LINE_BYTES // 10**6} MB."
                )
            yield f"\n{block}{rest}".removesuffix("\n")


def _is_remark(line: str) -> bool:
    """A comment, a browser's settings or an empty row, also as a spreadsheet saves them."""
    text = line.lstrip(' \t"\ufeff')
    return not text.strip() or text.startswith(("#", "track ", "browser "))


def data_lines(path: Path) -> Iterator[tuple[int, str]]:
    """With their numbers, and without remarks."""
    lines = (line for block in _blocks(path) for line in block.split("\n")[1:])
    for number, line in enumerate(lines, start=1):
        if line.startswith(">"):
            raise UserError(f"{path}: this is FASTA, not GFF3, GTF or BED.")
        if not _is_remark(line):
            yield number, line


def _columns(line: str) -> list[str]:
    return line.split("\t" if "\t" in line else None, _COLUMNS - 1)


@cache
def _is_detail(kind: str) -> bool:
    return bool(_DETAIL.search(kind))


def is_gff(line: str) -> bool:
    columns = _columns(line)
    return len(columns) >= 8 and columns[3].strip().isdigit() and not columns[2].strip().isdigit()


@dataclass(slots=True, eq=False)
class Feature:
    """A gene or a transcript. Lines come in any order, so a part's line can start one."""

    name: str
    location: Location
    kind: str = ""  # empty unless it has a line of its own
    parent: "Feature | None" = None
    facts: Facts | None = None  # what its own line says of a gene
    facts_of_parts: Facts | None = None  # the first symbols or description among its parts
    aliases: tuple[str, ...] = ()  # a transcript's other IDs, and those of its proteins
    biotype: str = ""
    has_cds: bool = False
    is_repeated: bool = False  # its ID stands at another place too

    def add_aliases(self, names: Iterable[str]) -> None:
        for name in names:
            if name != self.name and name not in self.aliases:
                self.aliases += (name,)

    def extend(self, location: Location) -> None:
        """By a part, if no line of its own says where it lies."""
        if not self.kind:
            if self.location.is_within(LONGEST_INTRON, location):
                self.location = self.location.widened_to(location)
            else:
                self.is_repeated = True

    def state(self, kind: str, location: Location, attributes: Attributes) -> bool:
        """Take a line of its own, and tell whether that is the first."""
        if not self.kind:
            self.kind, self.location = sys.intern(kind), location
            return True
        is_in_pieces = "part" in attributes or "trans-splicing" in attributes.get("exception", "")
        if is_in_pieces or self.location.is_within(0, location):
            self.location = self.location.widened_to(location)
        else:
            self.is_repeated = True
        return False

    @property
    def root(self) -> "Feature":
        feature = self
        for _ in range(_DEEPEST_TREE):
            if feature.parent is None:
                break
            feature = feature.parent
        return feature


class GffReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.features: list[Feature] = []
        self.chromosomes = Chromosomes()
        self._by_name: dict[str, Feature] = {}
        # A transcript's further parts add nothing, and are known by these without being parsed.
        self._ending_of_cds = "\n"  # in GFF3
        self._mark_of_parts = "\n"  # in GTF
        self._awaits_cds = True

    def read(self) -> None:
        for block in _blocks(self.path):
            for line in self._telling_lines(block):
                if not line.startswith(("#", ">")):
                    self._read_line(line)
                elif line.startswith(("##FASTA", ">")):
                    return
                else:
                    self.chromosomes.read_comment(line)
            if len(self.features) > MAX_FEATURES:
                raise UserError(
                    f"{self.path}: past the limit of {MAX_FEATURES:,} genes and transcripts."
                )

    def _telling_lines(self, block: str) -> Iterator[str]:
        if 'transcript_id "' in block:  # GTF, which may have only exons to place a transcript
            for line in block.split("\n"):
                if self._mark_of_parts not in line or self._is_more_than_a_part(line):
                    yield line
        else:
            for line in _LINE_BUT_EXON.findall(block):
                if not (line.endswith(self._ending_of_cds) and "\tCDS\t" in line):
                    yield line

    def _is_more_than_a_part(self, line: str) -> bool:
        kind = _columns(line)[2:3]
        return self._awaits_cds if kind == ["CDS"] else not _is_detail("".join(kind))

    def _read_line(self, line: str) -> None:
        try:
            chromosome, _, kind, start, end, _, strand, _, text = _columns(line)
            first, last = int(start), int(end)
        except ValueError:
            self._pass_over(line)
            return
        if first > last:
            first, last = last, first
        chromosome, strand = sys.intern(chromosome.strip(" \ufeff")), strand.strip()
        location = Location(chromosome, first, last, strand if strand in ("+", "-") else "")
        kind = kind.strip()
        if text.startswith("ID=") or ("=" in text and not meaning.is_gtf(text)):
            self._read_gff3(kind, location, text)
        elif meaning.is_gtf(text):
            self._read_gtf(kind, location, meaning.gtf_attributes(text))
        elif kind == "gene":  # AUGUSTUS writes a bare ID
            self._read_gene(text.strip(), kind, location, {})

    def _pass_over(self, line: str) -> None:
        """A line that is no feature must be a remark, or lack only its attributes."""
        count = len(_columns(line))
        if _is_remark(line) or count == _COLUMNS - 1:
            return
        number = next(number for number, text in data_lines(self.path) if text == line)
        problem = f"has {count} of GFF's 9 columns. Is the file cut short?"
        if count == _COLUMNS:
            problem = "has no whole numbers as start and end."
        raise UserError(f"{self.path}: line {number} {problem}")

    def _read_gff3(self, kind: str, location: Location, text: str) -> None:
        if _is_detail(kind):
            return
        attributes = meaning.gff3_attributes(text)
        name, parents = attributes.get("ID", ""), meaning.parents(attributes)
        if kind in _SEQUENCES:
            self.chromosomes.read_feature(location, attributes)
        elif kind in _PROTEINS and parents:
            for parent in parents:
                self._add_protein(self._feature(parent, location), location, attributes)
            if kind == "CDS" and self._by_name[parents[0]].kind:
                # A protein's CDS lines differ at most in an ID of their own, which comes first.
                has_id = text.startswith("ID=")
                self._ending_of_cds = text[text.index(";") :] if has_id else f"\t{text}"
        elif name and kind.endswith("gene"):
            self._read_gene(name, kind, location, attributes)
        elif name:
            parent = parents[0] if parents else meaning.stated_gene(attributes)
            gene = self._feature(parent, location) if parent and parent != name else None
            transcript = self._read_transcript(name, gene, kind, location, attributes)
            if kind in _PROTEINS:
                self._add_protein(transcript, location, attributes)

    def _read_gtf(self, kind: str, location: Location, attributes: Attributes) -> None:
        gene_id, transcript_id = attributes.get("gene_id"), attributes.get("transcript_id")
        gene = self._feature(gene_id, location) if gene_id else None
        if gene and kind == "gene":
            self._read_gene(gene.name, kind, location, attributes)
            return
        if gene and not gene.facts:
            gene.facts = meaning.gene_facts(gene.name, attributes)
            gene.biotype = meaning.biotype(attributes)
        if transcript_id and kind in TRANSCRIPT_KINDS:
            self._mark_of_parts, self._awaits_cds = f'transcript_id "{transcript_id}"', True
            self._read_transcript(transcript_id, gene, kind, location, attributes)
            return
        transcript = self._transcript(transcript_id, gene, location) if transcript_id else gene
        if transcript and kind == "CDS":
            self._awaits_cds &= self._mark_of_parts != f'transcript_id "{transcript_id}"'
            self._add_protein(transcript, location, attributes)
        elif transcript:
            transcript.extend(location)

    def _read_gene(self, name: str, kind: str, location: Location, attributes: Attributes) -> None:
        gene = self._feature(name, location)
        if gene.state(kind, location, attributes):
            gene.biotype = meaning.biotype(attributes)
            gene.facts = meaning.gene_facts(name, attributes)

    def _read_transcript(
        self, name: str, gene: Feature | None, kind: str, location: Location, attributes: Attributes
    ) -> Feature:
        transcript = self._transcript(name, gene, location)
        if transcript.state(kind, location, attributes):
            transcript.add_aliases(meaning.transcript_ids(attributes))
            named = gene or transcript
            named.facts_of_parts = named.facts_of_parts or meaning.naming_facts(attributes)
        return transcript

    def _add_protein(self, transcript: Feature, location: Location, attributes: Attributes) -> None:
        transcript.extend(location)
        if not transcript.has_cds or "protein_id" in attributes:
            transcript.add_aliases(meaning.protein_ids(attributes))
            named = transcript.parent or transcript
            named.facts_of_parts = named.facts_of_parts or meaning.naming_facts(attributes)
        transcript.has_cds = True

    def _transcript(self, name: str, gene: Feature | None, location: Location) -> Feature:
        """One ID under two genes is two transcripts, as NCBI's `unknown_transcript_1` is."""
        transcript = self._feature(name, location)
        if transcript is gene:  # some GTFs give both one ID
            return transcript
        if gene and transcript.parent not in (None, gene):
            transcript = self._new_feature(name, location)
        transcript.parent = gene or transcript.parent
        return transcript

    def _feature(self, name: str, location: Location) -> Feature:
        return self._by_name.get(name) or self._new_feature(name, location)

    def _new_feature(self, name: str, location: Location) -> Feature:
        feature = self._by_name[name] = Feature(name, location)
        self.features.append(feature)
        return feature
