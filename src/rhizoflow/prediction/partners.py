"""The pair model at work: on a table of pairs, or on a prediction's best genes."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.genes.proteome import Proteome, read_proteome
from rhizoflow.hardware import Allowance
from rhizoflow.interactions.scoring.edges import Edge, rank_partners
from rhizoflow.interactions.scoring.pairs import PAIR_COLUMNS, score_pairs
from rhizoflow.interactions.scoring.partners import find_partners
from rhizoflow.interactions.scoring.scorer import PairScorer
from rhizoflow.io.outputs import table_kind
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import SHIPPED_PAIR_MODEL
from rhizoflow.prediction.predictor import Predictor, warn_if_out_of_date
from rhizoflow.prediction.request import PairRequest
from rhizoflow.prediction.result import Candidate, Partner, Partners

GENES_WITH_PARTNERS = 200
PAIRS = table_kind("predict-pairs", PAIR_COLUMNS, Edge._fields)


class PairTable(NamedTuple):
    rows: pd.DataFrame
    prevalence: float  # the share of interacting pairs that its probabilities assume


def pair_table(request: PairRequest, store: Store) -> PairTable:
    warn_if_out_of_date(request.model)
    scorer = PairScorer(request.model, store, request.feature_paths, request.allowance)
    proteome = read_proteome(request.proteins, request.gff, request.names)
    if request.pairs:
        rows = score_pairs(scorer, proteome, request.pairs)
    else:
        assert request.shortlist is not None
        rows = rank_partners(scorer, proteome, request.shortlist, request.candidates, request.top)
    return PairTable(rows, scorer.exported.calibration.prevalence)


def partners_of_the_best(
    ranked: Sequence[Candidate],
    count: int,
    proteome: Proteome,
    predictor: Predictor,
    store: Store,
    allowance: Allowance,
) -> tuple[dict[str, Partners], Sequence[str]]:
    """By gene, and the sources to cite. They are sought in the whole proteome."""
    scorer = PairScorer(SHIPPED_PAIR_MODEL, store, FeaturePaths(), allowance)
    sources = [candidate.isoform for candidate in ranked[:GENES_WITH_PARTNERS] if candidate.isoform]
    lists = find_partners(scorer, proteome, sources, count)
    proteins = {
        partner.protein.key: partner.protein for found in lists for partner in found.partners
    }
    usable = [protein for protein in proteins.values() if not predictor.problem_with(protein)]
    scores = predictor.score_sequences(usable).by_key
    by_gene = {}
    for found in lists:
        best = [
            Partner(
                gene=proteome.genes[partner.protein.gene],
                probability=partner.probability,
                evidence=partner.evidence,
                sequence_score=scores.get(partner.protein.key),
            )
            for partner in found.partners
        ]
        by_gene[found.source.gene] = Partners(best, found.note)
    return by_gene, scorer.exported.sources
