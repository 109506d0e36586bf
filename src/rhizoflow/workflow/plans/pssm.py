"""PSI-BLAST's share of the work."""

from pathlib import Path

from rhizoflow.features.extraction import DatabaseUsed
from rhizoflow.features.pssm.database import find_index
from rhizoflow.features.source import PSSM
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.workflow import costs
from rhizoflow.workflow.plans.wanted import proteins_to_compute
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


class PssmShard(Shard):
    kind: str = "pssm"
    search: DatabaseUsed
    recipe: Recipe
    sequences: dict[str, str]


class IndexShard(Shard):
    kind: str = "index"
    search: DatabaseUsed
    database: Path


def plan(project: Project) -> Plan:
    recipe, search = project.tools.recipes[PSSM.name], project.tools.pssm
    assert search is not None
    keys = proteins_to_compute(project)[PSSM]
    missing = project.store.shelf(recipe).lacking(keys)
    result = Plan([Wanted(recipe, keys)])
    if not missing:
        return result
    for run in cut(missing, project.config.shard_size.pssm):
        sequences = {key: project.proteins[key].sequence for key in run}
        cost = costs.of_pssms(search, list(map(len, sequences.values())))
        result.shards.append(
            PssmShard(cost=cost, search=search, recipe=recipe, sequences=sequences)
        )
    index = find_index(project.store, search.identity, search.is_clustered)
    if index is None or index.lacks_kmers:
        database = project.database_path(search)
        cost = costs.of_index(search)
        result.shards.append(IndexShard(cost=cost, search=search, database=database))
    return result
