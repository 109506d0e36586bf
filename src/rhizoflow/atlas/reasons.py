"""Why a gene has its score for function, in plain words.

A reason is a topic that raised this gene's score, and its words state only what holds of the gene.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rhizoflow.atlas.function.features import KNOWN, STUDIED, Topic
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.result import AtlasScores, Reason
from rhizoflow.io.store.arrays import part, taken_rows, unpack_names
from rhizoflow.wording import species_name

MOST_REASONS = 3
_LEAST_GAIN = 0.05  # a twentieth more likely: less is noise
_CONSERVED = 0.8  # of the species
_HIGH = 0.7  # as a percentile of the expressed genes
_BLOCK = 1024  # genes that are explained at once, when one of them is first shown
GO_WORDS = {  # broad terms, each to follow "its relatives"
    "GO:0003700": "are transcription factors",
    "GO:0004672": "are protein kinases",
    "GO:0005215": "are transporters",
    "GO:0005856": "are part of the cytoskeleton",
    "GO:0006811": "transport ions",
    "GO:0007049": "act in the cell cycle",
    "GO:0009555": "act in pollen development",
    "GO:0009606": "act in tropisms",
    "GO:0009723": "respond to ethylene",
    "GO:0009733": "respond to auxin",
    "GO:0009735": "respond to cytokinin",
    "GO:0009737": "respond to abscisic acid",
    "GO:0009755": "act in hormone signalling",
    "GO:0009791": "act in development",
    "GO:0009877": "act in nodulation",
    "GO:0009908": "act in flower development",
    "GO:0015979": "act in photosynthesis",
    "GO:0016049": "act in cell growth",
    "GO:0016192": "act in vesicle traffic",
    "GO:0031667": "respond to nutrient levels",
    "GO:0048316": "act in seed development",
    "GO:0048364": "act in root development",
    "GO:0048366": "act in leaf development",
    "GO:0048507": "act in meristems",
    "GO:0060918": "transport auxin",
    "GO:0071554": "build or remodel the cell wall",
}


class _Members(NamedTuple):
    """The genes of one species that have one label."""

    genes: set[str]
    by_family: dict[int, str]  # the first of each


class Explainer:
    """For some genes, by their rows in `own_traits`. Their proteins are at `rows` in `scores`."""

    def __init__(
        self,
        model: AtlasModel,
        scores: AtlasScores,
        rows: np.ndarray,
        own_traits: np.ndarray,
        tissue: str,
    ) -> None:
        assert model.function
        assert scores.function_inputs
        self._model, self._function, self._tissue = model, model.function, tissue
        self._scores, self._rows, self._own_traits = scores, rows, own_traits
        self.inputs = taken_rows(scores.function_inputs, rows)
        self._facts = part("facts", model.function.arrays)
        self._go_terms = unpack_names(self._facts["go_terms"])
        self._gains: dict[int, np.ndarray] = {}

    def reasons(self, row: int) -> list[Reason]:
        block, place = divmod(row, _BLOCK)
        if block not in self._gains:
            rows = slice(block * _BLOCK, (block + 1) * _BLOCK)
            inputs = taken_rows(self.inputs, rows)
            _, self._gains[block] = self._function.explained(inputs, self._own_traits[rows])
        reasons: list[Reason] = []
        for gain, topic in sorted(zip(self._gains[block][place].tolist(), Topic, strict=True))[
            ::-1
        ]:
            if gain < _LEAST_GAIN or len(reasons) == MOST_REASONS:
                break
            if reason := self._worded(topic, row):
                reasons.append(reason)
        return reasons

    def _worded(self, topic: Topic, row: int) -> Reason | None:
        family, known_genes = int(self.inputs.family[row]), f"known {self._tissue} genes"
        match topic:
            case Topic.OWN_EXPRESSION:
                return self._own_expression(row)
            case Topic.PROTEIN:
                return Reason(f"its length and composition resemble those of {known_genes}")
            case Topic.GENE_STRUCTURE:
                gene = self._subject(row, "the gene")
                text = f"the size and spacing of {gene.text} resemble those of {known_genes}"
                return gene._replace(text=text)
            case Topic.KNOWN_RELATIVES:
                return self._known_relative(row, family)
        text = self._of_family(topic, family, known_genes) if family >= 0 else ""
        return Reason(text) if text else None

    def _of_family(self, topic: Topic, family: int, known_genes: str) -> str:
        facts = self._facts
        match topic:
            case Topic.RELATED_FAMILIES if facts["has_known_related"][family]:
                return f"closely related families hold {known_genes}"
            case Topic.PARTNERS if facts["has_known_partner"][family]:
                return f"proteins of its family interact with those of families of {known_genes}"
            case Topic.GO_TERMS if (term := facts["go_term"][family]) >= 0:
                return f"some of its relatives {GO_WORDS[self._go_terms[term]]}"
            case Topic.CONSERVATION:
                present, of = facts["species"][family], facts["all_species"][0]
                is_conserved = present >= _CONSERVED * of
                return (
                    f"its family is conserved, in {present} of {of} species" if is_conserved else ""
                )
            case Topic.FAMILY_EXPRESSION:
                return f"its family {self._is_expressed(*facts['expression'][family].tolist())}"
        return ""

    def _is_expressed(self, preference: float, level: float) -> str:
        tissue = self._tissue
        if preference >= _HIGH:
            return f"has a stronger preference for {tissue} tissue than most genes"
        if level >= _HIGH:
            return f"is highly expressed in {tissue} tissue"
        return f"is expressed in a pattern like that of known {tissue} genes"

    def _own_expression(self, row: int) -> Reason | None:
        preference, level, *_, expressed = self._own_traits[row].tolist()
        if expressed > 0:
            return Reason(f"in your table it {self._is_expressed(preference, level)}")
        if not (species := self.inputs.same_species[row]):
            return None
        gene, values = self.inputs.same_gene[row], self._model.arrays
        preference = float(values[f"values/{species}/percentile"][gene]) / 100
        if np.isnan(preference):
            return None
        level = float(values[f"values/{species}/traits"][gene, -1])
        subject = self._subject(row, "it")
        return subject._replace(text=f"{subject.text} {self._is_expressed(preference, level)}")

    def _subject(self, row: int, itself: str) -> Reason:
        """A stored score is of a reference gene, which may be another species'."""
        if self.inputs.is_identical[row]:
            return Reason(itself)
        species = self.inputs.same_species[row]
        gene = self._model.gene_names[species][self.inputs.same_gene[row]]
        return Reason(f"the all but identical {species_name(species)} gene {gene}", gene)

    def _known_relative(self, row: int, family: int) -> Reason | None:
        """Never of the gene's own species, whose labels its score did not read."""
        others = [name for name in self._function.labels if name != self.inputs.same_species[row]]
        wordings = {
            KNOWN: f"is a known {self._tissue} gene",
            STUDIED: f"has a known function, though none yet in the {self._tissue}",
        }
        for label, what in wordings.items():
            for species in others:
                members = self._labelled[species, label]
                column = self._scores.nearest_species.index(species)
                nearest = self._scores.nearest_gene[self._rows[row], column]
                found = [gene for gene in nearest if gene in members.genes]
                if gene := found[0] if found else members.by_family.get(family):
                    return Reason(f"its {species_name(species)} relative {gene} {what}", gene)
        return None

    @cached_property
    def _labelled(self) -> dict[tuple[str, int], _Members]:
        members = {}
        for species, labels in self._function.labels.items():
            for label in (KNOWN, STUDIED):
                (genes,) = np.nonzero(labels == label)
                names = self._model.gene_names[species][genes].tolist()
                families = self._model.index.family_of(species, genes).tolist()
                by_family = dict(zip(families[::-1], names[::-1], strict=True))
                by_family.pop(-1, None)
                members[species, label] = _Members(set(names), by_family)
        return members
