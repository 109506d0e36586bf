"""What is known of each family: its conservation, expression, GO terms, partners and labels."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer

from rhizoflow.atlas.fitting.searches import Search, Searches
from rhizoflow.atlas.fitting.species import MeasuredSpecies
from rhizoflow.atlas.fitting.traits import mean_of_measured
from rhizoflow.atlas.function.features import NO_TOPIC, OWN_TRAITS, Columns, Topic, flags_of
from rhizoflow.atlas.reference import ReferenceSpecies

Labels = Mapping[str, np.ndarray]  # by species, in the order of its sequences

_SIZE_AXES = 4  # main ways in which family sizes differ, such as between grasses and the rest
_RAREST_TERM = 2000  # a GO term of under one gene in so many has too few examples to weigh
_GO_AXES = 8


class FamilyKnowledge:
    """Every table has a row for each family."""

    def __init__(
        self,
        reference: Sequence[ReferenceSpecies],
        measured: Sequence[MeasuredSpecies],
        searches: Searches,
    ) -> None:
        self.count, self._searches = len(searches.family_numbers), searches
        self.members = {
            name: _membership(species.proteome.families, self.count)
            for name, species in searches.sequenced.items()
        }
        self.sizes = _family_sizes(reference, searches.family_numbers)
        self.expression = {species.name: self._expression_of(species) for species in measured}
        sequenced = [species for species in reference if species.sequences]
        self.terms, go_of_genes = _go_matrices(sequenced)
        self._go = {name: self._by_family(name, terms) for name, terms in go_of_genes.items()}
        self.gene_networks = {
            species.name: self._network_of(species)
            for species in sequenced
            if species.knowledge.interactions
        }

    def _expression_of(self, species: MeasuredSpecies) -> np.ndarray:
        members = species.expression.traits[OWN_TRAITS].groupby(species.families)
        summary = pd.concat([members.mean(), members.max().drop(columns="expressed")], axis=1)
        return np.asarray(summary.reindex(range(self.count)), dtype=np.float32)

    def _by_family(self, species: str, of_genes: sparse.csr_array) -> sparse.csr_array:
        """The root of the share of its members that have each term."""
        members = self.members[species]
        shares = sparse.diags_array(1 / np.maximum(members.sum(axis=1), 1)) @ members
        return (shares @ of_genes).sqrt()

    def _network_of(self, species: ReferenceSpecies) -> sparse.csr_array:
        """Genes by genes. A pair within one family would carry a paralogue's label."""
        sequenced = self._searches.sequenced[species.name]
        names = np.array(species.knowledge.interactions).T
        first, second = (pd.Index(sequenced.genes).get_indexer(side) for side in names)
        family = sequenced.proteome.families
        kept = (first != second) & ((family[first] != family[second]) | (family[first] < 0))
        shape = (len(family), len(family))
        links = sparse.csr_array((np.ones(kept.sum()), (first[kept], second[kept])), shape)
        return (links + links.T).sign()

    def go_terms(self, view: str) -> sparse.csr_array:
        """A species' GO terms hold its own labels, so they describe only the others' genes."""
        empty = sparse.csr_array((self.count, len(self.terms)))
        return sum((terms for name, terms in self._go.items() if name != view), empty)

    def partners(self, without: Collection[str] = ()) -> sparse.csr_array:
        """Families by families."""
        links = sparse.csr_array((self.count, self.count))
        for name, network in self.gene_networks.items():
            if name not in without:
                links += self.members[name] @ network @ self.members[name].T
        return links.sqrt()

    def counts(self, labels: Labels) -> np.ndarray:
        """Of known, of studied and of all members in these species."""
        counts = [self.members[name] @ flags_of(of_species) for name, of_species in labels.items()]
        return np.asarray(np.sum(counts, axis=0))

    @cached_property
    def _conservation(self) -> np.ndarray:
        mean, logs = self.sizes.mean(axis=1), np.log1p(self.sizes)
        variation = self.sizes.std(axis=1) / np.maximum(mean, 1e-9)
        shares = np.mean(self.sizes > 0, axis=1), np.mean(self.sizes == 1, axis=1)
        axes = _main_axes(logs - logs.mean(axis=1, keepdims=True), _SIZE_AXES)
        return np.column_stack([*shares, np.log1p(mean), variation, axes])

    def label_free_columns(self, view: str, species: str | None, search: Search) -> Columns:
        """For the genes of `species`, whose own expression is no part of it."""
        affinities = search.affinities
        superfamily = affinities @ np.column_stack([np.ones(self.count), self.sizes.mean(axis=1)])
        others = [summary for name, summary in self.expression.items() if name != species]
        terms = self.go_terms(view)
        term_count = np.asarray(terms.sum(axis=1))
        go = np.column_stack([np.log1p(term_count), _main_axes(terms, _GO_AXES)])
        go[term_count == 0] = np.nan
        return [
            (Topic.CONSERVATION, self._conservation),
            (Topic.RELATED_FAMILIES, np.log1p(superfamily)),
            (Topic.FAMILY_EXPRESSION, mean_of_measured(np.stack(others))),
            (Topic.PROTEIN, search.family_composition[:, -1:]),
            (Topic.GO_TERMS, go),
        ]

    def label_columns(self, view: str, labels: Labels, search: Search) -> Columns:
        """From the labelled species other than `view`, and so of use for any species' genes."""
        counts = self.counts({name: labels[name] for name in labels if name != view})
        is_view = np.tile([name == view for name in labels], (self.count, 1))
        return [
            (Topic.KNOWN_RELATIVES, np.column_stack([shares(counts, counts), np.log1p(counts)])),
            (Topic.RELATED_FAMILIES, of_related(search.affinities, counts)),
            (Topic.PARTNERS, of_partners(self.partners(without=[view]), damped(counts))),
            (NO_TOPIC, is_view),
        ]


def shares(counts: np.ndarray, overall: np.ndarray, prior: float = 1) -> np.ndarray:
    """Known among all, studied among all, and known among studied, with `prior` ordinary genes."""
    parts, wholes = [0, 1, 0], [2, 2, 1]
    totals = overall.sum(axis=0) + 1
    ordinary = totals[parts] / totals[wholes]
    return np.asarray((counts[:, parts] + prior * ordinary) / (counts[:, wholes] + prior))


def damped(counts: np.ndarray) -> np.ndarray:
    """A large family has only the root of its size to say about its neighbours."""
    return np.asarray(counts / np.sqrt(np.maximum(counts[:, 2:], 1)))


def of_related(affinities: sparse.csr_array, counts: np.ndarray) -> np.ndarray:
    """Labels in the families that share a family's k-mers: any of them, and the closest."""
    links = affinities, affinities.power(2)
    return np.hstack([shares(each @ damped(counts), counts) for each in links])


def of_partners(links: sparse.csr_array, counts: np.ndarray) -> np.ndarray:
    """Labels among partners, of which a hub says least. All is missing without any network."""
    degree = np.asarray(links.sum(axis=1))
    among = links @ (counts / np.sqrt(degree + 1)[:, None])
    columns = np.column_stack([shares(among, counts), np.log1p(among[:, :2]), np.log1p(degree)])
    return columns if links.nnz else np.full_like(columns, np.nan)


def _membership(family: np.ndarray, count: int) -> sparse.csr_array:
    """Families by genes."""
    (genes,) = np.nonzero(family >= 0)
    return sparse.csr_array((np.ones(len(genes)), (family[genes], genes)), (count, len(family)))


def _family_sizes(reference: Sequence[ReferenceSpecies], numbers: Mapping[str, int]) -> np.ndarray:
    """Families by species: those of `atlas.family_sizes`, or else the atlas's own."""
    given = {name: row for each in reference for name, row in each.knowledge.family_sizes.items()}
    sizes = pd.DataFrame.from_dict(given, orient="index")
    if not given:
        sizes = pd.concat([pd.Series(each.families).value_counts() for each in reference], axis=1)
    return np.asarray(sizes.reindex(list(numbers)).fillna(0), dtype=float)


def _go_matrices(
    reference: Sequence[ReferenceSpecies],
) -> tuple[list[str], dict[str, sparse.csr_array]]:
    """The common terms, and genes by those terms for each species that has any."""
    annotated = [species for species in reference if species.knowledge.go_terms]
    if not annotated:
        return [], {}
    texts = {
        species.name: [
            species.knowledge.go_terms.get(gene, "") for gene in sorted(species.sequences)
        ]
        for species in annotated
    }
    every_text = [text for of_species in texts.values() for text in of_species]
    counter = CountVectorizer(analyzer=str.split, min_df=1 + len(every_text) // _RAREST_TERM)
    by_gene = sparse.csr_array(counter.fit_transform(every_text))
    ends = np.cumsum([len(of_species) for of_species in texts.values()])
    matrices = {
        name: by_gene[end - len(texts[name]) : end] for name, end in zip(texts, ends, strict=True)
    }
    return list(counter.get_feature_names_out()), matrices


def _main_axes(table: np.ndarray | sparse.csr_array, count: int) -> np.ndarray:
    """Each row along the table's first singular vectors."""
    axes = np.zeros((table.shape[0], count))
    if table.shape[1] > 1 and abs(table).sum():
        found = TruncatedSVD(min(count, table.shape[1] - 1), random_state=0).fit_transform(table)
        axes[:, : found.shape[1]] = found
    return axes
