"""GFF3 and GTF: trees of genes, their transcripts, and those transcripts' proteins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from rhizoflow.errors import UserError
from rhizoflow.genes.gene import Location
from rhizoflow.genes.gff_attributes import GffRecord
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import check_input, open_text

_COLUMNS = 9
_DETAIL = re.compile(r"exon|intron|utr|codon|match|repeat|site", re.IGNORECASE)
_SEQUENCES = ("chromosome", "region", "scaffold", "supercontig", "contig")
_PROTEIN_TYPES = ("CDS", "protein", "polypeptide")
_GTF_START = re.compile(r'\s*"?\w+ +[^=\s]')
_GTF_ATTRIBUTE = re.compile(r'(\w+) +(?:"+([^"]*)"+|([^;\s]+))')
_GFF3_PARENT = re.compile(r"Parent=([^;,\n]+)")
_GTF_PARENT = re.compile(r'transcript_id "([^"]+)')


def data_lines(path: Path) -> Iterator[tuple[int, str]]:
    """With their numbers; without comments, a browser's settings, or sequences at the end."""
    check_input(path, wanted=Content.ANNOTATION)
    with open_text(path, Content.ANNOTATION) as text:
        for number, line in enumerate(text, start=1):
            if line.startswith(("#", ">", "track ", "browser ")):
                if line.startswith("##FASTA") or (line[0] == ">" and number > 1):
                    return
                if line[0] == ">":
                    raise UserError(f"{path}: this is FASTA, not GFF3, GTF or BED.")
            elif line.strip():
                yield number, line


def _columns(line: str) -> list[str]:
    return line.split("\t" if "\t" in line else None, _COLUMNS - 1)


@cache
def _is_detail(kind: str) -> bool:
    return bool(_DETAIL.search(kind))


def is_gff(line: str) -> bool:
    columns = _columns(line)
    return len(columns) >= 8 and columns[3].isdigit() and not columns[2].isdigit()


@dataclass
class GffReader:
    path: Path
    features: dict[str, GffRecord] = field(default_factory=dict)
    chromosome_aliases: dict[str, str] = field(default_factory=dict)
    scattered: list[str] = field(default_factory=list)  # IDs that are on several chromosomes

    def read(self, lines: Iterable[tuple[int, str]]) -> None:
        for number, line in lines:
            columns = _columns(line)
            if len(columns) < _COLUMNS - 1:
                raise UserError(
                    f"{self.path}: line {number} has {len(columns)} of GFF's 9 columns. "
                    "Is the file cut short?"
                )
            if len(columns) == _COLUMNS and not self._adds_nothing(columns[2], columns[8]):
                self._read_feature(number, columns)

    def _adds_nothing(self, kind: str, text: str) -> bool:
        """Nine lines in ten are parts of a transcript that is known, and need no parsing."""
        is_detail = _is_detail(kind)
        if not is_detail and kind != "CDS":
            return False
        if is_detail and 'transcript_id "' not in text:  # only GTF may lack a transcript's line
            return True
        parent = _GTF_PARENT.search(text) or _GFF3_PARENT.search(text)
        transcript = self.features.get(parent[1]) if parent else None
        return bool(transcript and transcript.attributes and (is_detail or transcript.is_coding))

    def _read_feature(self, number: int, columns: list[str]) -> None:
        chromosome, _, kind, start, end, _, strand, _, text = columns
        if not (start.isdecimal() and end.isdecimal()):
            raise UserError(f"{self.path}: line {number} has no whole numbers as start and end.")
        first, last = sorted((int(start), int(end)))
        location = Location(
            chromosome.strip(" \ufeff"), first, last, strand if strand in ("+", "-") else ""
        )
        if _GTF_START.match(text):
            self._read_gtf(kind, location, text)
        elif "=" in text:
            self._read_gff3(kind, location, _gff3_attributes(text))
        elif kind == "gene":  # AUGUSTUS writes a bare ID
            self._feature(text.strip(), "", location).is_gene = True

    def _read_gff3(self, kind: str, location: Location, attributes: dict[str, str]) -> None:
        name = attributes.get("ID", "")
        parents = attributes.get("Parent") or attributes.get("Derives_from", "")
        parent = parents.partition(",")[0]
        if kind in _SEQUENCES:
            self._name_chromosome(location.chromosome, attributes)
        elif kind in _PROTEIN_TYPES and parent:
            self._feature(parent, "", location).add_protein(attributes)
        elif name:
            is_gene = kind.endswith("gene")
            if not (parent or is_gene):  # gffread writes no gene lines
                parent = attributes.get("geneID") or attributes.get("gene_id", "")
            feature = self._feature(name, "" if is_gene else parent, location)
            feature.is_gene, feature.attributes = is_gene, feature.attributes or attributes
            if kind in _PROTEIN_TYPES:
                feature.add_protein(attributes)
            if parent and not is_gene:
                self._feature(parent, "", location).is_gene = True

    def _read_gtf(self, kind: str, location: Location, text: str) -> None:
        attributes = {name: quoted or bare for name, quoted, bare in _GTF_ATTRIBUTE.findall(text)}
        gene_id, transcript_id = attributes.get("gene_id"), attributes.get("transcript_id")
        if gene_id:
            gene = self._feature(gene_id, "", location)
            gene.is_gene, gene.attributes = True, gene.attributes or attributes
        if transcript_id:
            transcript = self._feature(transcript_id, gene_id or "", location)
            if kind in ("transcript", "mRNA"):
                transcript.attributes = attributes
            elif kind == "CDS" and not transcript.is_coding:
                transcript.add_protein(attributes)

    def _feature(self, name: str, parent: str, location: Location) -> GffRecord:
        """Lines come in any order, and a parent may have none, so any line can start a feature."""
        feature = self.features.get(name)
        if feature is None:
            feature = self.features[name] = GffRecord(location)
        elif feature.location.chromosome == location.chromosome:
            feature.location = feature.location.widened_to(location)
        else:
            self.scattered.append(name)
        if parent and parent != name:
            feature.parent = parent
        return feature

    def _name_chromosome(self, chromosome: str, attributes: dict[str, str]) -> None:
        aliases = attributes.get("Alias", "").split(",")
        if attributes.get("genome") == "chromosome":  # NCBI's scaffolds name a chromosome too
            aliases.append(attributes.get("chromosome", ""))
        self.chromosome_aliases.update(dict.fromkeys(filter(None, aliases), chromosome))


def _gff3_attributes(text: str) -> dict[str, str]:
    attributes = {}
    for attribute in text.strip().strip('"').split(";"):
        name, _, value = attribute.partition("=")
        attributes[name.strip()] = (
            " ".join(unquote(value).split()) if "%" in value else value.strip()
        )
    return attributes
