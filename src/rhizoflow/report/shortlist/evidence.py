"""What an opened gene shows, as the page's scripts read it. A part that is lacking is left out."""

import math
from typing import NamedTuple, TypedDict

import numpy as np

from rhizoflow.atlas.result import AtlasScores
from rhizoflow.genes.gene import Gene
from rhizoflow.genes.reference_names import ReferenceName
from rhizoflow.interactions.scoring.result import Evidence
from rhizoflow.prediction.result import Candidate, Explanation, Partner, Prediction

_LONGEST_DESCRIPTION = 300
_MOST_PARTNERS = 20
_SMOOTHING = 7  # residues; single ones are too noisy to read
_SHADES = 4
_UNNAMED = ReferenceName("", "", "")


# These two are the bulk of a page, so they travel as arrays.
class Members(NamedTuple):
    """Of a family, in one species."""

    measured: int
    specific: int
    percentile: int | None


class Relative(NamedTuple):
    id: str
    match: int  # in percent
    percentile: int | None
    is_specific: bool


class TrainingNeighbour(TypedDict):
    id: str
    isPositive: bool
    species: str
    similarity: float


class Residues(TypedDict):
    sequence: str
    shades: list[int]


class PartnerGene(TypedDict):
    id: str
    symbol: str
    description: str
    probability: int | None
    isCalled: bool


class Edge(TypedDict):
    gene: PartnerGene
    probability: int
    evidence: Evidence | None


class GeneEvidence(TypedDict, total=False):
    protein: str
    length: int
    probabilityRank: int
    trainedAs: str
    expression: list[float | None]  # by the user's tissues
    preference: float | None
    # From an atlas.
    measured: str
    isMeasuredItself: bool
    known: str
    family: list[Members]  # by species
    nearest: list[list[Relative]]  # by the species that have sequences
    # From a model that explains itself.
    residues: Residues
    neighbours: list[TrainingNeighbour]
    partners: list[Edge]
    partnersNote: str


class EvidenceReader:
    def __init__(self, prediction: Prediction) -> None:
        self._prediction = prediction
        expression = prediction.expression
        rows = np.flatnonzero(expression.is_known).tolist() if expression else []
        self._expression_rows = {expression.genes[row]: row for row in rows} if expression else {}
        self._preference = expression.preference if expression else np.empty(0)

    def of(self, candidate: Candidate) -> GeneEvidence:
        prediction = self._prediction
        gene, isoform, score = candidate.gene, candidate.isoform, candidate.sequence_score
        assert gene is not None
        assert isoform is not None
        assert score is not None
        evidence: GeneEvidence = {
            "protein": isoform.id,
            "length": len(isoform.sequence),
            "probabilityRank": candidate.rank or 0,
        }
        if score.trained_as:
            evidence["trainedAs"] = score.trained_as
        if prediction.relatives and score.relatives_row is not None:
            evidence |= _relatives(prediction.relatives, score.relatives_row)
            if evidence["measured"] and not score.note:  # which would name the other gene
                evidence["isMeasuredItself"] = True
        if explanation := prediction.explanations.get(isoform.key):
            evidence |= _explanation(isoform.sequence, explanation)
        if partners := prediction.partners.get(gene.id):
            best = partners.best
            evidence["partners"] = [_edge(partner, prediction) for partner in best[:_MOST_PARTNERS]]
            cut = f"The table file has all {len(best)}." if len(best) > _MOST_PARTNERS else ""
            evidence["partnersNote"] = cut or partners.note
        if prediction.expression and (row := self._expression_rows.get(gene.id)) is not None:
            evidence["expression"] = list(map(_shown, prediction.expression.values[row].tolist()))
            evidence["preference"] = _shown(float(self._preference[row]))
        return evidence


def mentioned_genes(evidence: GeneEvidence) -> list[str]:
    """The IDs that an opened gene shows, and could name or link."""
    ids = [relative.id for species in evidence.get("nearest", ()) for relative in species]
    ids += [neighbour["id"] for neighbour in evidence.get("neighbours", ())]
    for edge in evidence.get("partners", ()):
        ids.append(edge["gene"]["id"])
        if grounds := edge["evidence"]:
            ids += [grounds.source_relative, grounds.target_relative]
    return [*ids, evidence.get("measured", ""), evidence.get("known", "")]


def names_of(gene: Gene, prediction: Prediction) -> tuple[str, str]:
    """The symbol and description. A reference gene has UniProt's where the user gave none."""
    uniprot = prediction.reference_names.get(gene.id, _UNNAMED)
    description = gene.description or uniprot.name
    if len(description) > _LONGEST_DESCRIPTION:
        description = description[:_LONGEST_DESCRIPTION] + "…"
    return gene.symbol or uniprot.symbol, description


def ten_thousandths(score: float) -> int:
    """Cut and not rounded, so that the page's two decimals are those of the score itself."""
    return int(10_000 * score)


def _edge(partner: Partner, prediction: Prediction) -> Edge:
    symbol, description = names_of(partner.gene, prediction)
    score = partner.sequence_score
    return {
        "gene": {
            "id": partner.gene.id,
            "symbol": symbol,
            "description": description,
            "probability": ten_thousandths(score.probability) if score else None,
            "isCalled": bool(score and score.is_called),
        },
        "probability": ten_thousandths(partner.probability),
        "evidence": partner.evidence,
    }


def _relatives(scores: AtlasScores, row: int) -> GeneEvidence:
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
        "measured": scores.measured_gene[row],
        "known": scores.known_gene[row],
        "family": list(family),
        "nearest": nearest,
    }


def _explanation(sequence: str, explanation: Explanation) -> GeneEvidence:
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


def _shown(value: float) -> float | None:
    """Three significant digits, but all of a whole part: 1713 is not 1,710."""
    if not math.isfinite(value):
        return None
    return round(value) if abs(value) >= 100 else float(f"{value:.3g}")
