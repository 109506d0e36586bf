"""PSI-BLAST's share of the work."""

from dataclasses import asdict

from rhizoflow.features.pssm.database import find_index, locate_database
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Recipe
from rhizoflow.workflow.plans.wanted import proteins_to_compute
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.stages import Plan, Shard, cut

# For a database of 100 MB, about Swiss-Prot compressed.
_SECONDS_A_RESIDUE = {"exact": 0.05, "fast": 0.01}
_MEMORY_MB = {"exact": 500, "fast": 2000}


def plan(project: Project) -> Plan:
    recipe, used = Recipe(**project.tools["recipes"]["pssm"]), project.tools["pssm"]
    keys = proteins_to_compute(project)[Feature("pssm")]
    missing = project.store.shelf(recipe).lacking(keys)
    proteins, engine = project.proteins, used["engine"]
    scale = max(used["megabytes"] / 100, 0.1)
    memory = 2000 + _MEMORY_MB[engine] * scale
    result = Plan([(recipe, keys)])
    for run in cut(missing, project.config["shard_size"]["pssm"]):
        sequences = {key: proteins[key].sequence for key in run}
        seconds = sum(map(len, sequences.values())) * _SECONDS_A_RESIDUE[engine] * scale
        work = {"recipe": asdict(recipe), "sequences": sequences}
        result.shards.append(Shard("pssm", memory, seconds, work))
    if missing and not find_index(project.store, used["identity"], engine == "fast"):
        database = locate_database(used["location"], project.downloads)
        source = {"recipe": asdict(recipe), "database": str(database)}
        result.shards.append(Shard("index", memory, 300 * scale, source))
    return result
