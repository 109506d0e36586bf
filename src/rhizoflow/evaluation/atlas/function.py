"""Judging the score for function: where each known gene ranks among the genes around it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from rhizoflow.atlas.fitting.species import places_of
from rhizoflow.atlas.folder import NEW_TO_THE_ATLAS, FunctionRecord
from rhizoflow.atlas.function.scoring import (
    CONTROL,
    FAMILIES_HELD_OUT,
    NEW_SPECIES,
    SCORE,
    WITH_EXPRESSION,
)
from rhizoflow.atlas.reference import ReferenceSpecies
from rhizoflow.dataset.splits import rank
from rhizoflow.evaluation.metrics import steps_among
from rhizoflow.evaluation.predictions import select
from rhizoflow.io.store.arrays import Arrays, part

INTERVAL = 50  # genes: about what a finely mapped QTL holds
ALL_GENES = "all"
PROBABILITY = "probability"
AUROC = "auroc_among_studied"
COLUMNS = ["evaluation", "species", "genes", "score", "known_genes", "neighbours", "metric"]
COLUMNS += ["mean", "low", "high", "lead", "lead_low", "lead_high"]
_RESAMPLES = 1000


class Intervals:
    """Each known gene of a species among its neighbours. Genes are positions in `sorted` order."""

    def __init__(self, species: ReferenceSpecies) -> None:
        self.genes = pd.Index(sorted(species.sequences))
        self.is_known = self.genes.isin(list(species.known_genes))
        self.is_studied = self.is_known | self.genes.isin(species.knowledge.studied_genes)
        chromosomes = places_of(species).groupby("chromosome").groups.values()
        self.known, self.neighbours = self._along([*map(self.genes.get_indexer, chromosomes)])
        self.kind = "chromosome"
        if len(self.known) < self.is_known.sum() / 2:  # too few have a place on a long chromosome
            shuffled = np.argsort([rank(gene, "neighbours").hex() for gene in self.genes])
            (self.known, self.neighbours), self.kind = self._along([shuffled]), "random"

    def _along(self, chromosomes: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        known, neighbours = [], []
        for genes in chromosomes:
            for place in np.flatnonzero(self.is_known[genes]) if len(genes) >= INTERVAL else ():
                start = np.clip(place - (INTERVAL - 1) // 2, 0, len(genes) - INTERVAL)
                known.append(genes[place])
                neighbours.append(genes[start : start + INTERVAL])
        return np.array(known, int), np.array(neighbours, int).reshape(-1, INTERVAL)

    def ranks(self, scores: np.ndarray) -> np.ndarray:
        """Equal scores share the mean of their ranks."""
        own, around = scores[self.known, None], scores[self.neighbours]
        return np.asarray((around > own).sum(axis=1) + ((around == own).sum(axis=1) + 1) / 2)


def function_table(
    reference: Sequence[ReferenceSpecies], held_out: Arrays, seed: int
) -> pd.DataFrame:
    """From what `build_atlas` held out. It has no rows if the atlas has no score for function."""
    rows: list[dict[str, object]] = []
    for species in reference:
        if of_function := part(f"function/{species.name}", held_out):
            of_expression = part(f"scores/{species.name}", held_out)
            rows += _figures(species, _scores(species, of_function, of_expression), seed)
    return pd.DataFrame(rows, columns=COLUMNS)


def _scores(
    species: ReferenceSpecies, of_function: Arrays, of_expression: Arrays
) -> dict[str, Arrays]:
    """By evaluation and name. A gene that another tool does not score ranks last."""
    peers = {
        name: np.array([scores.get(gene, -np.inf) for gene in sorted(species.sequences)])
        for name, scores in species.knowledge.compared_scores.items()
    }
    scores = {}
    for evaluation in (FAMILIES_HELD_OUT, NEW_SPECIES, WITH_EXPRESSION):
        own = part(evaluation, of_function)
        control = {CONTROL: own[CONTROL]} if species.lists_studied_genes else {}
        kind = "log_odds_in_the_atlas" if evaluation == FAMILIES_HELD_OUT else "log_odds_of_all"
        scores[evaluation] = {
            SCORE: own[SCORE],
            **control,
            PROBABILITY: of_expression[kind],
        } | peers
    return scores


def _figures(
    species: ReferenceSpecies, scores: Mapping[str, Mapping[str, np.ndarray]], seed: int
) -> Iterator[dict[str, object]]:
    """Rows of `COLUMNS`, from `scores` by evaluation and name. Families are resampled whole."""
    intervals = Intervals(species)
    if not len(intervals.known):
        return
    studied = np.flatnonzero(intervals.is_studied)
    _, family = np.unique(np.array(species.groups())[studied], return_inverse=True)
    draws = np.random.default_rng(seed).poisson(1, (family.max() + 1, 1 + _RESAMPLES))
    draws[:, 0] = 1  # the data as they are
    weights = draws.astype(np.float32)[family]  # studied genes by resamples
    of_known = weights[np.searchsorted(studied, intervals.known)]
    known_names = intervals.genes[intervals.known]
    subsets = {ALL_GENES: list(known_names), **species.knowledge.subsets}
    for evaluation, by_name in scores.items():
        for subset, members in subsets.items():
            if not (chosen := known_names.isin(members)).any():
                continue
            figures = {}
            for name, values in by_name.items():
                figures[name] = _rank_figures(intervals.ranks(values)[chosen], of_known[chosen])
                if subset == ALL_GENES and species.lists_studied_genes:
                    figures[name][AUROC] = _auroc(
                        values[studied], intervals.is_known[studied], weights
                    )
            for name, by_metric in figures.items():
                for metric, values in by_metric.items():
                    lead = _with_interval(figures[SCORE][metric] - values) if name != SCORE else []
                    names = evaluation, species.name, subset, name, chosen.sum(), intervals.kind
                    row = [*names, metric, *_with_interval(values), *lead]
                    yield dict(zip(COLUMNS, row, strict=False))


def _rank_figures(ranks: np.ndarray, weights: np.ndarray) -> dict[str, np.ndarray]:
    weights = weights + 1e-9  # a resample of a few genes can be empty
    order, totals = np.argsort(ranks), weights.sum(axis=0)
    is_past_half = np.cumsum(weights[order], axis=0) >= totals / 2
    return {
        "median_rank": ranks[order][is_past_half.argmax(axis=0)],
        "best_5": (ranks <= 5) @ weights / totals,
        "best_10": (ranks <= 10) @ weights / totals,
    }


def _auroc(scores: np.ndarray, is_known: np.ndarray, weights: np.ndarray) -> np.ndarray:
    # The other genes are summed by their place among the known ones, which are far fewer.
    steps = steps_among(scores, cuts=scores[is_known])
    (others,) = np.nonzero(~is_known)
    cells, shape = (steps[others], others), (steps.max() + 1, len(scores))
    at_step = sparse.csr_array((np.ones(len(others), weights.dtype), cells), shape) @ weights
    beaten = np.cumsum(at_step, axis=0) - at_step / 2
    wins = (weights[is_known] * beaten[steps[is_known]]).sum(axis=0)
    return np.asarray(wins / np.maximum(weights[is_known].sum(axis=0) * at_step.sum(axis=0), 1))


def _with_interval(values: np.ndarray) -> list[float]:
    return [float(values[0]), *np.quantile(values[1:], [0.025, 0.975]).tolist()]


def function_records(table: pd.DataFrame) -> dict[str, FunctionRecord]:
    """By species. A species that the atlas lacks gets the figures of its worst left-out one."""
    records = {}
    for (evaluation, species), rows in select(table, genes=ALL_GENES).groupby(COLUMNS[:2]):
        means = rows.set_index(["score", "metric"])["mean"].round(4)
        record = FunctionRecord(
            int(rows["known_genes"].iloc[0]),
            float(means[SCORE, "median_rank"]),
            float(means[SCORE, "best_5"]),
            float(means[CONTROL, "best_5"]) if (CONTROL, "best_5") in means else None,
        )
        if evaluation == FAMILIES_HELD_OUT:
            records[species] = record
        elif evaluation == NEW_SPECIES:
            worst = records.setdefault(NEW_TO_THE_ATLAS, record)
            records[NEW_TO_THE_ATLAS] = min(worst, record, key=lambda each: each.best_5)
    return records
