"""What the last column of a GFF3 or GTF means, as the makers of annotations write it."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from rhizoflow.genes.gene import NO_FACTS, Facts
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.identifiers import NCBI_GENE_NUMBER
from rhizoflow.genes.spellings import unwrapped

Attributes = Mapping[str, str]

_GTF_START = re.compile(r'\s*"?\w+ +["\w.:-]+ *(;|$)|\s*"?\w+ +"')
_GTF_ATTRIBUTE = re.compile(r'(\w+) +(?:""([^";]+)""|"([^"]*)"|([^;\s]+))')  # Excel doubles quotes

# In each list, the most telling key is first.
_SYMBOL_KEYS = (
    *("symbol", "gene_symbol", "gene_name", "gene"),
    *("CGSNL Gene Symbol", "RAP-DB Gene Symbol Synonym(s)", "Oryzabase Gene Symbol Synonym(s)"),
)
_SYNONYM_KEYS = ("Alias", "gene_synonym")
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
    for key, *spellings in _GTF_ATTRIBUTE.findall(text):
        value = "".join(spellings)
        attributes[key] = f"{attributes[key]},{value}" if key in attributes else value
    return attributes


def gff3_attributes(text: str) -> Attributes:
    attributes = {}
    for attribute in text.strip('" \t').split(";"):
        key, _, value = attribute.partition("=")
        attributes[key] = value
    if "%" in text or " " in text:
        return {key.strip(): unquote(value).strip() for key, value in attributes.items()}
    return attributes


def _values(attributes: Attributes, keys: Sequence[str]) -> list[str]:
    return [*filter(None, map(attributes.get, keys))]


def _listed(attributes: Attributes, keys: Sequence[str]) -> list[str]:
    return [item.strip() for value in _values(attributes, keys) for item in value.split(",")]


def parents(attributes: Attributes) -> list[str]:
    stated = attributes.get("Parent") or attributes.get("Derives_from")
    return stated.split(",") if stated else []


def stated_gene(attributes: Attributes) -> str:
    """Of a transcript that has no parent."""
    return next(iter(_values(attributes, _GENE_KEYS)), "")


def transcript_ids(attributes: Attributes) -> list[str]:
    return _values(attributes, _TRANSCRIPT_KEYS)


def protein_ids(attributes: Attributes) -> list[str]:
    stated = attributes.get("protein_id")
    return [stated] if stated else _values(attributes, ("ID", "Protein_Accession"))


def biotype(attributes: Attributes) -> str:
    """Such as `protein_coding` or `lncRNA`. Empty where the file does not say."""
    if attributes.get("pseudo") == "true":
        return "pseudogene"
    return next(iter(_values(attributes, _BIOTYPE_KEYS)), "")


def gene_id(name: str, attributes: Attributes) -> str:
    if stated := attributes.get("locus_tag") or attributes.get("gene_id"):
        return stated
    shown = attributes.get("Name")
    if shown and name.startswith(f"{shown}."):  # Phytozome's ID ends in a version
        return shown
    return unwrapped(name)


def gene_facts(name: str, attributes: Attributes) -> Facts:
    gene = gene_id(name, attributes)
    naming = naming_facts(attributes) or NO_FACTS
    shown = attributes.get("Name", "")
    is_phrase = " " in shown  # as MSU's is
    symbols = naming.symbols if is_phrase or shown in ("", gene) else (*naming.symbols, shown)
    aliases = _listed(attributes, _SYNONYM_KEYS)
    aliases += NCBI_GENE_NUMBER.findall(attributes.get("Dbxref") or attributes.get("db_xref", ""))
    aliases += _values(attributes, ("Accession",))
    return Facts(
        gene,
        symbols,
        naming.description or (shown if is_phrase else ""),
        gene_aliases=tuple(aliases if name == gene else [*aliases, name]),
    )


def naming_facts(attributes: Attributes) -> Facts | None:
    """The symbols and the description of a line that has any."""
    if _NAMING_KEYS.isdisjoint(attributes):
        return None
    # Araport11's `gene=2200934,UniProt=Q0WV96` holds two records' numbers, and RAP-DB has `_`.
    words = _listed(attributes, _SYMBOL_KEYS)
    symbols = tuple(word for word in words if "=" not in word and any(map(str.isalpha, word)))
    description = _description(attributes)
    return Facts("", symbols, description) if symbols or description else None


def _description(attributes: Attributes) -> str:
    for key in _DESCRIPTION_KEYS:
        text = attributes.get(key, "")
        if text and not (key == "Note" and "_" in text and " " not in text):  # TAIR's gene type
            return without_credit(" ".join(text.split()))
    return ""
