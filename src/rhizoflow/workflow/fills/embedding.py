"""A shard of one language model's features."""

from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.making import make_into_store
from rhizoflow.workflow.plans.embedding import EmbeddingShard
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    shard = job.shard(EmbeddingShard)
    recipes = dict(shard.recipes)
    weights = Weights(shard.model, shard.weights)
    # Only ESM-2's agreement with float32 has been measured.
    maker = LanguageMaker(weights, list(recipes), job.allowance.compute(weights.is_esm))
    make_into_store(maker, shard.sequences, job.store, recipes)
