"""Scoring a table of pairs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rhizoflow.errors import UserError, some_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.pairs import read_pairs
from rhizoflow.io.sequences import pair_key
from rhizoflow.models.calibration import log_odds
from rhizoflow.prediction.pair_scorer import PairScorer


class PairQuery(NamedTuple):
    names: list[str]  # as the user wrote them
    proteins: list[Isoform]  # those that can be scored
    problem: str

    @property
    def key(self) -> str:
        return pair_key(*(protein.key for protein in self.proteins))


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
    keys = sorted({query.key for query in usable})  # so A-B and B-A get the very same number
    features = scorer.features_of(protein for query in usable for protein in query.proteins)
    inputs = list(scorer.model.load(features, keys).values())
    scores = log_odds(scorer.model.score(scorer.fitted, inputs))
    probability = dict(zip(keys, scorer.exported.calibration.probability(scores), strict=True))

    rows: list[tuple[object, ...]] = []
    for query in queries:
        if query.problem:
            rows.append((*query.names, np.nan, query.problem, None))
        else:
            rows.append(
                (*query.names, probability[query.key], *scorer.familiarity(*query.proteins))
            )
    columns = ["protein_a", "protein_b", "probability", "note", "seen_in_training"]
    return pd.DataFrame(rows, columns=columns).astype({"seen_in_training": "Int64"})


def _read_queries(proteome: Proteome, path: Path) -> list[PairQuery]:
    find = cache(proteome.find_any)  # a protein is in many pairs
    queries = []
    for row in read_pairs(path, labelled=False, find_gene=proteome.gene_named):
        shown, proteins, problems = [], [], []
        for names in row.names:
            shown.append(names[0] if names else "")
            isoform, problem = find(names)
            if not names:
                problems.append("an ID is missing")
            elif isoform and not isoform.problem:
                proteins.append(isoform)
            else:
                problems.append(f"{names[0]}: {isoform.problem if isoform else problem}")
        queries.append(PairQuery(shown, proteins, "; ".join(dict.fromkeys(problems))))
    return queries
