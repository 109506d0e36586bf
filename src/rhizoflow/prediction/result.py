"""What a prediction found. The table, the page and the terminal's summary are rendered from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Gene, Isoform
from rhizoflow.genes.regions import Region
from rhizoflow.io.reference_names import ReferenceName
from rhizoflow.prediction.partner_result import Evidence

if TYPE_CHECKING:  # both are slow to import, and most predictions need neither
    from rhizoflow.dataset.expression.table import Expression
    from rhizoflow.models.folder import TrainingProtein


class CallRecord(NamedTuple):
    """How calls did on held-out genes."""

    false_positive_rate: float  # the share of negatives that were called
    precision: float | None = None  # the share of calls that were right
    prevalence: float | None = None  # of positives, among the genes that precision is of


@dataclass(frozen=True)
class ModelFacts:
    kind: str  # `atlas`, or a name of the registry
    tissue: str  # empty if its labels came from lists, or if its folder does not say
    prevalence: float  # the share of positives that its probabilities assume
    calls: CallRecord
    calls_by_basis: Mapping[str, CallRecord] = field(default_factory=dict)
    species: Sequence[str] = ()  # that it learnt from
    sources: Sequence[str] = ()  # to cite


class Annotation(NamedTuple):
    """What a model says of one sequence."""

    log_odds: float  # it ranks, also where probabilities round to one value
    probability: float
    is_called: bool
    note: str = ""
    trained_as: str = ""  # `positive` or `negative`, if the model learnt this sequence
    basis: str = ""  # of an atlas's score
    relatives_row: int | None = None  # in `Prediction.relatives`


class Neighbour(NamedTuple):
    protein: "TrainingProtein"
    similarity: float


class Explanation(NamedTuple):
    contributions: np.ndarray  # each residue's, to the log-odds
    neighbours: list[Neighbour]  # the nearest training proteins


class Candidate(NamedTuple):
    """A row of the result. One that could not be scored has no annotation, and a note."""

    id: str
    gene: Gene | None  # none if the ID was not found
    isoform: Isoform | None
    note: str
    annotation: Annotation | None = None
    rank: int | None = None  # its gene's
    is_called: bool | None = None  # its gene
    stands_for_gene: bool = False  # its score gives the gene its rank and its call

    @property
    def name(self) -> str:
        """What a biologist would call it."""
        return (self.gene.symbol or self.gene.id) if self.gene else self.id


class Partner(NamedTuple):
    gene: Gene
    probability: float  # that the two interact
    evidence: Evidence | None
    annotation: Annotation | None  # the partner's own score, from the candidates' model


class Partners(NamedTuple):
    """Of one candidate, best first."""

    best: list[Partner]
    note: str = ""  # why there are none


@dataclass(frozen=True)
class Prediction:
    source: str  # the name of the FASTA file
    model: ModelFacts
    candidates: list[Candidate]  # in the order of the file, the list or the regions
    gene_list: str = ""  # the name of the file that selected the genes
    regions: Sequence[Region] = ()
    relatives: AtlasScores | None = None  # an atlas's evidence
    explanations: Mapping[str, Explanation] = field(default_factory=dict)  # of the best, by key
    reference_names: Mapping[str, ReferenceName] = field(default_factory=dict)  # by reference gene
    expression: "Expression | None" = None  # the user's own
    partners: Mapping[str, Partners] = field(default_factory=dict)  # of the best, by gene
    partner_sources: Sequence[str] = ()  # the pair model's, to cite

    @property
    def is_selection(self) -> bool:
        """Whether it has a row for each chosen gene, not for each record."""
        return bool(self.gene_list or self.regions)

    @cached_property
    def ranked(self) -> list[Candidate]:
        """One for each gene that has a score, best first."""
        genes = [candidate for candidate in self.candidates if candidate.stands_for_gene]
        return sorted(genes, key=lambda candidate: candidate.rank or 0)

    @cached_property
    def annotations(self) -> list[Annotation]:
        """Of the `ranked` genes."""
        return [candidate.annotation for candidate in self.ranked if candidate.annotation]
