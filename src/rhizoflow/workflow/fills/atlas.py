"""An atlas, and what it and its controls say of each species when that is left out."""

import sys

from threadpoolctl import threadpool_limits

from rhizoflow.atlas.reference import read_species
from rhizoflow.evaluation.atlas.build import build_atlas
from rhizoflow.parallel import map_in_threads
from rhizoflow.workflow.plans.atlas import FITS, SCORES, AtlasShard
from rhizoflow.workflow.shards import FillJob

_SWITCH_SECONDS = 1e-4


def fill(job: FillJob) -> None:
    shard = job.shard(AtlasShard)
    reference = list(map_in_threads(read_species, shard.species, job.allowance.threads))
    identity = shard.clustering.identity if shard.clustering else None
    # After each short call of numpy, a thread would wait 5 ms for another that is running Python.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # BLAS sums in another order with more threads, and the same data should give the same model.
    with threadpool_limits(1):
        built = build_atlas(reference, identity, shard.seed, job.allowance.threads)
    for recipe, entry in ((FITS, built.model), (SCORES, built.held_out)):
        with job.store.writer(recipe) as writer:
            writer.add(shard.key, entry)
