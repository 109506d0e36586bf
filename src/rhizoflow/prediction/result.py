"""What a prediction found. The table, the page and the terminal's summary are rendered from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rhizoflow.atlas.folder import FunctionRecord
from rhizoflow.atlas.result import AtlasScores, Reason
from rhizoflow.genes.gene import Facts, Gene, Isoform
from rhizoflow.genes.loci.gwas import Gwas
from rhizoflow.genes.loci.regions import Marker, Region
from rhizoflow.genes.loci.variants import Effect
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.models.verdict import CallsOnTest, Verdict

if TYPE_CHECKING:  # both are slow to import, and most predictions need neither
    from rhizoflow.expression.table import Expression
    from rhizoflow.models.folder import TrainingProtein


class CallRecord(NamedTuple):
    """How calls did on held-out genes."""

    false_positive_rate: float  # the share of negatives that were called
    precision: float | None = None  # the share of calls that were right
    prevalence: float | None = None  # of positives, among the genes that precision is of


@dataclass(frozen=True)
class ModelFacts:
    kind: str  # `atlas`, or a name of the registry
    tissue: str  # empty if its folder does not say
    prevalence: float  # the share of positives that its probabilities assume
    calls: CallRecord
    calls_by_basis: Mapping[str, CallRecord] = field(default_factory=dict)
    # Of each species when it was left out of the atlas. Earlier model folders have none.
    calls_by_species: Mapping[str, CallRecord] = field(default_factory=dict)
    # Of the `measured` basis, in each species where a second table could check the first.
    measured_calls_by_species: Mapping[str, CallRecord] = field(default_factory=dict)
    function_by_species: Mapping[str, FunctionRecord] = field(default_factory=dict)
    species: Sequence[str] = ()  # that it learnt from
    sources: Sequence[str] = ()  # to cite
    # Earlier model folders have neither. Without `test_calls`, a trained model's `calls` are of
    # the negatives that set its threshold, and so too good.
    verdict: Verdict | None = None
    test_calls: CallsOnTest | None = None
    tissue_words: Sequence[str] = ()  # if an atlas knows several, such as seed and embryo
    is_specific: bool = True  # to `tissue`, by expression; otherwise the positives were listed


class SequenceScore(NamedTuple):
    """What a model says of one sequence."""

    log_odds: float  # it ranks, also where probabilities round to one value
    probability: float
    is_called: bool
    note: str = ""
    trained_as: str = ""  # `positive` or `negative`, if the model learnt this sequence
    basis: str = ""  # of an atlas's score
    relatives_row: int | None = None  # in `Prediction.relatives`


class GeneScore(NamedTuple):
    """What a model says of one gene, from its sequence and the user's own expression."""

    function_score: float  # the share of a genome's genes that score lower
    is_known: bool  # it is itself one of the model's known genes; its score does not use that
    reasons: Callable[[], list[Reason]]  # the strongest first; worded only when they are shown
    used_expression: bool = False  # whether the user's own table counted


class Neighbour(NamedTuple):
    protein: "TrainingProtein"
    similarity: float


class Explanation(NamedTuple):
    contributions: np.ndarray  # each residue's, to the log-odds
    neighbours: list[Neighbour]  # the nearest training proteins


class Candidate(NamedTuple):
    """A row of the result. One that could not be scored has no score, and a note."""

    id: str
    gene: Gene | None  # none if the ID was not found
    isoform: Isoform | None
    note: str
    sequence_score: SequenceScore | None = None
    rank: int | None = None  # its gene's
    is_called: bool | None = None  # its gene
    stands_for_gene: bool = False  # its score gives the gene its rank and its call
    gene_score: GeneScore | None = None  # none if the model has no score for function

    @property
    def name(self) -> str:
        """What a biologist would call it."""
        return (self.gene.symbol or self.gene.id) if self.gene else self.id

    @property
    def gene_id(self) -> str:
        return self.gene.id if self.gene else ""

    @property
    def merit(self) -> tuple[bool, float, float]:
        """It sorts scored genes best first: known ones, then by function, then by probability."""
        assert self.sequence_score is not None
        function, is_known = self.gene_score[:2] if self.gene_score else (0.0, False)
        return not is_known, -function, -self.sequence_score.log_odds


class LocusGene(NamedTuple):
    candidate: Candidate  # its gene has a location, and may have no protein
    rank: int | None  # by `merit` within this locus; none without a score
    distance: int | None  # in bases from the lead marker, if there is one; 0 if it is in the gene


@dataclass(frozen=True)
class Locus:
    name: str  # the user's, or else its lead marker's or its coordinates; no other has it
    region: Region  # on the annotation's name for the chromosome
    genes: list[LocusGene]  # along the chromosome; there may be none
    lead: Marker | None = None  # its best marker, or the single position that it surrounds
    significant_markers: int = 0
    traits: Sequence[str] = ()  # of those markers, if their table has several

    @cached_property
    def ranked(self) -> list[LocusGene]:
        """Those that have a score, best first."""
        return sorted((gene for gene in self.genes if gene.rank), key=lambda gene: gene.rank or 0)


class Partner(NamedTuple):
    gene: Gene
    probability: float  # that the two interact
    evidence: Evidence | None
    sequence_score: SequenceScore | None  # the partner's own score, from the candidates' model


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
    loci: Sequence[Locus] = ()  # a GWAS's by their p-values, then regions in the user's order
    gwas: Gwas | None = None
    window: int | None = None  # bases on each side, if a marker or a single position got them
    chromosome_lengths: Mapping[str, int] = field(default_factory=dict)  # in order; only with loci
    variants_file: str = ""
    effects: Mapping[str, Effect] = field(default_factory=dict)  # the gravest, by gene
    relatives: AtlasScores | None = None  # an atlas's evidence
    explanations: Mapping[str, Explanation] = field(default_factory=dict)  # of the best, by key
    reference_names: Mapping[str, ReferenceName] = field(default_factory=dict)  # by reference gene
    names_of_relatives: Mapping[str, Facts] = field(default_factory=dict)  # from --names
    expression: "Expression | None" = None  # the user's own
    partners: Mapping[str, Partners] = field(default_factory=dict)  # of the best, by gene
    partner_sources: Sequence[str] = ()  # the pair model's, to cite

    @property
    def is_selection(self) -> bool:
        """Whether it has a row for each chosen gene, not for each record."""
        return bool(self.gene_list or self.loci)

    @cached_property
    def ranked(self) -> list[Candidate]:
        """One for each gene that has a score, by `rank`."""
        genes = [candidate for candidate in self.candidates if candidate.stands_for_gene]
        return sorted(genes, key=lambda candidate: candidate.rank or 0)

    @cached_property
    def best_first(self) -> list[Candidate]:
        """The `ranked` genes by their merit, which `function_score` leads if the model has it."""
        return sorted(self.ranked, key=lambda candidate: candidate.merit)

    @cached_property
    def shortlist(self) -> list[Candidate]:
        """The `ranked` genes, as far as only some get partners: each locus's best comes first."""
        members = (gene for locus in self.loci for gene in locus.ranked)
        by_rank = [gene.candidate for gene in sorted(members, key=lambda gene: gene.rank or 0)]
        return list({row.gene_id: row for row in by_rank}.values()) or self.best_first

    @property
    def has_function_score(self) -> bool:
        return any(candidate.gene_score for candidate in self.ranked)

    @cached_property
    def sequence_scores(self) -> list[SequenceScore]:
        """Of the `ranked` genes."""
        return [candidate.sequence_score for candidate in self.ranked if candidate.sequence_score]
