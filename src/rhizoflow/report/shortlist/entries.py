"""From a prediction's genes to the page's entries."""

import math
from collections.abc import Iterator

import numpy as np

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Gene
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.prediction.result import Candidate, Explanation, Partner, Prediction, SequenceScore
from rhizoflow.report.shortlist.entry import Edge, ListedGene, Members, Relative, TrainingNeighbour

_LONGEST_DESCRIPTION = 300
_MOST_SYNONYMS = 5
_MOST_PARTNERS = 20
_SMOOTHING = 7  # residues; single ones are too noisy to read
_SHADES = 4


def entries(prediction: Prediction) -> Iterator[ListedGene]:
    """Best first."""
    expression = prediction.expression
    expression_rows = {}
    if expression:
        expression_rows = {
            expression.genes[row]: row for row in np.flatnonzero(expression.is_known)
        }
    for candidate in prediction.ranked:
        entry = _entry(candidate, prediction)
        if expression and entry["id"] in expression_rows:
            values = expression.values[expression_rows[entry["id"]]]
            entry["expression"] = [_three_digits(value) for value in values.tolist()]
            levels, is_target = np.nan_to_num(values) + 1, expression.is_target
            target = levels[is_target].max(initial=1)
            other = levels[~is_target].max(initial=1)
            entry["preference"] = float(target / other if is_target.any() else other)
        yield entry


def _entry(candidate: Candidate, prediction: Prediction) -> ListedGene:
    gene, isoform, sequence_score = candidate.gene, candidate.isoform, candidate.sequence_score
    assert gene is not None
    assert isoform is not None
    assert sequence_score is not None
    entry = _scored_gene(gene, sequence_score, prediction)
    entry |= {"rank": candidate.rank or 0, "protein": isoform.id, "length": len(isoform.sequence)}
    entry |= {"note": candidate.note, "trainedAs": sequence_score.trained_as}
    shown = {name.upper() for name in (gene.id, entry["symbol"], isoform.id)}
    names = dict.fromkeys([candidate.id, *gene.synonyms])  # the first is as a list wrote it
    if synonyms := [name for name in names if name.upper() not in shown]:
        entry["synonyms"] = synonyms[:_MOST_SYNONYMS]
    if gene.location:
        entry["location"] = gene.location._asdict()
    if prediction.relatives and sequence_score.relatives_row is not None:
        entry |= _relatives(prediction.relatives, sequence_score.relatives_row)
    if explanation := prediction.explanations.get(isoform.key):
        entry |= _explanation(isoform.sequence, explanation)
    if partners := prediction.partners.get(gene.id):
        entry["partners"] = [_edge(best, prediction) for best in partners.best[:_MOST_PARTNERS]]
        entry["partnersNote"] = partners.note
        if len(partners.best) > _MOST_PARTNERS:
            entry["partnersNote"] = f"The table file has all {len(partners.best)}."
    return entry


def _scored_gene(
    gene: Gene, sequence_score: SequenceScore | None, prediction: Prediction
) -> ListedGene:
    """A reference gene has UniProt's names where the user's files gave none."""
    uniprot = prediction.reference_names.get(gene.id, ReferenceName("", "", ""))
    symbol, description = gene.symbol or uniprot.symbol, gene.description or uniprot.name
    if len(description) > _LONGEST_DESCRIPTION:
        description = description[:_LONGEST_DESCRIPTION] + "…"
    entry: ListedGene = {"id": gene.id, "symbol": symbol, "description": description}
    if sequence_score:
        entry |= {
            "score": round(sequence_score.probability, 4),
            "isCalled": bool(sequence_score.is_called),
        }
    return entry


def _edge(partner: Partner, prediction: Prediction) -> Edge:
    return {
        "gene": _scored_gene(partner.gene, partner.sequence_score, prediction),
        "probability": round(partner.probability, 4),
        "evidence": partner.evidence,
    }


def _relatives(scores: AtlasScores, row: int) -> ListedGene:
    family = map(
        Members,
        scores.members_measured[row].tolist(),
        scores.members_specific[row].tolist(),
        map(_percentile, scores.members_percentile[row].tolist()),
    )
    nearest = []
    for species in range(len(scores.nearest_species)):
        relatives = map(
            Relative,
            scores.nearest_gene[row, species].tolist(),
            [round(100 * share) for share in scores.nearest_strength[row, species].tolist()],
            map(_percentile, scores.nearest_percentile[row, species].tolist()),
            scores.nearest_specific[row, species].tolist(),
        )
        nearest.append([relative for relative in relatives if relative.id])
    return {
        "basis": scores.basis[row],
        "measured": scores.measured_gene[row],
        "known": scores.known_gene[row],
        "family": list(family),
        "nearest": nearest,
    }


def _explanation(sequence: str, explanation: Explanation) -> ListedGene:
    neighbours: list[TrainingNeighbour] = [
        {
            "id": protein.id,
            "isPositive": bool(protein.label),
            "species": protein.species,
            "similarity": round(similarity, 2),
        }
        for protein, similarity in explanation.neighbours
    ]
    shades = _shades(explanation.contributions)
    return {"residues": {"sequence": sequence, "shades": shades}, "neighbours": neighbours}


def _shades(contributions: np.ndarray) -> list[int]:
    padded = np.pad(contributions.astype(float), _SMOOTHING // 2, constant_values=np.nan)
    smooth = np.nanmean(np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHING), axis=1)
    return [round(shade) for shade in _SHADES * smooth / max(np.abs(smooth).max(), 1e-12)]


def _percentile(value: float) -> int | None:
    """Rounded down, so that "in the top 1%" is true."""
    return None if math.isnan(value) else min(int(value), 99)


def _three_digits(value: float) -> float | None:
    return float(f"{value:.3g}") if math.isfinite(value) else None
