"""An annotation's genes and transcripts as its lines give them, and the trees that they form."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rhizoflow.genes.gene import LONGEST_INTRON, NO_FACTS, Facts, Location
from rhizoflow.genes.spellings import unwrapped

TRANSCRIPT_KINDS = ("mRNA", "transcript")  # those that may code for a protein

_DEEPEST_TREE = 5


@dataclass(slots=True, eq=False)
class GenomeFeature:
    """A gene or a transcript. Lines come in any order, so a part's line can start one."""

    name: str
    location: Location
    kind: str = ""  # empty unless it has a line of its own
    parent: "GenomeFeature | None" = None
    aliases: tuple[str, ...] = ()  # a transcript's other IDs, and those of its proteins
    facts: Facts = NO_FACTS  # what a gene's own line says; in a finished tree, all about the gene
    facts_of_parts: Facts = NO_FACTS  # the first symbols or description among its parts
    biotype: str = ""
    has_cds: bool = False
    is_repeated: bool = False  # its ID stands at another place too

    @property
    def transcript_ids(self) -> tuple[str, ...]:
        """A gene's own ID is not one, unless the gene has a protein without a transcript."""
        is_transcript = self.parent or self.has_cds or not self.facts.gene
        return (self.name, *self.aliases) if is_transcript else ()

    def add_alias(self, name: str | None) -> None:
        if name and name != self.name and name not in self.aliases:
            self.aliases += (name,)

    def extend(self, location: Location, distance: int = LONGEST_INTRON) -> None:
        if self.location.is_within(distance, location):
            self.location = self.location.widened_to(location)
        else:
            self.is_repeated = True


@dataclass
class Trees:
    by_name: dict[str, GenomeFeature]  # by every ID of a gene, transcript or protein
    coding: list[GenomeFeature]  # the protein-coding genes, or transcripts if there are no genes
    repeated: list[str]  # the IDs that stand at several places
    shared: set[str]  # the IDs that several genes give to a transcript or protein


def finish_trees(features: list[GenomeFeature]) -> Trees:
    """Give each feature the facts of its gene. Without a gene, their `gene` is empty."""
    trees = Trees({}, [], [], set())
    states_cds = any(feature.has_cds for feature in features)
    gene_ids: set[str] = set()
    for root, descendants in _by_root(features).items():
        transcripts, strays = _by_place(root, descendants)
        facts = _facts(root, is_gene=bool(transcripts))
        if facts.gene and facts.gene in gene_ids:  # two loci with one name
            facts = facts._replace(gene=root.name, gene_aliases=(facts.gene,))
        gene_ids.add(facts.gene)
        _add(trees, facts, [root, *transcripts])
        if facts.gene:
            trees.by_name.setdefault(facts.gene, root)
        if _is_coding(root, transcripts, states_cds):
            trees.coding.append(root)
        for stray in strays:  # it has the ID of a gene that lies elsewhere, so it is another gene
            root.is_repeated = True
            _add(trees, Facts(stray.name, location=stray.location), [stray])
    trees.repeated = [_root(feature).name for feature in features if feature.is_repeated]
    return trees


def _root(feature: GenomeFeature) -> GenomeFeature:
    for _ in range(_DEEPEST_TREE):  # a damaged file may have a circle of parents
        feature = feature.parent or feature
    return feature


def _by_root(features: Iterable[GenomeFeature]) -> dict[GenomeFeature, list[GenomeFeature]]:
    descendants: dict[GenomeFeature, list[GenomeFeature]] = defaultdict(list)
    for feature in features:
        if parent := feature.parent:
            descendants[_root(parent) if parent.parent else parent].append(feature)
        else:
            descendants.setdefault(feature, [])
    return descendants


def _by_place(
    root: GenomeFeature, transcripts: list[GenomeFeature]
) -> tuple[list[GenomeFeature], list[GenomeFeature]]:
    """Those that lie at their gene, which is widened to them, and the others."""
    here, elsewhere = [], []
    distance = 0 if root.is_repeated else LONGEST_INTRON
    for transcript in transcripts:
        if transcript.location is root.location:
            here.append(transcript)
        elif root.location.is_within(distance, transcript.location):
            root.location = root.location.widened_to(transcript.location)
            here.append(transcript)
        else:
            elsewhere.append(transcript)
    return here, elsewhere


def _facts(root: GenomeFeature, is_gene: bool) -> Facts:
    gene, symbols, description, _, aliases, _ = root.facts.completed_by(root.facts_of_parts)
    if is_gene and not gene:
        gene, aliases = unwrapped(root.name), (root.name,)
    if symbols:
        symbols = tuple(symbol for symbol in symbols if symbol not in (gene, root.name))
    return Facts(gene, symbols, description, root.location, aliases)


def _add(trees: Trees, facts: Facts, features: Iterable[GenomeFeature]) -> None:
    for feature in features:
        feature.facts = facts
        for name in (feature.name, *feature.aliases):
            if trees.by_name.setdefault(name, feature).facts is not facts:
                trees.shared.add(name)


def _is_coding(root: GenomeFeature, transcripts: list[GenomeFeature], states_cds: bool) -> bool:
    """By its CDS. A file without any has only the kinds of its genes and transcripts to go by."""
    if "pseudo" in root.kind or "pseudo" in root.biotype:
        return False
    if root.biotype == "protein_coding" or any(part.has_cds for part in (root, *transcripts)):
        return True
    kinds = {feature.kind for feature in (root, *transcripts)}
    return not states_cds and not root.biotype and kinds <= {"", "gene", *TRANSCRIPT_KINDS}
