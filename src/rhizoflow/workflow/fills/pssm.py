"""A shard of PSSMs, or the index that they all search."""

from rhizoflow.errors import LostEntries
from rhizoflow.features.making import make_into_store
from rhizoflow.features.pssm.database import build_index, find_index
from rhizoflow.features.pssm.maker import PssmMaker
from rhizoflow.features.source import PSSM
from rhizoflow.workflow.plans.pssm import IndexShard, PssmShard
from rhizoflow.workflow.shards import FillJob


def fill(job: FillJob) -> None:
    if job.kind == "index":
        _index(job.shard(IndexShard), job)
    else:
        _search(job.shard(PssmShard), job)


def _index(shard: IndexShard, job: FillJob) -> None:
    search, threads = shard.search, job.allowance.threads
    build_index(job.store, shard.database, search.identity, search.is_clustered, threads)


def _search(shard: PssmShard, job: FillJob) -> None:
    index = find_index(job.store, shard.search.identity, shard.search.is_clustered)
    if index is None:
        raise LostEntries(job.store.root, "the database's index")
    maker = PssmMaker(index, shard.search, job.allowance.threads)
    make_into_store(maker, shard.sequences, job.store, {PSSM: shard.recipe})
