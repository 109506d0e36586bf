"""The language models' share of the work. One pass gives all of a model's features."""

from collections import defaultdict
from dataclasses import asdict

from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.source import Feature
from rhizoflow.io.store import Recipe
from rhizoflow.workflow.plans.wanted import proteins_to_compute
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.stages import Plan, Shard, cut


def language_model_needs(megabytes: float, residues: int) -> tuple[float, float]:
    """Memory in MB and core-seconds, from the size of the weights."""
    return 4000 + 3 * megabytes, residues * (5e-4 + 1.5e-5 * megabytes)


def plan(project: Project) -> Plan:
    result, recipes = Plan(), {}
    lacking: dict[tuple[str, str], list[Feature]] = defaultdict(list)
    for feature, keys in proteins_to_compute(project).items():
        if feature.model:
            recipes[feature] = Recipe(**project.tools["recipes"][feature.name])
            result.wanted.append((recipes[feature], keys))
            for key in project.store.shelf(recipes[feature]).lacking(keys):
                lacking[feature.model, key].append(feature)
    proteins = project.proteins
    keys_lacking: dict[tuple[Feature, ...], list[str]] = defaultdict(list)
    for (_, key), own in lacking.items():
        keys_lacking[tuple(own)].append(key)
    for features, keys in keys_lacking.items():
        used = project.tools["language_models"][features[0].model]
        folder = find_weights(used["location"]).folder  # compute nodes may have no internet
        for run in cut(keys, project.config["shard_size"]["embedding"], len(lacking)):
            sequences = {key: proteins[key].sequence for key in run}
            needs = language_model_needs(used["megabytes"], sum(map(len, sequences.values())))
            work = {
                "weights": [features[0].model, str(folder.absolute())],
                "features": [(feature, asdict(recipes[feature])) for feature in features],
                "sequences": sequences,
            }
            result.shards.append(Shard("embedding", *needs, work))
    return result
