"""The fits that the store lacks. A shard holds fits of one resample before the next."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any, NamedTuple

from rhizoflow.evaluation.cost import PROTT5_WIDTH, fit_seconds, input_width
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import Fit
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.pairs.experiments import MAIN
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.stages import CLUSTER_THREADS, Plan, Shard, cut

_GRAPH_BYTES_A_RESIDUE = 200
_KERNEL_BYTES_A_CELL = 12
_SECONDS_A_PAIR = 0.02


class _Missing(NamedTuple):
    experiment: Experiment
    keys: FitKeys
    fit: Fit


def plan(project: Project) -> Plan:
    result, store = Plan(), project.store
    missing: dict[tuple[str, str], _Missing] = {}  # so a fit of two experiments is there once
    for experiment in project.experiments:
        folds = project.folds(experiment)
        keys, fits = project.fit_keys(experiment), folds.of(experiment)
        wanted = [(keys.predictions, list(map(keys.of_predictions, fits)))]
        lacking = set(store.shelf(keys.predictions).lacking(wanted[0][1]))
        if experiment.export:
            exported, shelf = folds.exported(experiment), store.shelf(keys.weights)
            wanted.append((keys.weights, list(map(keys.of_weights, exported))))
            lacking.update(
                keys.of_predictions(f) for f in exported if keys.of_weights(f) not in shelf
            )
        result.wanted += wanted
        for key, fit in sorted(zip(wanted[0][1], fits, strict=True), key=lambda p: p[1].resample):
            if key in lacking:
                missing.setdefault((keys.predictions.name, key), _Missing(experiment, keys, fit))
    if not missing:
        return result

    sequences = {key: protein.sequence for key, protein in project.proteins.items()}
    locations = {name: asdict(location) for name, location in project.locations.items()}
    keys_used = list(dict.fromkeys(key for *_, fit in missing.values() for key in fit.keys))
    result.shared["shared.json"] = {
        "keys": keys_used,
        "sequences": sequences,
        "locations": locations,
    }
    number_of = {key: number for number, key in enumerate(keys_used)}
    for kind, is_neural in (("neural", True), ("classical", False)):
        own = [m for m in missing.values() if m.experiment.model.registration.neural == is_neural]
        for run in cut(own, project.config["shard_size"]["fits"], len(missing)):
            groups = [list(group) for _, group in groupby(run, key=lambda m: m.experiment)]
            needs = [_needs(group, sequences, project) for group in groups]
            work = {
                "precision": project.config["precision"],
                "experiments": [_describe(group, number_of) for group in groups],
            }
            result.shards.append(
                Shard(kind, max(m for m, _ in needs), sum(s for _, s in needs), work)
            )
    return result


def _describe(group: Sequence[_Missing], number_of: dict[str, int]) -> dict[str, Any]:
    experiment, keys, _ = group[0]
    return {
        "model": asdict(experiment.model),
        "predictions": asdict(keys.predictions),
        # With its weights kept, a fit scores new proteins without being trained again.
        "keeps_weights": experiment.export is not None,
        "weights": asdict(keys.weights),
        "fits": [
            {
                "key": keys.of_predictions(fit),
                "weights_key": keys.of_weights(fit),
                "train": [(number_of[item.key], item.label) for item in fit.train],
                "validation": [(number_of[item.key], item.label) for item in fit.validation],
                "scored": [number_of[item.key] for item in fit.scored],
            }
            for *_, fit in group
        ],
    }


def _needs(
    group: Sequence[_Missing], sequences: dict[str, str], project: Project
) -> tuple[float, float]:
    """Memory in MB and core-seconds."""
    spec = group[0].experiment.model
    name = next((f.model for f in spec.features if f.kind == "embedding"), "")
    width = project.tools["language_models"].get(name, {}).get("width", PROTT5_WIDTH)
    proteins = {key for *_, fit in group for key in fit.proteins}
    if spec.registration.of_pairs:
        kernels = CLUSTER_THREADS * _KERNEL_BYTES_A_CELL * len(proteins) ** 2 * (spec.name == MAIN)
        return 4000 + kernels / 1e6, _SECONDS_A_PAIR * sum(len(fit.train) for *_, fit in group)
    loaded = sum(len(sequences[key]) for key in proteins)
    each = 2 * input_width(spec, width) + _GRAPH_BYTES_A_RESIDUE if spec.registration.neural else 0
    seconds = sum(
        fit_seconds(spec, len(fit.train), sum(len(sequences[i.key]) for i in fit.train), width)
        for *_, fit in group
    )
    return 4000 + loaded * each / 1e6, seconds
