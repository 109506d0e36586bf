"""The one way from proteins to a result, for the command, Python and the workflow."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rhizoflow.atlas.folder import is_atlas
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.genome import as_annotated
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.genes.regions import read_regions
from rhizoflow.hardware import Allowance
from rhizoflow.io.reference_names import ReferenceName, reference_names, unnamed_species
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_MODEL, SHIPPED_PAIR_MODEL
from rhizoflow.prediction.annotator import Annotator
from rhizoflow.prediction.atlas_annotator import AtlasAnnotator
from rhizoflow.prediction.ranking import rank_genes
from rhizoflow.prediction.result import Candidate, Prediction
from rhizoflow.prediction.selection import select
from rhizoflow.prediction.whereabouts import Whereabouts

if TYPE_CHECKING:
    from rhizoflow.dataset.expression.table import Expression

log = logging.getLogger(__name__)

EXPLAINED_IN_A_PAGE = 20


@dataclass(frozen=True)
class Request:
    proteins: Path
    model: Path = SHIPPED_MODEL
    gff: Path | None = None
    names: Sequence[Path] = ()
    genes: Path | None = None
    regions: Sequence[str | Path] = ()  # each a region, or a file of them
    expression: Path | None = None
    partners: int = 0  # for each of the best genes
    for_page: bool = False  # which also needs explanations and the reference genes' names
    whereabouts: Whereabouts = field(default_factory=Whereabouts)
    allowance: Allowance = field(default_factory=Allowance)


class Pipeline:
    """Building one reads and checks all its inputs, before any long work."""

    def __init__(self, request: Request, store: Store) -> None:
        self._request, self._store = request, store
        regions = read_regions(request.regions)
        self.annotator = open_annotator(request, store)
        self._proteome = read_proteome(request.proteins, request.gff, request.names)
        self._regions = as_annotated(self._proteome, regions)
        selected = select(self._proteome, request.genes, self._regions)
        self._selected = [self._checked(candidate) for candidate in selected]
        self.proteins = _distinct(row.isoform for row in self._selected if not row.note)
        self._expression = self._read_expression(request.expression) if request.expression else None

    def run(self) -> Prediction:
        request = self._request
        explained = EXPLAINED_IN_A_PAGE if request.for_page else 0
        annotations = self.annotator.annotate(self.proteins, explained)
        prediction = Prediction(
            source=request.proteins.name,
            model=self.annotator.facts,
            candidates=rank_genes(self._selected, annotations.by_key),
            gene_list=request.genes.name if request.genes else "",
            regions=self._regions,
            relatives=annotations.relatives,
            expression=self._expression,
        )
        if request.partners:
            prediction = self._with_partners(prediction)
        if request.for_page:
            best = _distinct(candidate.isoform for candidate in prediction.ranked[:explained])
            explanations, names = self.annotator.explain(best), _reference_names(prediction)
            prediction = replace(prediction, explanations=explanations, reference_names=names)
        return prediction

    def _checked(self, candidate: Candidate) -> Candidate:
        if candidate.note or not candidate.isoform:
            return candidate
        problem = self.annotator.problem_with(candidate.isoform)
        return candidate._replace(note=problem) if problem else candidate

    def _with_partners(self, prediction: Prediction) -> Prediction:
        # Both are slow to import.
        from rhizoflow.prediction.pair_scorer import open_pair_scorer
        from rhizoflow.prediction.shortlist_partners import partners_of_the_best

        request = self._request
        scorer = open_pair_scorer(SHIPPED_PAIR_MODEL, self._store, Whereabouts(), request.allowance)
        partners = partners_of_the_best(
            prediction.ranked, request.partners, self._proteome, scorer, self.annotator
        )
        return replace(prediction, partners=partners, partner_sources=scorer.exported.sources)

    def _read_expression(self, path: Path) -> "Expression":
        from rhizoflow.prediction.expression import read_own_expression  # slow to import

        return read_own_expression(path, self._proteome, self.annotator.facts.tissue)


def open_annotator(request: Request, store: Store) -> Annotator:
    if not is_atlas(request.model):
        from rhizoflow.prediction.exported_annotator import ExportedAnnotator  # slow to import

        return ExportedAnnotator(request.model, store, request.whereabouts, request.allowance)
    if request.whereabouts != Whereabouts():
        log.info("This model needs no language model, database or imported features.")
    return AtlasAnnotator(request.model, request.allowance.threads)


def _distinct(proteins: Iterable[Isoform | None]) -> list[Isoform]:
    """The first of each sequence."""
    by_key: dict[str, Isoform] = {}
    for protein in filter(None, proteins):
        by_key.setdefault(protein.key, protein)
    return list(by_key.values())


def _reference_names(prediction: Prediction) -> dict[str, ReferenceName]:
    relatives = prediction.relatives
    if relatives is None:
        return {}
    if set(unnamed_species()) & set(relatives.nearest_species):
        log.info("To have the reference genes named in the page, run `rhizoflow fetch` once.")
    genes = {*relatives.nearest_gene.ravel(), *relatives.known_gene, *relatives.measured_gene}
    for partners in prediction.partners.values():
        for evidence in filter(None, (partner.evidence for partner in partners.best)):
            genes |= {evidence.source_relative, evidence.target_relative}
    return reference_names(genes - {""})
