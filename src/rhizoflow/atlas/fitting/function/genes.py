"""The features of a reference species' genes: as the atlas knows them, and as a new species'."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from rhizoflow.atlas.evidence import GENE_TRAITS, EvidenceConstants, of_homologues
from rhizoflow.atlas.fitting.function.families import (
    FamilyKnowledge,
    Labels,
    damped,
    of_partners,
    of_related,
)
from rhizoflow.atlas.fitting.searches import WHOLE, Searches
from rhizoflow.atlas.fitting.species import MeasuredSpecies, places_of
from rhizoflow.atlas.function.features import (
    OWN_TRAITS,
    Columns,
    Topic,
    flags_of,
    nearest_labels,
    own_columns,
    protein_columns,
)
from rhizoflow.homology.index import Relatives
from rhizoflow.homology.postings import picked

_TANDEM_REACH = 3  # genes on each side


class GeneDescriber:
    """Of one complete species, in one view. What needs no label is computed once."""

    def __init__(
        self,
        species: MeasuredSpecies,
        view: str,
        measured: Sequence[MeasuredSpecies],
        searches: Searches,
        families: FamilyKnowledge,
    ) -> None:
        self.name, self._view = species.name, view
        self._searches, self._families, self._constants = searches, families, EvidenceConstants()
        self._whole, self._without = searches.of_set[WHOLE], searches.of_set[frozenset([self.name])]
        self._relatives = self._without.relatives[self.name]
        sequenced = searches.sequenced[self.name]
        self.family, self.placed = sequenced.proteome.families, self._relatives.placement.best

        complete = [each for each in measured if each.source.is_complete]
        self._complete = [each.name for each in complete]
        traits = {each.name: self._of_genes(each, each.expression.traits) for each in complete}
        self.own_traits = traits[self.name][OWN_TRAITS].to_numpy(np.float32)
        # As a model stores them. `transfer` is not read.
        stored = {
            name: table.reindex(columns=GENE_TRAITS).to_numpy(np.float16)
            for name, table in traits.items()
        }
        self._protein = protein_columns(
            self._relatives, sequenced.composition, stored, self._constants
        )
        self._of_true_family = families.label_free_columns(view, self.name, self._whole)
        self._of_placed_family = families.label_free_columns(view, self.name, self._without)
        relative_length = sequenced.composition[:, -1:] - picked(
            self._without.family_composition[:, -1:], self.family, np.nan
        )
        self._only_in_the_atlas: Columns = [
            *own_columns(self.own_traits),
            (Topic.OWN_EXPRESSION, _among_paralogues(self.own_traits[:, [1, 4]], self.family)),
            *map(self._profile_of_family, measured),
            *map(self._profile_of_nearest, complete),
            (Topic.PROTEIN, relative_length),
            (Topic.CONSERVATION, self._as_the_closest_copy()),
            (Topic.GENE_STRUCTURE, _gene_structure(species, sequenced.genes, self.family)),
        ]

    def as_new_species(self, labels: Labels) -> Columns:
        """Placed by an index without its species. `FunctionModel` builds the same columns."""
        by_family = self._families.label_columns(self._view, labels, self._without)
        return [
            *_by_gene(self._of_placed_family + by_family, self.placed),
            *self._protein,
            (Topic.KNOWN_RELATIVES, self._nearest_labels(labels)),
        ]

    def as_reference(self, labels: Labels) -> Columns:
        """It also reads the view's own labels, but never those of the gene's own family."""
        families = self._families
        others = {name: labels[name] for name in labels if name != self._view}
        same = families.counts({self._view: labels[self._view]})
        partners = families.partners()
        by_family = [
            *self._of_true_family,
            *families.label_columns(self._view, labels, self._whole),
            (Topic.RELATED_FAMILIES, of_related(self._whole.affinities, same)),
            (Topic.PARTNERS, of_partners(partners, damped(same))),
            (Topic.PARTNERS, of_partners(partners, damped(families.counts(others)))),
        ]
        own_partners = np.full((len(self.family), by_family[-1][1].shape[1]), np.nan)
        if self.name == self._view and self.name in families.gene_networks:
            own_partners = of_partners(
                families.gene_networks[self.name], flags_of(labels[self.name])
            )
        closest = [self._found_by(name, flags_of(others[name])[:, :2]) for name in others]
        return [
            *_by_gene(by_family, self.family),
            *self._protein,
            *self._only_in_the_atlas,
            (Topic.KNOWN_RELATIVES, self._nearest_labels(labels)),
            (Topic.KNOWN_RELATIVES, np.log1p(np.sum(closest, axis=0))),
            (Topic.PARTNERS, own_partners),
        ]

    def _nearest_labels(self, labels: Labels) -> np.ndarray:
        others = {name: labels[name] for name in labels if name != self._view}
        return nearest_labels(self._relatives, others, self._constants)

    def _of_genes(self, species: MeasuredSpecies, table: pd.DataFrame) -> pd.DataFrame:
        return table.reindex(self._searches.sequenced[species.name].genes)

    def _profile_of_family(self, species: MeasuredSpecies) -> tuple[Topic, np.ndarray]:
        means = species.expression.centred.groupby(species.families).mean()
        by_family = means.reindex(range(species.family_count)).to_numpy(np.float32)
        return Topic.FAMILY_EXPRESSION, picked(by_family, self.family, np.nan)

    def _profile_of_nearest(self, species: MeasuredSpecies) -> tuple[Topic, np.ndarray]:
        """In its own species, a gene is its own nearest."""
        profiles = self._of_genes(species, species.expression.centred).to_numpy(np.float32)
        if species.name == self.name:
            return Topic.OWN_EXPRESSION, profiles
        weightings, flat = [self._constants.any_homologue], np.zeros(profiles.shape[1], np.float32)
        by_species = {species.name: profiles}
        (mean,) = of_homologues(self._relatives, by_species, flat, self._constants, weightings)
        return Topic.FAMILY_EXPRESSION, mean

    def _found_by(self, species: str, values: np.ndarray) -> np.ndarray:
        """Sums over the genes of another species whose nearest gene here is this one."""
        relatives: Relatives = self._searches.of_set[frozenset([species])].relatives[species]
        found = relatives.nearest[self.name]
        is_sure = found.hits[:, 0] > 2
        sums = np.zeros((len(self.family), values.shape[1]))
        np.add.at(sums, found.gene[is_sure, 0], values[is_sure])
        return sums

    def _as_the_closest_copy(self) -> np.ndarray:
        """Of several paralogues, the one that changed least tends to keep the old function."""
        counts = [
            self._found_by(name, np.ones((len(self._searches.sequenced[name].genes), 1)))
            for name in self._complete
            if name != self.name
        ]
        strength = np.max([found.strength[:, :1] for found in self._relatives.nearest.values()], 0)
        return np.hstack(
            [np.log1p(np.mean(counts, axis=0)), _among_paralogues(strength, self.family)]
        )


def _by_gene(by_family: Columns, family: np.ndarray) -> Columns:
    return [(topic, picked(block.astype(np.float32), family, np.nan)) for topic, block in by_family]


def _among_paralogues(values: np.ndarray, family: np.ndarray) -> np.ndarray:
    """A gene's rank in its family, and how far it is behind the first."""
    table = pd.DataFrame(np.nan_to_num(values))
    members = table.groupby(np.where(family >= 0, family, -1 - np.arange(len(family))))
    return np.hstack([np.log(members.rank(ascending=False)), table - members.transform("max")])


def _gene_structure(species: MeasuredSpecies, genes: list[str], family: np.ndarray) -> np.ndarray:
    """Percentiles of a gene's span and of the room around it, and its tandem copies."""
    places = places_of(species.source).join(pd.Series(family, genes, name="family"))
    places["residues"] = [len(species.source.sequences[gene]) for gene in places.index]
    along = places.groupby("chromosome")
    before = (places["start"] - along["end"].shift(1)).clip(lower=0)
    after = (along["start"].shift(-1) - places["end"]).clip(lower=0)
    span = places["end"] - places["start"]
    sizes: Mapping[str, pd.Series] = {
        "span": span,
        "span_a_residue": span / places["residues"],
        "room": before + after,
        "least_room": np.fmin(before, after),
    }
    steps = [step for step in range(-_TANDEM_REACH, _TANDEM_REACH + 1) if step]
    tandem = sum(places["family"] == along["family"].shift(step) for step in steps)
    table = pd.DataFrame(sizes).rank(pct=True).assign(tandem=tandem * (places["family"] >= 0))
    return np.asarray(table.reindex(genes), dtype=np.float32)
