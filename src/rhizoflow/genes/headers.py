"""What FASTA headers say of their genes."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence

from rhizoflow.genes.conventions import genes_by_convention
from rhizoflow.genes.gene import NO_FACTS, Facts, Location
from rhizoflow.genes.identifiers import NCBI_GENE_NUMBER, GeneFinder
from rhizoflow.genes.spellings import unwrapped, without_isoform_marks, without_prefix
from rhizoflow.io.fasta import Record

_LONGEST_HEADER = 2000  # characters that are read; NCBI joins hundreds of titles in one
_STRANDS = {"1": "+", "-1": "-", "FORWARD": "+", "REVERSE": "-", "+": "+", "-": "-"}

_NCBI_TAG = re.compile(r"\[(\w+)=((?:[^\[\]]|\[[^\]]*\])*)\]")
_NCBI_CHROMOSOME = re.compile(r"lcl\|(.+)_(?:prot|cds)_")
_WAREHOUSE_TAG = re.compile(r"(\w+)=(.*?)(?= \w+=|$)")
_UNIPROT = re.compile(r"(.*?) ?\bOS=(.+?)(?: OX=\d+)?(?: GN=(.+?))?(?: PE=\d.*)?")
_TAIR_LOCATION = re.compile(r"(\w+):(\d+)-(\d+) (FORWARD|REVERSE)")
_TAIR_FILLER = re.compile(r"no (symbol|full name) available|\d*")
_TAG = re.compile(r""" ([A-Za-z][\w-]*)[:=]("[^"]*"|[^ ;]+)""")
_TAGGED_DESCRIPTION = re.compile(r' (?:description|desc|def|product)[:=](?:"([^"]*)"|(.*))')
_TAGGED_LOCATION = re.compile(
    r" \w+:[^ :]*:([^ :]+):(\d+):(\d+):(-?1)\b"  # Ensembl
    r"| loc:([^ |]+)\|(\d+)-(\d+)\|([+-])"  # gffread
    r"| locus=([^ :]+):(\d+):(\d+):([+-])"  # BGI
)
_GENE_TAGS = ("locus", "locus_tag", "gene_id", "geneid", "gene", "parent")
_SYMBOL_TAGS = ("gene_symbol", "symbol", "gene_name")
_PROTEIN_TAGS = ("transcript", "transcript_id", "mrna", "protein_id", "polypeptide", "id")
_KNOWN_TAGS = {*_GENE_TAGS, *_SYMBOL_TAGS, *_PROTEIN_TAGS, "aed", "pacid", "cds", "len", "length"}
_MOLECULE = re.compile(r"^\s*(pep( known| novel)?|protein|\[mRNA\])\s*$")
_CREDIT = re.compile(r"\[(Source:[^\]]*|[A-Z][a-z]+ [a-z][^\]]*)\]$")  # a source or a species


def read_headers(records: Sequence[Record], annotated_gene: GeneFinder) -> list[Facts]:
    """Each has a gene, unless the annotation states one for the record's ID.

    Of such a gene's records only the first is read, since the others repeat it.
    """
    headers, seen, lacks_genes = [], set(), False
    for record in records:
        gene = annotated_gene(record.id)
        header = NO_FACTS if gene and gene in seen else _read_header(record)
        headers.append(header)
        seen.add(gene)
        lacks_genes |= not (gene or header.gene)
    if lacks_genes:
        _group_uniprot_entries(records, headers)
        untagged = [position for position, header in enumerate(headers) if not header.gene]
        genes = genes_by_convention([records[position] for position in untagged])
        for position, gene in zip(untagged, genes, strict=True):
            headers[position] = Facts(gene, *headers[position][1:])
    return headers


def without_credit(description: str) -> str:
    return _CREDIT.sub("", description).rstrip() if description.endswith("]") else description


def _read_header(record: Record) -> Facts:
    text = record.description[:_LONGEST_HEADER]
    if not text:
        return NO_FACTS
    first_word = text.partition(" ")[0]
    if "~~" in first_word:
        return _transdecoder(first_word)
    if text.startswith("|"):
        return _tair(text)
    if " OriGeneID=" in text:
        return _genome_warehouse(text)
    if "OS=" in text and (entry := _UNIPROT.fullmatch(text)):
        return Facts(symbols=(entry[3],) if entry[3] else (), description=entry[1])
    if "=" in text and (tags := dict(_NCBI_TAG.findall(text))):
        return _ncbi(record, tags)
    if record.id.startswith((f"{first_word}-", f"{first_word}.")):  # funannotate
        return Facts(first_word, description=text.partition(" ")[2])
    return _tagged(record.id, text)


def _transdecoder(word: str) -> Facts:
    gene, _, protein = word.partition("~~")
    transcript = re.sub(r"\.p\d+$", "", protein)
    if gene == f"GENE.{transcript}":  # it was given no genes, and made one of each transcript
        (gene,) = without_isoform_marks([transcript])
    return Facts(gene, protein_aliases=(transcript,))


def _tair(text: str) -> Facts:
    symbols: list[str] = []
    description, location = "", None
    for field in map(str.strip, text.split("|")):
        if field.startswith("Symbols:"):
            symbols = [symbol.strip() for symbol in field.removeprefix("Symbols:").split(",")]
        elif place := _TAIR_LOCATION.match(field):
            location = _location(*place.groups())
        elif not _TAIR_FILLER.fullmatch(field):
            description = description or field
    real_symbols = tuple(symbol for symbol in symbols if not _TAIR_FILLER.fullmatch(symbol))
    return Facts("", real_symbols, description, location)


def _genome_warehouse(text: str) -> Facts:
    """It gives everything an accession. Papers and lists keep the submitter's IDs."""
    tags = dict(_WAREHOUSE_TAG.findall(text))
    location = None
    chromosome, _, exons = tags.get("Position", "").partition(":")
    if ends := list(map(int, re.findall(r"\d+", exons))):
        strand = _STRANDS.get(exons.rpartition(":")[2].strip(), "")
        location = Location(tags.get("OriSeqID", chromosome), min(ends), max(ends), strand)
    return Facts(
        gene=tags.get("OriGeneID", ""),
        description=tags.get("product", ""),
        location=location,
        gene_aliases=tuple(_values(tags, ["Gene"])),
        protein_aliases=tuple(_values(tags, ["OriID", "OriTrascriptID", "mRNA"])),  # so spelt
    )


def _ncbi(record: Record, tags: dict[str, str]) -> Facts:
    """`[gene=]` is a symbol, which two loci may share. It is the gene only as a last resort."""
    reference = NCBI_GENE_NUMBER.search(tags.get("db_xref", ""))
    number = reference[1] if reference else tags.get("GeneID", "")
    untagged = record.description.partition("[")[0].strip()
    symbol = tags.get("gene") or (untagged if "GeneID" in tags else "")
    numbered_locus = f"LOC{number}" if number else ""
    location = None
    chromosome = _NCBI_CHROMOSOME.match(record.id)
    if chromosome and (ends := re.findall(r"\d+", tags.get("location", ""))):
        strand = "-" if "complement" in tags["location"] else "+"
        location = Location(chromosome[1], min(map(int, ends)), max(map(int, ends)), strand)
    return Facts(
        gene=tags.get("locus_tag") or numbered_locus or symbol,
        symbols=(symbol,) if symbol else (),
        description=tags.get("protein") or ("" if untagged == symbol else untagged),
        location=location,
        gene_aliases=(number, numbered_locus) if number else (),
        protein_aliases=(tags["protein_id"],) if "protein_id" in tags else (),
    )


def _tagged(record_id: str, text: str) -> Facts:
    """Ensembl's `gene:X`, Phytozome's `locus=X` and the like; else the text is a description."""
    if ":" not in text and "=" not in text:
        return Facts(description=without_credit(text.removeprefix("protein|")))  # as MSU starts it
    words, description = f" {text}", ""  # patterns that start with a space are found fastest
    if described := _TAGGED_DESCRIPTION.search(words):
        description = described[1] or described[2] or ""
        words = words[: described.start()] + words[described.end() :]
    words, place = words.replace(";", " "), _TAGGED_LOCATION.search(words)
    if place:
        words = words[: place.start()] + words[place.end() :]
    tags = {name.lower(): value for name, value in _TAG.findall(words)}
    genes = [without_prefix(gene) for gene in _values(tags, _GENE_TAGS)]
    aliases = [alias for alias in _values(tags, _PROTEIN_TAGS) if alias != record_id]
    if not described:
        is_tagged = place or not _KNOWN_TAGS.isdisjoint(tags)
        description = _MOLECULE.sub("", _TAG.sub("", words)) if is_tagged else text
    return Facts(
        gene=genes[0] if genes else "",
        symbols=(*_values(tags, _SYMBOL_TAGS), *genes[1:]),  # `gene=` beside `locus_tag=` is one
        description=without_credit(description.strip()),
        location=_location(*filter(None, place.groups())) if place else None,
        protein_aliases=tuple(aliases),
    )


def _values(tags: dict[str, str], names: Sequence[str]) -> list[str]:
    return [tags[name].strip('"') for name in names if name in tags]


def _location(chromosome: str, start: str, end: str, strand: str) -> Location:
    return Location(sys.intern(chromosome), int(start), int(end), _STRANDS[strand])


def _group_uniprot_entries(records: Sequence[Record], headers: list[Facts]) -> None:
    """Entries with one `GN=` are one gene, unless that would join species or reviewed entries.

    Swiss-Prot has one entry for each gene, so two with one name are two loci.
    """
    positions_by_symbol = defaultdict(list)
    species_by_symbol = defaultdict(set)
    for position, record in enumerate(records):
        text = record.description[:_LONGEST_HEADER]
        if " GN=" in text and (entry := _UNIPROT.fullmatch(text)) and entry[3]:
            positions_by_symbol[entry[3]].append(position)
            species_by_symbol[entry[3]].add(entry[2])
    for symbol, positions in positions_by_symbol.items():
        ids = [records[position].id for position in positions]
        reviewed = {unwrapped(name).partition("-")[0] for name in ids if name.startswith("sp|")}
        if len(reviewed) <= 1 and len(species_by_symbol[symbol]) == 1:
            for position in positions:
                headers[position] = headers[position]._replace(gene=symbol)
