"""What the attributes of a GFF's genes and transcripts mean, as their makers write them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rhizoflow.genes.gene import Facts, Location
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.spellings import unwrapped

_SYMBOL_KEYS = ("symbol", "gene_symbol", "gene_name", "gene", "Name")
_SYNONYM_KEYS = ("Alias", "gene_synonym")
_DESCRIPTION_KEYS = ("description", "full_name", "product", "Note", "computational_description")
_PROTEIN_KEYS = ("protein_id", "ID", "Protein_Accession")
_TRANSCRIPT_KEYS = ("transcript_id", "Name", "Accession")
_GENE_NUMBER = re.compile(r"GeneID:(\d+)")
_DEEPEST_TREE = 5


@dataclass(slots=True)
class Feature:
    location: Location
    parent: str = ""
    is_gene: bool = False
    attributes: Mapping[str, str] = field(default_factory=dict)
    proteins: tuple[str, ...] = ()  # the IDs that its CDS or protein lines give
    product: str = ""

    def add_protein(self, attributes: Mapping[str, str]) -> None:
        self.proteins += tuple(attributes[key] for key in _PROTEIN_KEYS if key in attributes)
        self.product = self.product or attributes.get("product", "")


def facts_by_name(features: Mapping[str, Feature]) -> dict[str, Facts]:
    """By every ID of a gene, transcript or protein."""
    genes: dict[str, Facts] = {}
    taken: set[str] = set()
    for name, feature in features.items():
        if not feature.parent:
            genes[name] = _gene_facts(name, feature, taken)
            taken.add(genes[name].gene)

    by_name = {facts.gene: facts for facts in genes.values() if facts.gene} | genes
    for name, feature in features.items():
        gene = genes.get(_root(name, features))
        if gene is None or (not feature.parent and not feature.proteins):
            continue
        stated = [feature.attributes.get(key, "") for key in _TRANSCRIPT_KEYS]
        aliases = tuple(filter(None, dict.fromkeys([name, *stated, *feature.proteins])))
        description = gene.description or _description(feature)
        facts = Facts(
            gene.gene, gene.symbols, description, gene.location, gene.gene_aliases, aliases
        )
        by_name[name] = facts
        for alias in aliases:
            by_name.setdefault(alias, facts)
    return by_name


def _root(name: str, features: Mapping[str, Feature]) -> str:
    for _ in range(_DEEPEST_TREE):
        if name in features and features[name].parent:
            name = features[name].parent
    return name


def _gene_facts(name: str, feature: Feature, taken: set[str]) -> Facts:
    """A transcript without a gene leaves the gene to the protein's header and ID."""
    attributes = feature.attributes
    gene = _gene_id(name, attributes)
    if gene in taken:  # two loci with one name
        gene = name
    symbols = [attributes.get(key, "") for key in _SYMBOL_KEYS]
    real_symbols = [symbol for symbol in symbols if symbol not in ("", gene, name)]
    aliases = [alias for key in _SYNONYM_KEYS for alias in attributes.get(key, "").split(",")]
    aliases += _GENE_NUMBER.findall(attributes.get("Dbxref") or attributes.get("db_xref", ""))
    aliases += [name] if name != gene else []
    return Facts(
        gene if feature.is_gene else "",
        tuple(real_symbols),
        _description(feature),
        feature.location,
        tuple(filter(None, aliases)),
    )


def _gene_id(name: str, attributes: Mapping[str, str]) -> str:
    if stated := attributes.get("locus_tag") or attributes.get("gene_id"):
        return stated
    shown = attributes.get("Name")
    if shown and name.startswith(f"{shown}."):  # Phytozome's ID ends in a version
        return shown
    return unwrapped(name)


def _description(feature: Feature) -> str:
    for key in _DESCRIPTION_KEYS:
        text = feature.attributes.get(key, "")
        if text and not (key == "Note" and "_" in text and " " not in text):  # TAIR's gene type
            return without_credit(text)
    return feature.product
