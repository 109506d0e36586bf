"""A prediction as a table."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rhizoflow.prediction.result import Candidate, Prediction

Columns = dict[str, object]


def score_table(prediction: Prediction) -> pd.DataFrame:
    """A row for every candidate, in the order of the input."""
    rows = prediction.candidates
    columns = _scores(rows)
    if prediction.is_selection:
        columns["protein"] = [row.isoform.id if row.isoform else "" for row in rows]
    columns |= _genes(rows) | _relatives(prediction) | _locations(rows)
    return pd.DataFrame(columns | _partners(prediction) | _expression(prediction))


def _scores(rows: Sequence[Candidate]) -> Columns:
    scores = [row.sequence_score for row in rows]
    return {
        "id": [row.id for row in rows],
        "probability": [scored.probability if scored else np.nan for scored in scores],
        "call": _whole([row.is_called for row in rows]),
        "rank": _whole([row.rank for row in rows]),
        "length": _whole([len(row.isoform.sequence) if row.isoform else None for row in rows]),
        "note": [row.note for row in rows],
        "trained_as": [scored.trained_as if scored else "" for scored in scores],
    }


def _genes(rows: Sequence[Candidate]) -> Columns:
    genes = [row.gene for row in rows]
    return {
        "gene": [gene.id if gene else "" for gene in genes],
        "symbol": [gene.symbol if gene else "" for gene in genes],
        "description": [gene.description if gene else "" for gene in genes],
    }


def _relatives(prediction: Prediction) -> Columns:
    relatives = prediction.relatives
    if relatives is None:
        return {}
    scores = [row.sequence_score for row in prediction.candidates]
    positions = [scored.relatives_row if scored else 0 for scored in scores]
    is_scored = np.array([scored is not None for scored in scores])

    def text(values: np.ndarray) -> np.ndarray:
        return np.where(is_scored, values.take(np.array(positions)), "")

    def count(values: np.ndarray) -> object:
        return _whole(np.where(is_scored, values.take(np.array(positions)), np.nan))

    tissue = _heading(prediction.model.tissue)
    columns: Columns = {"basis": text(relatives.basis)}
    for number, species in enumerate(relatives.nearest_species):
        columns[f"nearest_{_heading(species)}"] = text(relatives.nearest_gene[:, number, 0])
    return columns | {
        f"{tissue}_species": count(relatives.specific_species),
        "measured_species": count(relatives.measured_species),
        f"known_{tissue}_gene": text(relatives.known_gene),
    }


def _locations(rows: Sequence[Candidate]) -> Columns:
    locations = [row.gene.location if row.gene else None for row in rows]
    if not any(locations):
        return {}
    return {
        "chromosome": [place.chromosome if place else "" for place in locations],
        "start": _whole([place.start if place else None for place in locations]),
        "end": _whole([place.end if place else None for place in locations]),
    }


def _partners(prediction: Prediction) -> Columns:
    if not prediction.partners:
        return {}
    listed = {
        gene: " ".join(partner.gene.id for partner in partners.best)
        for gene, partners in prediction.partners.items()
    }
    genes = [row.gene for row in prediction.candidates]
    return {"partners": [listed.get(gene.id, "") if gene else "" for gene in genes]}


def _expression(prediction: Prediction) -> Columns:
    expression = prediction.expression
    if expression is None:
        return {}
    headings = [f"expression_{tissue.name}" for tissue in expression.tissues]
    by_gene = pd.DataFrame(expression.values, expression.genes, headings)[expression.is_known]
    values = by_gene.reindex([row.gene.id if row.gene else None for row in prediction.candidates])
    return {heading: column.to_numpy() for heading, column in values.items()}


def _whole(values: Sequence[int | None] | np.ndarray) -> object:
    """Whole numbers, of which some may be missing."""
    return pd.array(np.array(values, dtype=float), "Int64")


def _heading(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower())
