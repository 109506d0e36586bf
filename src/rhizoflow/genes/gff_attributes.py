"""What the attributes of a GFF's genes and transcripts mean, as their makers write them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rhizoflow.genes.gene import Facts, Location
from rhizoflow.genes.headers import without_credit
from rhizoflow.genes.spellings import unwrapped

_SYMBOL_KEYS = ("symbol", "gene_symbol", "gene_name", "gene")
_SYNONYM_KEYS = ("Alias", "gene_synonym")
_DESCRIPTION_KEYS = ("description", "full_name", "product", "Note", "computational_description")
_PROTEIN_KEYS = ("protein_id", "ID", "Protein_Accession")
_TRANSCRIPT_KEYS = ("transcript_id", "Name", "Accession")
_GENE_NUMBER = re.compile(r"GeneID:(\d+)")
_DEEPEST_TREE = 5


@dataclass(slots=True)
class GffRecord:
    location: Location
    parent: str = ""
    is_gene: bool = False
    attributes: Mapping[str, str] = field(default_factory=dict)
    proteins: tuple[str, ...] = ()  # the IDs that its CDS or protein lines give
    product: str = ""
    is_coding: bool = False

    def add_protein(self, attributes: Mapping[str, str]) -> None:
        self.proteins += tuple(attributes[key] for key in _PROTEIN_KEYS if key in attributes)
        self.is_coding = True
        self.product = self.product or attributes.get("product", "")


def facts_by_name(features: Mapping[str, GffRecord]) -> dict[str, Facts]:
    """By every ID of a gene, transcript or protein."""
    trees: dict[str, list[str]] = defaultdict(list)
    for name, feature in features.items():
        transcripts = trees[_root(name, features)]
        if feature.parent or feature.is_coding or not feature.is_gene:
            transcripts.append(name)

    by_name: dict[str, Facts] = {}
    gene_ids: set[str] = set()
    for root, transcripts in trees.items():
        gene = _gene_facts(root, features[root], [features[name] for name in transcripts])
        if gene.gene and gene.gene in gene_ids:  # two loci with one name
            gene = gene._replace(gene=root, gene_aliases=(gene.gene,))
        gene_ids.add(gene.gene)
        by_name[root] = by_name[gene.gene or root] = gene
        for name in transcripts:
            stated = _values(features[name], _TRANSCRIPT_KEYS)
            aliases = tuple(dict.fromkeys([name, *stated, *features[name].proteins]))
            by_name[name] = gene._replace(protein_aliases=aliases)
            for alias in aliases:
                by_name.setdefault(alias, by_name[name])
    return by_name


def _root(name: str, features: Mapping[str, GffRecord]) -> str:
    for _ in range(_DEEPEST_TREE):
        name = features[name].parent or name
    return name


def _values(feature: GffRecord, keys: Sequence[str]) -> list[str]:
    return [value for key in keys if (value := feature.attributes.get(key))]


def _gene_facts(name: str, feature: GffRecord, transcripts: Sequence[GffRecord]) -> Facts:
    """A transcript without a gene leaves the gene to the protein's header and ID."""
    gene = _gene_id(name, feature.attributes)
    symbols = _values(feature, _SYMBOL_KEYS) + _values(feature, ["Name"] if feature.is_gene else [])
    symbols += [symbol for child in transcripts[:1] for symbol in _values(child, _SYMBOL_KEYS)]
    aliases = [alias for value in _values(feature, _SYNONYM_KEYS) for alias in value.split(",")]
    aliases += _GENE_NUMBER.findall(" ".join(_values(feature, ["Dbxref", "db_xref"])))
    descriptions = map(_description, [feature, *transcripts])
    return Facts(
        gene=gene if feature.is_gene else "",
        symbols=tuple(symbol for symbol in symbols if symbol not in (gene, name)),
        description=next(filter(None, descriptions), ""),
        location=feature.location,
        gene_aliases=tuple(aliases if name == gene else [*aliases, name]),
    )


def _gene_id(name: str, attributes: Mapping[str, str]) -> str:
    if stated := attributes.get("locus_tag") or attributes.get("gene_id"):
        return stated
    shown = attributes.get("Name")
    if shown and name.startswith(f"{shown}."):  # Phytozome's ID ends in a version
        return shown
    return unwrapped(name)


def _description(feature: GffRecord) -> str:
    for key in _DESCRIPTION_KEYS:
        text = feature.attributes.get(key, "")
        if text and not (key == "Note" and "_" in text and " " not in text):  # TAIR's gene type
            return without_credit(" ".join(text.split()))
    return " ".join(feature.product.split())
