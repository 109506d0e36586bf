"""The one way from proteins to a result, for the command, Python and the workflow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.hardware import Allowance
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_MODEL
from rhizoflow.models.calibration import Calibration
from rhizoflow.prediction.annotator import Annotator
from rhizoflow.prediction.result import Annotation, Candidate, Prediction
from rhizoflow.prediction.selection import Query, every_record, listed_genes
from rhizoflow.prediction.whereabouts import Whereabouts

EXPLAINED_IN_A_PAGE = 20


@dataclass(frozen=True)
class Request:
    proteins: Path
    model: Path = SHIPPED_MODEL
    genes: Path | None = None
    explained: int = 0  # how many of the best get an explanation
    whereabouts: Whereabouts = field(default_factory=Whereabouts)
    allowance: Allowance = field(default_factory=Allowance)


class Pipeline:
    """Building one reads and checks all its inputs, before any long work."""

    def __init__(self, request: Request, store: Store) -> None:
        self._request = request
        self.annotator = Annotator(request.model, store, request.whereabouts, request.allowance)
        proteome = read_proteome(request.proteins)
        queries = listed_genes(proteome, request.genes) if request.genes else every_record(proteome)
        self._queries = [self._checked(query) for query in queries]
        usable = [query.isoform for query in self._queries if query.isoform and not query.problem]
        self.proteins = _distinct(usable)
        if self.annotator.unscored(self.proteins):
            request.whereabouts.check(self.annotator.model.extraction)

    def run(self) -> Prediction:
        request, calibration = self._request, self.annotator.model.calibration
        annotations = self.annotator.annotate(self.proteins, request.explained)
        candidates = _ranked(self._queries, annotations, calibration)
        prediction = Prediction(request.proteins.name, candidates, calibration, bool(request.genes))
        if not request.explained:
            return prediction
        best = prediction.ranked[: request.explained]
        proteins = _distinct([candidate.isoform for candidate in best if candidate.isoform])
        return replace(prediction, explanations=self.annotator.explain(proteins))

    def _checked(self, query: Query) -> Query:
        if (
            query.isoform
            and not query.problem
            and (problem := self.annotator.problem_with(query.isoform))
        ):
            return query._replace(problem=problem)
        return query


def _distinct(proteins: Sequence[Isoform]) -> list[Isoform]:
    """The first of each sequence."""
    by_key: dict[str, Isoform] = {}
    for protein in proteins:
        by_key.setdefault(protein.key, protein)
    return list(by_key.values())


def _ranked(
    queries: Sequence[Query], annotations: Mapping[str, Annotation], calibration: Calibration
) -> list[Candidate]:
    found = [annotations.get(query.isoform.key) if query.isoform else None for query in queries]
    log_odds = np.array([annotation.log_odds if annotation else np.nan for annotation in found])
    probabilities = calibration.probability(log_odds).tolist()
    ranks = pd.Series(log_odds).rank(method="min", ascending=False).tolist()
    candidates = []
    for query, annotation, probability, rank in zip(
        queries, found, probabilities, ranks, strict=True
    ):
        if annotation is None:
            candidates.append(Candidate(query.id, query.isoform, query.problem))
            continue
        note, is_called = "; ".join(annotation.remarks), annotation.log_odds > calibration.threshold
        candidates.append(
            Candidate(query.id, query.isoform, note, annotation, probability, is_called, int(rank))
        )
    return candidates
