"""One fit of an atlas, and what it and the controls say of the species that it left out."""

import logging
from collections.abc import Callable
from functools import cache

from threadpoolctl import threadpool_limits

from rhizoflow.atlas.fitting.clusters import with_clustered_families
from rhizoflow.atlas.fitting.fit import fit_atlas
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import ReferenceSpecies, read_species
from rhizoflow.evaluation.atlas.left_out import (
    baseline_scores,
    score_left_out,
    with_shuffled_expression,
)
from rhizoflow.evaluation.experiments import SHUFFLED
from rhizoflow.io.store.shelves import Entry, Recipe, Store
from rhizoflow.workflow.plans.atlas import CONTROLS, FITS, SCORES, AtlasShard
from rhizoflow.workflow.shards import FillJob

log = logging.getLogger(__name__)


def fill(job: FillJob) -> None:
    # BLAS sums in another order with more threads, and the same data should give the same model.
    with threadpool_limits(1):
        fill_shard(job.shard(AtlasShard), job.store, job.allowance.threads)


def fill_shard(shard: AtlasShard, store: Store, threads: int) -> None:
    @cache
    def training() -> list[ReferenceSpecies]:
        reference = list(map(read_species, shard.training))
        if shard.clustering:  # inside the fit, so that no family is shaped by the left-out species
            return with_clustered_families(reference, shard.clustering.identity, threads)
        return reference

    log.info(f"atlas: fitting on {', '.join(path.stem for path in shard.training)}")
    model = AtlasModel(_stored(store, FITS, shard.fit_key, lambda: fit_atlas(training()).arrays))
    if shard.left_out is None:
        return
    left_out = read_species(shard.left_out)

    def controls() -> Entry:
        shuffled = fit_atlas(
            [with_shuffled_expression(species, shard.seed) for species in training()]
        )
        log_odds = score_left_out(shuffled, left_out, threads)["log_odds"]
        return baseline_scores(training(), left_out) | {SHUFFLED: log_odds}

    _stored(store, SCORES, shard.scores_key, lambda: score_left_out(model, left_out, threads))
    _stored(store, CONTROLS, shard.controls_key, controls)


def _stored(store: Store, recipe: Recipe, key: str, compute: Callable[[], Entry]) -> Entry:
    if store.shelf(recipe).to_compute([key]):
        with store.writer(recipe) as writer:
            writer.add(key, compute())
    return store.shelf(recipe).entry(key)
