"""Ranking each candidate's partners in a proteome, without ever holding all the pairs."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from rhizoflow.errors import UserError, some_of
from rhizoflow.features.source import FeatureSource
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.proteome import Proteome
from rhizoflow.io.gene_lists import read_shortlist
from rhizoflow.prediction.pair_scorer import PairScorer
from rhizoflow.progress import track

log = logging.getLogger(__name__)

MAX_EDGES = 5_000_000
_PROTEINS_AT_ONCE = 2000
_CANDIDATES_AT_ONCE = 500  # their scores against a whole proteome are held together
_INTERACTION = "predicted"


class Partner(NamedTuple):
    protein: Isoform
    probability: float


def rank_partners(
    scorer: PairScorer, proteome: Proteome, shortlist: Path, count: int | None, top: int
) -> pd.DataFrame:
    """Edges under the headings that Cytoscape recognises. A gene is its longest protein."""
    usable, problems = {}, {}
    for name in read_shortlist(shortlist, count, proteome.gene_named):
        isoform, problem = proteome.find_any([name])
        if isoform and not isoform.problem:
            usable[isoform.id] = isoform
        else:
            problems[name] = isoform.problem if isoform else problem
    if not usable:
        raise UserError(
            f"{shortlist}: none of its IDs ({some_of(problems, 3)}) is a usable protein of the "
            f"proteome ({some_of(proteome.by_id, 3)})."
        )
    sources, targets = list(usable.values()), _searchable(proteome)
    if len(sources) * min(top, len(targets)) > MAX_EDGES:
        raise UserError(f"That is past the limit of {MAX_EDGES:,} edges. Lower --top.")
    log.info(f"Ranking {len(targets):,} genes as partners of {len(sources):,} candidates")

    rows: list[tuple[object, ...]] = []
    for source, partners in zip(sources, best_partners(scorer, sources, targets, top), strict=True):
        for rank, (target, probability) in enumerate(partners, start=1):
            familiarity = scorer.familiarity(source, target)
            rows.append((source.id, target.id, _INTERACTION, probability, rank, *familiarity))
    rows += [(name, "", "", np.nan, None, problem, None) for name, problem in problems.items()]
    columns = ["source", "target", "interaction", "probability", "rank", "note", "seen_in_training"]
    return pd.DataFrame(rows, columns=columns).astype(
        {"rank": "Int64", "seen_in_training": "Int64"}
    )


def _searchable(proteome: Proteome) -> list[Isoform]:
    proteins = [gene.protein for gene in proteome.genes.values()]
    if unusable := [protein.id for protein in proteins if protein.problem]:
        log.warning(f"Not searched, for lack of a usable sequence: {some_of(unusable, 50)}")
    return [protein for protein in proteins if not protein.problem]


def best_partners(
    scorer: PairScorer, sources: Sequence[Isoform], targets: Sequence[Isoform], top: int
) -> Iterator[list[Partner]]:
    """For each source, best first. Its own gene is never among them."""
    features = scorer.features_of([*sources, *targets])
    starts = range(0, len(sources), _CANDIDATES_AT_ONCE)
    for start in track(starts, len(starts), "Batches of candidates"):
        batch = sources[start : start + _CANDIDATES_AT_ONCE]
        with threadpool_limits(scorer.compute.threads):
            scores = _log_odds(scorer, features, batch, targets)
        for source, row in zip(batch, scores, strict=True):
            best = np.argsort(-row, kind="stable")[: top + 1]
            probabilities = scorer.exported.calibration.probability(row[best].astype(np.float64))
            ranked = zip((targets[column] for column in best), probabilities.tolist(), strict=True)
            others = [Partner(*partner) for partner in ranked if partner[0].gene != source.gene]
            yield others[:top]


def _log_odds(
    scorer: PairScorer,
    features: FeatureSource,
    sources: Sequence[Isoform],
    targets: Sequence[Isoform],
) -> np.ndarray:
    """A row for each source, and a column for each target."""

    def factors(proteins: Sequence[Isoform]) -> np.ndarray:
        described = scorer.model.describe(features, sorted({protein.key for protein in proteins}))
        descriptors = np.stack([described[protein.key] for protein in proteins])
        return scorer.model.factors(scorer.fitted, descriptors)

    weighed = scorer.model.weigh(scorer.fitted, factors(sources))
    scores = np.empty((len(sources), len(targets)), dtype=np.float32)
    for start in range(0, len(targets), _PROTEINS_AT_ONCE):
        columns = slice(start, start + _PROTEINS_AT_ONCE)
        scores[:, columns] = weighed @ factors(targets[columns]).T
    return scores
