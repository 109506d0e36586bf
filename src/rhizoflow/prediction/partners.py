"""Ranking each candidate's partners in a proteome, without ever holding all the pairs."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from rhizoflow.dataset.genes import NOT_FOUND
from rhizoflow.errors import UserError, some_of
from rhizoflow.io.gene_lists import read_shortlist
from rhizoflow.prediction.pairs import PairScorer
from rhizoflow.progress import track

log = logging.getLogger(__name__)

MAX_EDGES = 5_000_000
_PROTEINS_AT_ONCE = 2000
_INTERACTION = "predicted"


def rank_partners(scorer: PairScorer, shortlist: Path, count: int | None, top: int) -> pd.DataFrame:
    """Edges under the headings that Cytoscape recognises. A gene is its longest protein."""
    records = {name: scorer.find([name]) for name in read_shortlist(shortlist, count)}
    sources = list(dict.fromkeys(r.id for r in records.values() if r and not r.problem))
    if not sources:
        raise UserError(
            f"{shortlist}: none of its IDs ({some_of(records, 3)}) is a usable protein of "
            f"{scorer.fasta} ({some_of(scorer.records, 3)})."
        )
    genes = scorer.index.representatives
    targets = [name for name in genes if scorer.key_of[name]]
    if len(sources) * min(top, len(targets)) > MAX_EDGES:
        raise UserError(f"That is past the limit of {MAX_EDGES:,} edges. Lower --top.")
    if unusable := [name for name in genes if not scorer.key_of[name]]:
        log.info(f"Not searched, for lack of a usable sequence: {some_of(unusable, 50)}")
    log.info(f"Ranking {len(targets):,} genes as partners of {len(sources):,} candidates")

    rows: list[tuple[object, ...]] = []
    for source, own in zip(sources, _best_partners(scorer, sources, targets, top), strict=True):
        for rank, (target, probability) in enumerate(own, start=1):
            seen, note = scorer.familiarity(source, target)
            rows.append((source, target, _INTERACTION, probability, rank, note, seen))
    for name, record in records.items():
        if not record or record.problem:
            problem = record.problem if record else NOT_FOUND
            rows.append((name, "", "", np.nan, None, problem, None))
    columns = ["source", "target", "interaction", "probability", "rank", "note", "seen_in_training"]
    return pd.DataFrame(rows, columns=columns).astype(
        {"rank": "Int64", "seen_in_training": "Int64"}
    )


def _best_partners(
    scorer: PairScorer, sources: Sequence[str], targets: Sequence[str], top: int
) -> list[list[tuple[str, float]]]:
    model, fitted, features = scorer.model, scorer.fitted, scorer.embed({*sources, *targets})

    def describe(names: Sequence[str]) -> np.ndarray:
        keys = [scorer.key_of[name] for name in names]
        return np.stack(list(map(model.describe(features, sorted(set(keys))).__getitem__, keys)))

    column_of = {scorer.index.gene_by_protein[name]: n for n, name in enumerate(targets)}
    starts, partners = range(0, len(sources), _PROTEINS_AT_ONCE), []
    for start in track(starts, len(starts), "Batches of candidates"):
        names = sources[start : start + _PROTEINS_AT_ONCE]
        own_genes = np.array([[column_of[scorer.index.gene_by_protein[name]]] for name in names])
        scores, columns = np.empty((len(names), 0)), np.empty((len(names), 0), dtype=int)
        with threadpool_limits(scorer.compute.threads):
            left = model.weigh(fitted, model.factors(fitted, describe(names)))
            for at in range(0, len(targets), _PROTEINS_AT_ONCE):
                right = model.factors(fitted, describe(targets[at : at + _PROTEINS_AT_ONCE]))
                new = np.tile(at + np.arange(len(right)), (len(names), 1))
                scores = np.hstack([scores, np.where(new == own_genes, -np.inf, left @ right.T)])
                best = np.argsort(-scores, axis=1, kind="stable")[:, :top]
                scores = np.take_along_axis(scores, best, axis=1)
                columns = np.take_along_axis(np.hstack([columns, new]), best, axis=1)
        probabilities = scorer.exported.calibration.probability(scores)
        for row in zip(columns.tolist(), probabilities.tolist(), np.isfinite(scores), strict=True):
            partners.append(
                [(targets[n], p) for n, p, is_other in zip(*row, strict=True) if is_other]
            )
    return partners
