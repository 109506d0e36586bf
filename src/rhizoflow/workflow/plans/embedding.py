"""The language models' share of the work. One pass gives all of a model's features."""

from collections import defaultdict
from pathlib import Path

from rhizoflow.features.source import Feature
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.workflow import costs
from rhizoflow.workflow.plans.wanted import proteins_to_compute
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


class EmbeddingShard(Shard):
    kind: str = "embedding"
    model: str
    weights: Path  # found by the plan, since compute nodes may have no internet
    recipes: list[tuple[Feature, Recipe]]
    sequences: dict[str, str]


def plan(project: Project) -> Plan:
    result, recipes = Plan(), project.tools.recipes
    features_lacking: dict[tuple[str, str], list[Feature]] = defaultdict(list)  # by model and key
    for feature, keys in proteins_to_compute(project).items():
        if feature.model:
            result.wanted.append(Wanted(recipes[feature.name], keys))
            for key in project.store.shelf(recipes[feature.name]).lacking(keys):
                features_lacking[feature.model, key].append(feature)

    keys_lacking: dict[tuple[Feature, ...], list[str]] = defaultdict(list)
    for (_, key), lacking in features_lacking.items():
        keys_lacking[tuple(lacking)].append(key)
    for features, keys in keys_lacking.items():
        model = features[0].model
        used = project.tools.language_models[model]
        weights = project.weights_folder(used)
        for run in cut(keys, project.config.shard_size.embedding, len(features_lacking)):
            sequences = {key: project.proteins[key].sequence for key in run}
            shard = EmbeddingShard(
                cost=costs.of_language_model(used, features, list(map(len, sequences.values()))),
                model=model,
                weights=weights,
                recipes=[(feature, recipes[feature.name]) for feature in features],
                sequences=sequences,
            )
            result.shards.append(shard)
    return result
