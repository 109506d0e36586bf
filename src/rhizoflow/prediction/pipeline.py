"""The one way from proteins to a result, for the command, Python and the workflow."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.loci.variants import read_variants
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.genes.reference_names import ReferenceName, reference_names, unnamed_species
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import SHIPPED_MODEL
from rhizoflow.models.manifest import is_atlas
from rhizoflow.models.verdict import Verdict
from rhizoflow.prediction.atlas_predictor import AtlasPredictor
from rhizoflow.prediction.predictor import Predictor, SequenceScores, warn_if_out_of_date
from rhizoflow.prediction.ranking import rank_genes, rank_in_loci
from rhizoflow.prediction.request import Request
from rhizoflow.prediction.result import Candidate, Prediction
from rhizoflow.prediction.selection import Places, select

if TYPE_CHECKING:
    from rhizoflow.expression.table import Expression

log = logging.getLogger(__name__)

EXPLAINED_IN_A_PAGE = 20
WITH_REASONS_IN_A_PAGE = 5000


class Pipeline:
    """Building one reads and checks all its inputs, before any long work."""

    def __init__(self, request: Request, store: Store) -> None:
        self._request, self._store = request, store
        self.predictor = open_predictor(request, store)
        if request.model != SHIPPED_MODEL:
            _tell_verdict(self.predictor.facts.verdict)
        places = Places.read(request)
        self._proteome = proteome = read_proteome(request.proteins, request.gff, request.names)
        self._places = places.placed_in(proteome)
        selected = select(proteome, request.genes, self._places)
        self._selected = [self._checked(candidate) for candidate in selected]
        self.proteins = _distinct(row.isoform for row in self._selected if not row.note)
        self._expression = self._read_expression(request.expression) if request.expression else None
        self._effects = read_variants(request.variants, proteome) if request.variants else {}

    def run(self) -> Prediction:
        request, places = self._request, self._places
        explained = EXPLAINED_IN_A_PAGE if request.for_page else 0
        scores = self.predictor.score_sequences(self.proteins, explained)
        candidates = self._with_gene_scores(rank_genes(self._selected, scores.by_key), scores)
        prediction = Prediction(
            source=request.proteins.name,
            model=self.predictor.facts,
            candidates=candidates,
            gene_list=request.genes.name if request.genes else "",
            loci=rank_in_loci(candidates, places.intervals, places.genes),
            gwas=places.gwas,
            window=places.window,
            chromosome_lengths=places.chromosome_lengths,
            variants_file=request.variants.name if request.variants else "",
            effects=self._effects,
            relatives=scores.relatives,
            names_of_relatives=self._proteome.names_of_relatives,
            expression=self._expression,
        )
        if request.partners:
            prediction = self._with_partners(prediction)
        if request.for_page:
            best = _distinct(candidate.isoform for candidate in prediction.ranked[:explained])
            explanations, names = self.predictor.explain(best), _reference_names(prediction)
            prediction = replace(prediction, explanations=explanations, reference_names=names)
        return prediction

    def _checked(self, candidate: Candidate) -> Candidate:
        if candidate.note or not candidate.isoform:
            return candidate
        problem = self.predictor.problem_with(candidate.isoform)
        return candidate._replace(note=problem) if problem else candidate

    def _with_gene_scores(
        self, candidates: list[Candidate], scores: SequenceScores
    ) -> list[Candidate]:
        proteins = [row.isoform for row in candidates if row.isoform and row.stands_for_gene]
        by_gene = self.predictor.score_genes(proteins, scores, self._expression)
        if not by_gene:
            return candidates
        return [
            row._replace(gene_score=by_gene.get(row.gene_id)) if row.sequence_score else row
            for row in candidates
        ]

    def _with_partners(self, prediction: Prediction) -> Prediction:
        from rhizoflow.prediction.partners import partners_of_the_best  # slow to import

        count, allowance = self._request.partners, self._request.allowance
        partners, sources = partners_of_the_best(
            prediction.shortlist, count, self._proteome, self.predictor, self._store, allowance
        )
        return replace(prediction, partners=partners, partner_sources=sources)

    def _read_expression(self, path: Path) -> "Expression":
        from rhizoflow.prediction.expression import read_own_expression  # slow to import

        facts = self.predictor.facts
        tissue = ", ".join(facts.tissue_words) or facts.tissue
        return read_own_expression(path, self._proteome, tissue, self._request.samples)


def open_predictor(request: Request, store: Store) -> Predictor:
    warn_if_out_of_date(request.model)
    if not is_atlas(request.model):
        from rhizoflow.prediction.exported_predictor import ExportedPredictor  # slow to import

        return ExportedPredictor(request.model, store, request.feature_paths, request.allowance)
    if request.feature_paths != FeaturePaths():
        log.info("This model needs no language model, database or imported features.")
    return AtlasPredictor(request.model, request.threads)


def _tell_verdict(verdict: Verdict | None) -> None:
    if verdict and verdict.tone == "good":
        log.info(f"This model's verdict: {verdict.headline}.")
    elif verdict:
        log.warning(f"This model's verdict: {verdict}")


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
    for row in prediction.shortlist[:WITH_REASONS_IN_A_PAGE]:
        if row.gene_score:
            genes |= {reason.relative for reason in row.gene_score.reasons()}
    for partners in prediction.partners.values():
        for evidence in filter(None, (partner.evidence for partner in partners.best)):
            genes |= {evidence.source_relative, evidence.target_relative}
    return reference_names(genes - {""}, prediction.names_of_relatives)
