"""PSI-BLAST's share of the work."""

from pathlib import Path

from rhizoflow.features.extraction import DatabaseUsed
from rhizoflow.features.pssm.database import find_index, locate_database
from rhizoflow.features.source import PSSM
from rhizoflow.io.store import Recipe
from rhizoflow.workflow.plans.wanted import proteins_to_compute
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut

# For a database of 100 MB, about Swiss-Prot compressed.
SECONDS_A_RESIDUE = {"exact": 0.05, "fast": 0.01}
_MEMORY_MB = {"exact": 500, "fast": 2000}
_INDEXING_SECONDS = 300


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
    scale = max(search.megabytes / 100, 0.1)
    memory = 2000 + _MEMORY_MB[search.engine] * scale
    result = Plan([Wanted(recipe, keys)])
    for run in cut(missing, project.config.shard_size.pssm):
        sequences = {key: project.proteins[key].sequence for key in run}
        seconds = sum(map(len, sequences.values())) * SECONDS_A_RESIDUE[search.engine] * scale
        result.shards.append(
            PssmShard(
                mem_mb=memory,
                core_seconds=seconds,
                search=search,
                recipe=recipe,
                sequences=sequences,
            )
        )
    if not missing:
        return result
    index = find_index(project.store, search.identity, search.is_clustered)
    if index is None or index.lacks_kmers:
        database = locate_database(search.location, project.downloads)
        seconds = _INDEXING_SECONDS * scale
        result.shards.append(
            IndexShard(mem_mb=memory, core_seconds=seconds, search=search, database=database)
        )
    return result
