"""The partners of a prediction's best genes, each with a score of its own."""

from collections.abc import Sequence

from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.scoring.partners import find_partners
from rhizoflow.interactions.scoring.scorer import PairScorer
from rhizoflow.prediction.predictor import Predictor
from rhizoflow.prediction.result import Candidate, Partner, Partners

GENES_WITH_PARTNERS = 200


def partners_of_the_best(
    ranked: Sequence[Candidate],
    count: int,
    proteome: Proteome,
    scorer: PairScorer,
    predictor: Predictor,
) -> dict[str, Partners]:
    """By gene. They are sought in the whole proteome, whatever was selected of it."""
    sources = [candidate.isoform for candidate in ranked[:GENES_WITH_PARTNERS] if candidate.isoform]
    lists = find_partners(scorer, proteome, sources, count)
    proteins = {
        partner.protein.key: partner.protein for found in lists for partner in found.partners
    }
    usable = [protein for protein in proteins.values() if not predictor.problem_with(protein)]
    sequence_scores = predictor.score_sequences(usable).by_key
    by_gene = {}
    for found in lists:
        best = [
            Partner(
                gene=proteome.genes[partner.protein.gene],
                probability=partner.probability,
                evidence=partner.evidence,
                sequence_score=sequence_scores.get(partner.protein.key),
            )
            for partner in found.partners
        ]
        by_gene[found.source.gene] = Partners(best, found.note)
    return by_gene
