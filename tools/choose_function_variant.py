"""Choose among the variants of the score for function, on nested folds.

Run it in a project whose atlas is built. For each outer fold, the variant is chosen on the other
four alone, each scored by a fit without both. The last lines judge those choices on the outer
folds, and so are free of the choice.
"""

from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from rhizoflow.atlas.fitting.fit import measured_species
from rhizoflow.atlas.fitting.function.folds import FOLDS, KnownGenes, Variant
from rhizoflow.atlas.fitting.function.learners import LEARNERS, MeanOf
from rhizoflow.atlas.fitting.searches import WHOLE, Searches
from rhizoflow.atlas.function.features import matrix_of
from rhizoflow.atlas.reference import read_species
from rhizoflow.config.project import Config
from rhizoflow.evaluation.atlas.function import Intervals
from rhizoflow.homology.postings import picked

LEARNER_SETS = [("trees",), ("trees", "linear"), ("trees", "linear", "network")]
VARIANTS = [Variant(*settings) for settings in product(LEARNER_SETS, (1, 0.75, 0.5))]
Scores = dict[str, np.ndarray]  # by species: variants by genes


def held_out(known: KnownGenes, folds: tuple[int, ...]) -> Scores:
    """Of the genes in `folds`, and 0 for the rest."""
    scale, scorer = known.fit_reference(folds, Variant(tuple(LEARNERS)))
    members = dict(zip(LEARNERS, scorer.learner.members, strict=True))
    scores = {}
    for name, genes in known.describers.items():
        rows = np.isin(known.folds[name], folds)
        codes = scale.codes(matrix_of(genes.as_reference(known.hiding(folds, [name])))[rows])
        go = picked(known.go_scores(name, folds)[0], genes.family[rows], 0)
        scores[name] = np.zeros((len(VARIANTS), len(rows)))
        for number, variant in enumerate(VARIANTS):
            log_odds = MeanOf([members[learner] for learner in variant.learners])(codes)
            weighted = replace(scorer, studied_weight=variant.studied_weight)
            scores[name][number, rows] = weighted.joined(log_odds) + go
    return scores


def figures(intervals: Intervals, scores: np.ndarray, judged: np.ndarray) -> tuple[float, float]:
    """The share in the best five, and the AUROC among studied genes, of the `judged` genes."""
    studied = intervals.is_studied & judged
    best_5 = np.mean(intervals.ranks(scores)[judged[intervals.known]] <= 5)
    return float(best_5), roc_auc_score(intervals.is_known[studied], scores[studied])


def main() -> None:
    reference = list(map(read_species, sorted(Path("work/atlas/species").glob("*.safetensors"))))
    searches = Searches(reference, [WHOLE])
    known = KnownGenes(reference, measured_species(reference, searches), searches, Config().seed)
    intervals = {species.name: Intervals(species.source) for species in known.species}
    every_set = [folds for size in (1, 2) for folds in combinations(range(FOLDS), size)]
    scores = {folds: held_out(known, folds) for folds in every_set}

    single = {name: sum(scores[fold,][name] for fold in range(FOLDS)) for name in intervals}
    nested = {name: [] for name in intervals}
    for outer in range(FOLDS):
        merit = np.zeros(len(VARIANTS))
        for name, of_species in intervals.items():
            is_inner = known.folds[name] != outer
            pairs = [folds for folds in every_set if len(folds) == 2 and outer in folds]
            inner = sum(scores[folds][name] for folds in pairs)
            # The outer fold's genes are only neighbours here: their labels are not read.
            by_variant = np.where(is_inner, inner, single[name])
            merit += [sum(figures(of_species, each, is_inner)) for each in by_variant]
        print(f"fold {outer} chooses {VARIANTS[merit.argmax()]}:", np.round(merit / 4, 4))
        for name, of_species in intervals.items():
            # Variants differ in scale, so the neighbours must be scored by the chosen one too.
            is_outer = known.folds[name] == outer
            chosen = figures(of_species, single[name][merit.argmax()], is_outer)
            nested[name].append((*chosen, is_outer[of_species.known].sum()))
    for name, by_fold in nested.items():
        *of_folds, known_genes = np.array(by_fold).T
        best_5, auroc = np.average(of_folds, axis=1, weights=known_genes)
        print(f"{name}: {best_5:.1%} in the best five, AUROC {auroc:.3f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
