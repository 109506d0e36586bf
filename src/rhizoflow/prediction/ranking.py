"""Ranks and calls are of genes, so that a gene with many isoforms gains nothing by them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from rhizoflow.genes.gene import Gene, Isoform, preference
from rhizoflow.genes.loci.regions import Interval, Marker
from rhizoflow.prediction.result import Candidate, Locus, LocusGene, SequenceScore


def rank_genes(
    selected: Sequence[Candidate], scores: Mapping[str, SequenceScore]
) -> list[Candidate]:
    """A gene's isoforms share the rank and the call of its longest scored protein."""
    scored = {
        row: candidate.isoform
        for row, candidate in enumerate(selected)
        if candidate.isoform and not candidate.note
    }
    main_row = _main_rows(scored)
    of_gene = {gene: scores[scored[row].key] for gene, row in main_row.items()}
    ranks = _ranks(np.array([score.log_odds for score in of_gene.values()]))
    rank_of = dict(zip(of_gene, ranks, strict=True))

    candidates = list(selected)
    for row, isoform in scored.items():
        score, gene = scores[isoform.key], isoform.gene
        candidates[row] = selected[row]._replace(
            note=score.note,
            sequence_score=score,
            rank=rank_of[gene],
            is_called=of_gene[gene].is_called,
            stands_for_gene=row == main_row[gene],
        )
    return candidates


def _main_rows(scored: Mapping[int, Isoform]) -> dict[str, int]:
    """By gene."""
    main_row: dict[str, int] = {}
    for row, isoform in scored.items():
        best = main_row.setdefault(isoform.gene, row)
        if best != row and preference(isoform) < preference(scored[best]):
            main_row[isoform.gene] = row
    return main_row


def _ranks(scores: np.ndarray) -> list[int]:
    """1 is the best. Equal scores share the better rank."""
    better = np.searchsorted(np.sort(-scores), -scores, side="left")
    return list(map(int, better + 1))


def rank_in_loci(
    candidates: Sequence[Candidate], intervals: Sequence[Interval], genes: Sequence[list[Gene]]
) -> list[Locus]:
    """Each interval with those of its `genes` that are among the candidates."""
    by_gene: dict[str, Candidate] = {}
    for candidate in candidates:
        if candidate.gene and (candidate.stands_for_gene or candidate.gene.id not in by_gene):
            by_gene[candidate.gene.id] = candidate
    loci = []
    for (name, region, lead, markers, traits), inside in zip(intervals, genes, strict=True):
        members = [by_gene[gene.id] for gene in inside if gene.id in by_gene]
        merits = sorted(member.merit for member in members if member.sequence_score)
        ranked = [
            LocusGene(
                candidate=member,
                rank=bisect_left(merits, member.merit) + 1 if member.sequence_score else None,
                distance=_distance(member, lead) if lead else None,
            )
            for member in members
        ]
        loci.append(Locus(name, region, ranked, lead, markers, traits))
    return loci


def _distance(candidate: Candidate, marker: Marker) -> int:
    assert candidate.gene is not None
    assert candidate.gene.location is not None
    place = candidate.gene.location
    return max(place.start - marker.position, marker.position - place.end, 0)
