"""A shard of one language model's features."""

from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.making import make_into_store
from rhizoflow.workflow.plans.embedding import EmbeddingShard
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    shard = job.shard(EmbeddingShard)
    recipes = dict(shard.recipes)
    maker = LanguageMaker(
        Weights(shard.model, shard.weights), list(recipes), job.allowance.compute()
    )
    make_into_store(maker, shard.sequences, job.store, recipes)
