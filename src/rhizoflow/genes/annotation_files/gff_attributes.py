"""What the last column of a GFF3 or GTF means, as the makers of annotations write it."""

import re
import sys
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from rhizoflow.genes.annotation_files.trees import GenomeFeature
from rhizoflow.genes.gene import NO_FACTS, Facts
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.identifiers import NCBI_GENE_NUMBER
from rhizoflow.genes.spellings import unwrapped

Attributes = Mapping[str, str]

_GTF_START = re.compile(r'\s*\w+ +("|[\w.:-]+ *(;|$))')
_GTF_ATTRIBUTE = re.compile(r'(\w+) +(?:"([^"]*)"|([^;\s]+))')

# In each list, the most telling key is first.
_SYMBOL_KEYS = (
    *("symbol", "gene_symbol", "gene_name", "gene"),
    *("CGSNL Gene Symbol", "RAP-DB Gene Symbol Synonym(s)", "Oryzabase Gene Symbol Synonym(s)"),
)
_SYNONYM_KEYS = ("Alias", "gene_synonym", "Accession")
_REFERENCE_KEYS = ("Dbxref", "db_xref")
_ALIAS_KEYS = frozenset(_SYNONYM_KEYS + _REFERENCE_KEYS)
_DESCRIPTION_KEYS = ("description", "full_name", "product", "Note", "computational_description")
_NAMING_KEYS = frozenset(_SYMBOL_KEYS + _DESCRIPTION_KEYS)
_GENE_KEYS = ("geneID", "gene_id", "Locus_id")  # gffread and RAP-DB write no lines for genes
_TRANSCRIPT_KEYS = ("transcript_id", "Name", "Accession")
_BIOTYPE_KEYS = ("biotype", "gene_biotype", "gene_type", "locus_type")


def is_gtf(text: str) -> bool:
    return bool(_GTF_START.match(text))


def gtf_attributes(text: str) -> Attributes:
    """A repeated key, such as NCBI's `gene_synonym`, gives a list as in GFF3."""
    attributes: dict[str, str] = {}
    for key, quoted, bare in _GTF_ATTRIBUTE.findall(text):
        value = quoted or bare
        attributes[key] = f"{attributes[key]},{value}" if key in attributes else value
    return attributes


def gff3_attributes(text: str) -> Attributes:
    attributes = {}
    for attribute in text.strip().split(";"):
        key, _, value = attribute.partition("=")
        attributes[key] = value
    if "%" in text or " " in text:
        return {key.strip(): unquote(value).strip() for key, value in attributes.items()}
    return attributes


def _values(attributes: Attributes, keys: Sequence[str]) -> list[str]:
    return [*filter(None, map(attributes.get, keys))]


def _listed(attributes: Attributes, keys: Sequence[str]) -> list[str]:
    return [item.strip() for value in _values(attributes, keys) for item in value.split(",")]


def stated_gene(attributes: Attributes) -> str:
    """Of a transcript that has no parent."""
    return next(iter(_values(attributes, _GENE_KEYS)), "")


def describe_gene(gene: GenomeFeature, attributes: Attributes) -> None:
    gene_id = _gene_id(gene.name, attributes)
    _, symbols, description, *_ = _naming(attributes)
    shown = attributes.get("Name", gene_id)
    if " " in shown:  # MSU's name is a phrase
        description = description or shown
    elif shown and shown != gene_id:
        symbols += (shown,)
    aliases = [] if gene.name in (gene_id, f"gene:{gene_id}") else [gene.name]
    if not _ALIAS_KEYS.isdisjoint(attributes):
        aliases += _listed(attributes, _SYNONYM_KEYS)
        aliases += NCBI_GENE_NUMBER.findall(" ".join(_values(attributes, _REFERENCE_KEYS)))
    gene.facts = Facts(gene_id, symbols, description, None, tuple(aliases))
    biotypes = ["pseudogene"] if "pseudo" in attributes else _values(attributes, _BIOTYPE_KEYS)
    gene.biotype = sys.intern(biotypes[0]) if biotypes else ""


def describe_transcript(transcript: GenomeFeature, attributes: Attributes) -> None:
    stated = attributes.get("transcript_id")
    if stated and transcript.name == f"transcript:{stated}":  # Ensembl's; one spelling is enough
        transcript.name = stated
    for key in _TRANSCRIPT_KEYS:
        if key in attributes:
            transcript.add_alias(attributes[key])
    _name_gene(transcript, attributes)


def describe_protein(transcript: GenomeFeature, attributes: Attributes) -> None:
    if "protein_id" in attributes:
        transcript.add_alias(attributes["protein_id"])
    elif not transcript.has_cds:  # each further CDS line may have an ID of its own
        transcript.add_alias(attributes.get("ID"))
        transcript.add_alias(attributes.get("Protein_Accession"))
    transcript.has_cds = True
    _name_gene(transcript, attributes)


def _name_gene(transcript: GenomeFeature, attributes: Attributes) -> None:
    gene = transcript.parent or transcript
    if not gene.facts_of_parts.description and not _NAMING_KEYS.isdisjoint(attributes):
        gene.facts_of_parts = gene.facts_of_parts.completed_by(_naming(attributes))


def _gene_id(name: str, attributes: Attributes) -> str:
    if stated := attributes.get("locus_tag") or attributes.get("gene_id"):
        return stated
    shown = attributes.get("Name")
    if shown and name.startswith(f"{shown}."):  # Phytozome's ID ends in a version
        return shown
    return unwrapped(name)


def _naming(attributes: Attributes) -> Facts:
    """A line's symbols and description."""
    if _NAMING_KEYS.isdisjoint(attributes):
        return NO_FACTS
    # Araport11's `gene=2200934,UniProt=Q0WV96` holds two records' numbers, and RAP-DB has `_`.
    words = _listed(attributes, _SYMBOL_KEYS)
    symbols = tuple(word for word in words if "=" not in word and any(map(str.isalpha, word)))
    return Facts("", symbols, _description(attributes))


def _description(attributes: Attributes) -> str:
    for key in _DESCRIPTION_KEYS:
        text = attributes.get(key, "")
        if text and not (key == "Note" and "_" in text and " " not in text):  # TAIR's gene type
            return without_credit(" ".join(text.split()))
    return ""
