"""A prediction as a table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np
import pandas as pd

from rhizoflow.io.outputs import table_kind
from rhizoflow.prediction.result import Candidate, Locus, LocusGene, Prediction

Columns = dict[str, object]

LOCUS_SEPARATOR = "; "  # coordinates have commas


class Column(StrEnum):
    """Every heading, in the table's order. `{}` stands for a species or a tissue."""

    ID = auto()
    PROBABILITY = auto()
    CALL = auto()
    RANK = auto()
    LENGTH = auto()
    NOTE = auto()
    TRAINED_AS = auto()
    PROTEIN = auto()
    GENE = auto()
    SYMBOL = auto()
    DESCRIPTION = auto()
    FUNCTION_SCORE = auto()
    IS_KNOWN_GENE = auto()
    LOCUS = auto()
    LOCUS_RANK = auto()
    LEAD_MARKER = auto()
    P_VALUE = auto()
    DISTANCE = auto()
    TRAIT = auto()
    VARIANT_EFFECT = auto()
    BASIS = auto()
    NEAREST = "nearest_{}"
    SPECIES = "{}_species"
    KNOWN_GENE = "known_{}_gene"
    CHROMOSOME = auto()
    START = auto()
    END = auto()
    PARTNERS = auto()
    EXPRESSION = "expression_{}"


SCORES = table_kind("predict", list(Column))


def score_table(prediction: Prediction) -> pd.DataFrame:
    """A row for every candidate, in the order of the input."""
    rows = prediction.candidates
    columns = _scores(rows)
    if prediction.is_selection:
        columns[Column.PROTEIN] = [row.isoform.id if row.isoform else "" for row in rows]
    columns |= _genes(rows) | _function(rows) | _loci(prediction) | _variants(prediction)
    columns |= _relatives(prediction) | _locations(rows)
    columns |= _partners(prediction) | _expression(prediction)
    return pd.DataFrame({str(heading): values for heading, values in columns.items()})


def _scores(rows: Sequence[Candidate]) -> Columns:
    scores = [row.sequence_score for row in rows]
    return {
        Column.ID: [row.id for row in rows],
        Column.PROBABILITY: [score.probability if score else np.nan for score in scores],
        Column.CALL: _whole([row.is_called for row in rows]),
        Column.RANK: _whole([row.rank for row in rows]),
        Column.LENGTH: _whole([len(row.isoform.sequence) if row.isoform else None for row in rows]),
        Column.NOTE: [row.note for row in rows],
        Column.TRAINED_AS: [score.trained_as if score else "" for score in scores],
    }


def _genes(rows: Sequence[Candidate]) -> Columns:
    genes = [row.gene for row in rows]
    return {
        Column.GENE: [gene.id if gene else "" for gene in genes],
        Column.SYMBOL: [gene.symbol if gene else "" for gene in genes],
        Column.DESCRIPTION: [gene.description if gene else "" for gene in genes],
    }


def _function(rows: Sequence[Candidate]) -> Columns:
    scores = [row.gene_score for row in rows]
    return {
        Column.FUNCTION_SCORE: [score.function_score if score else np.nan for score in scores],
        Column.IS_KNOWN_GENE: _whole([score.is_known if score else None for score in scores]),
    }


def _loci(prediction: Prediction) -> Columns:
    """A gene's loci are listed by its rank in them, and the other columns are of the first."""
    loci = prediction.loci
    if not loci:
        return {}
    by_gene: dict[str, list[tuple[Locus, LocusGene]]] = defaultdict(list)
    for locus in loci:
        for member in locus.genes:
            by_gene[member.candidate.gene_id].append((locus, member))
    places = [
        sorted(by_gene[row.gene_id], key=lambda place: place[1].rank or 0)
        for row in prediction.candidates
    ]
    firsts = [of_gene[0] if of_gene else (None, None) for of_gene in places]
    leads = [locus.lead if locus else None for locus, _ in firsts]
    columns: Columns = {
        Column.LOCUS: [LOCUS_SEPARATOR.join(at.name for at, _ in of_gene) for of_gene in places],
        Column.LOCUS_RANK: _whole([member.rank if member else None for _, member in firsts]),
    }
    if any(locus.lead for locus in loci):
        columns[Column.LEAD_MARKER] = [lead.name if lead else "" for lead in leads]
        if prediction.gwas:
            columns[Column.P_VALUE] = np.array([lead and lead.p_value for lead in leads], float)
        columns[Column.DISTANCE] = _whole([gene.distance if gene else None for _, gene in firsts])
    if any(locus.traits for locus in loci):
        columns[Column.TRAIT] = [LOCUS_SEPARATOR.join(at.traits) if at else "" for at, _ in firsts]
    return columns


def _variants(prediction: Prediction) -> Columns:
    if not prediction.variants_file:
        return {}
    effects = [prediction.effects.get(row.gene_id) for row in prediction.candidates]
    return {Column.VARIANT_EFFECT: [effect.term if effect else "" for effect in effects]}


def _relatives(prediction: Prediction) -> Columns:
    relatives = prediction.relatives
    if relatives is None:
        return {}
    scores = [row.sequence_score for row in prediction.candidates]
    positions = np.array([score.relatives_row if score else 0 for score in scores])
    is_scored = np.array([score is not None for score in scores])

    def text(values: np.ndarray) -> np.ndarray:
        return np.where(is_scored, values.take(positions), "")

    def count(values: np.ndarray) -> object:
        return _whole(np.where(is_scored, values.take(positions), np.nan))

    tissue = _heading(prediction.model.tissue)
    columns: Columns = {Column.BASIS: text(relatives.basis)}
    for number, species in enumerate(relatives.nearest_species):
        nearest = relatives.nearest_gene[:, number, 0]
        columns[Column.NEAREST.format(_heading(species))] = text(nearest)
    return columns | {
        Column.SPECIES.format(tissue): count(relatives.specific_species),
        Column.SPECIES.format("measured"): count(relatives.measured_species),
        Column.KNOWN_GENE.format(tissue): text(relatives.known_gene),
    }


def _locations(rows: Sequence[Candidate]) -> Columns:
    locations = [row.gene.location if row.gene else None for row in rows]
    if not any(locations):
        return {}
    return {
        Column.CHROMOSOME: [place.chromosome if place else "" for place in locations],
        Column.START: _whole([place.start if place else None for place in locations]),
        Column.END: _whole([place.end if place else None for place in locations]),
    }


def _partners(prediction: Prediction) -> Columns:
    if not prediction.partners:
        return {}
    listed = {
        gene: " ".join(partner.gene.id for partner in partners.best)
        for gene, partners in prediction.partners.items()
    }
    return {Column.PARTNERS: [listed.get(row.gene_id, "") for row in prediction.candidates]}


def _expression(prediction: Prediction) -> Columns:
    expression = prediction.expression
    if expression is None:
        return {}
    headings = [Column.EXPRESSION.format(tissue.name) for tissue in expression.tissues]
    by_gene = pd.DataFrame(expression.values, expression.genes, headings)[expression.is_known]
    values = by_gene.reindex([row.gene.id if row.gene else None for row in prediction.candidates])
    return {heading: column.to_numpy() for heading, column in values.items()}


def _whole(values: Sequence[int | None] | np.ndarray) -> object:
    """Whole numbers, of which some may be missing."""
    return pd.array(np.array(values, dtype=float), "Int64")


def _heading(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower())
