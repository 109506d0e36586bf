"""The user's files of one kind, checked and written to the store."""

import logging
from collections.abc import Iterator

import numpy as np
from pydantic import RootModel

from rhizoflow.features.imported import ImportMaker
from rhizoflow.features.making import make_into_store
from rhizoflow.io.files.atomic import digest
from rhizoflow.papers.hypergraph_root.node2vec import DIMENSIONS, node2vec, read_links
from rhizoflow.workflow.plans.external import DomainsShard, ImportShard, NetworkShard
from rhizoflow.workflow.shards import FillJob

log = logging.getLogger(__name__)


def fill(job: FillJob) -> None:
    shard = job.shard(RootModel[ImportShard | DomainsShard | NetworkShard]).root
    if isinstance(shard, ImportShard):
        maker = ImportMaker(shard.feature, shard.files, shard.width)
        make_into_store(maker, shard.sequences, job.store, {shard.feature: shard.recipe})
        return
    stored = job.store.shelf(shard.recipe)
    entries = _domains(shard) if isinstance(shard, DomainsShard) else _network(shard)
    with job.store.writer(shard.recipe) as writer:
        for key, values in entries:
            if key not in stored:
                writer.add(key, {"values": values})


def _domains(shard: DomainsShard) -> Iterator[tuple[str, np.ndarray]]:
    for key, domains in shard.domains.items():
        yield key, np.array(domains, dtype=np.int32)


def _network(shard: NetworkShard) -> Iterator[tuple[str, np.ndarray]]:
    """Every node, so that a protein added later does not need the network embedded again."""
    names, links = read_links(shard.links)
    log.info(f"node2vec on {len(names):,} proteins")
    vectors = node2vec(links, shard.seed).astype(np.float16)
    yield from zip(map(digest, names), vectors, strict=True)
    yield digest(""), np.zeros(DIMENSIONS, dtype=np.float16)  # for proteins outside the network
