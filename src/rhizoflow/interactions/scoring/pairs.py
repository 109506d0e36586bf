"""Scoring a table of pairs."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import Proteome
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.interactions.files.rows import NOT_PROTEINS
from rhizoflow.interactions.models.base import index_pairs
from rhizoflow.interactions.scoring.scorer import NO_RELATIVE, PairScorer


class _End(NamedTuple):
    name: str  # as the user wrote it
    protein: Isoform | None
    problem: str  # why it cannot be scored


class _Query(NamedTuple):
    first: _End
    second: _End

    @property
    def problem(self) -> str:
        return "; ".join(dict.fromkeys(end.problem for end in self if end.problem))

    @property
    def proteins(self) -> list[Isoform]:
        return [end.protein for end in self if end.protein]


class _Verdict(NamedTuple):
    probability: float
    note: str
    seen_in_training: int | None = None
    evidence: str = ""


PAIR_COLUMNS = ["protein_a", "protein_b", *_Verdict._fields]
PAIR_COLUMNS += ["gene_a", "symbol_a", "gene_b", "symbol_b"]


def score_pairs(scorer: PairScorer, proteome: Proteome, path: Path) -> pd.DataFrame:
    """A row for every input row, in order."""
    queries = _read_queries(proteome, path)
    usable = [query for query in queries if not query.problem]
    if not usable:
        problems = some_of((query.problem for query in queries), 2)
        raise UserError(
            f"{path}: none of its pairs can be scored ({problems}). "
            f"The proteome's IDs look like {some_of(proteome.by_id, 3)}."
        )
    verdicts, rows = _verdicts(scorer, usable), []
    for query in queries:
        verdict = _Verdict(np.nan, query.problem) if query.problem else next(verdicts)
        naming = [cell for end in query for cell in _gene_and_symbol(end, proteome)]
        rows.append((query.first.name, query.second.name, *verdict, *naming))
    return pd.DataFrame(rows, columns=PAIR_COLUMNS).astype({"seen_in_training": "Int64"})


def _verdicts(scorer: PairScorer, queries: Sequence[_Query]) -> Iterator[_Verdict]:
    by_key = {protein.key: protein for query in queries for protein in query.proteins}
    keys, pairs = index_pairs([[protein.key for protein in query.proteins] for query in queries])
    # Each pair is scored once, so A-B and B-A get the very same number.
    distinct, place = np.unique(np.sort(pairs), axis=0, return_inverse=True)
    with threadpool_limits(scorer.threads):
        panel = scorer.panel([by_key[key] for key in keys])
        probabilities = scorer.exported.calibration.probability(panel.of_pairs(distinct))[place]
    scored = zip(queries, panel.can_score[pairs], probabilities, panel.evidence(pairs), strict=True)
    for query, can_score, probability, evidence in scored:
        note, seen_in_training = scorer.familiarity(*query.proteins)
        if can_score.all():
            yield _Verdict(probability, note, seen_in_training, str(evidence or ""))
        else:
            lacking = [end.name for end, can in zip(query, can_score, strict=True) if not can]
            reason = f"{' and '.join(dict.fromkeys(lacking))}: {NO_RELATIVE}"
            yield _Verdict(np.nan, reason, seen_in_training)


def _gene_and_symbol(end: _End, proteome: Proteome) -> tuple[str, str]:
    if not end.protein:
        return "", ""
    return end.protein.gene, proteome.genes[end.protein.gene].symbol


def _read_queries(proteome: Proteome, path: Path) -> list[_Query]:
    @cache  # a protein is in many pairs
    def find(names: tuple[str, ...]) -> _End:
        if not names:
            return _End("", None, "an ID is missing")
        isoform, problem = proteome.find_any(names)
        problem = isoform.problem if isoform else problem
        return _End(names[0], isoform, f"{names[0]}: {problem}" if problem else "")

    rows = read_pairs(path, labelled=False, find_gene=proteome.gene_named)
    queries = []
    for row in rows:
        first, second = map(find, row.names)
        if row.problem == NOT_PROTEINS:  # an RNA or a promoter goes by its gene's name
            first = first._replace(problem=NOT_PROTEINS)
        queries.append(_Query(first, second))
    return queries
