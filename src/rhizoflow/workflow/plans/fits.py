"""The fits that the store lacks. A shard holds fits of one resample before the next."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic import BaseModel

from rhizoflow.evaluation.cost import PROTT5_WIDTH, fit_seconds, input_width
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import Fit
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.pairs.experiments import PAIR_KERNEL
from rhizoflow.features.source import Location
from rhizoflow.io.store import Recipe
from rhizoflow.models.spec import ModelSpec
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import CLUSTER_THREADS, Plan, Shard, Wanted, cut

_BASE_MEMORY_MB = 4000
_GRAPH_BYTES_A_RESIDUE = 200
_KERNEL_BYTES_A_CELL = 12
_SECONDS_A_PAIR = 0.02


class FitInputs(BaseModel):
    """What every shard of fits reads."""

    examples: list[str]  # keys of proteins or pairs; a fit refers to them by position
    sequences: dict[str, str]
    locations: dict[str, Location]


class PlannedFit(BaseModel):
    predictions_key: str
    weights_key: str
    train: list[tuple[int, int]]  # each example's position and label
    validation: list[tuple[int, int]]
    scored: list[int]


class PlannedExperiment(BaseModel):
    model: ModelSpec
    seed: int
    predictions: Recipe
    weights: Recipe
    keeps_weights: bool  # so that a fit scores new proteins without being trained again
    fits: list[PlannedFit]


class FitsShard(Shard):
    experiments: list[PlannedExperiment]


class _Missing(NamedTuple):
    experiment: Experiment
    keys: FitKeys
    fit: Fit


class _Needs(NamedTuple):
    mem_mb: float
    core_seconds: float


def plan(project: Project) -> Plan:
    result = Plan()
    by_entry: dict[tuple[str, str], _Missing] = {}  # so a fit of two experiments is there once
    for experiment in project.experiments:
        keys, folds = project.fit_keys(experiment), project.folds(experiment)
        fits = folds.of(experiment)
        exported = folds.exported(experiment) if experiment.export else []
        result.wanted.append(Wanted(keys.predictions, [keys.of_predictions(fit) for fit in fits]))
        if exported:
            result.wanted.append(Wanted(keys.weights, [keys.of_weights(fit) for fit in exported]))

        predictions, weights = (
            project.store.shelf(keys.predictions),
            project.store.shelf(keys.weights),
        )
        lacking = [fit for fit in fits if keys.of_predictions(fit) not in predictions]
        lacking += [fit for fit in exported if keys.of_weights(fit) not in weights]
        for fit in sorted(lacking, key=lambda fit: fit.resample):
            entry = keys.predictions.name, keys.of_predictions(fit)
            by_entry.setdefault(entry, _Missing(experiment, keys, fit))
    if by_entry:
        _add_shards(result, list(by_entry.values()), project)
    return result


def _add_shards(result: Plan, missing: Sequence[_Missing], project: Project) -> None:
    sequences = {key: protein.sequence for key, protein in project.proteins.items()}
    examples = list(dict.fromkeys(key for task in missing for key in task.fit.keys))
    result.shared = FitInputs(examples=examples, sequences=sequences, locations=project.locations)
    position_of = {key: position for position, key in enumerate(examples)}
    for kind, is_neural in (("neural", True), ("classical", False)):
        of_kind = [
            task for task in missing if task.experiment.model.registration.neural == is_neural
        ]
        for run in cut(of_kind, project.config.shard_size.fits, len(missing)):
            groups = [list(group) for _, group in groupby(run, key=lambda task: task.experiment)]
            needs = [_needs(group, sequences, project) for group in groups]
            shard = FitsShard(
                kind=kind,
                mem_mb=max(need.mem_mb for need in needs),
                core_seconds=sum(need.core_seconds for need in needs),
                experiments=[_planned(group, position_of) for group in groups],
            )
            result.shards.append(shard)


def _planned(group: Sequence[_Missing], position_of: Mapping[str, int]) -> PlannedExperiment:
    experiment, keys, _ = group[0]
    fits = [
        PlannedFit(
            predictions_key=keys.of_predictions(fit),
            weights_key=keys.of_weights(fit),
            train=[(position_of[item.key], item.label) for item in fit.train],
            validation=[(position_of[item.key], item.label) for item in fit.validation],
            scored=[position_of[item.key] for item in fit.scored],
        )
        for _, _, fit in group
    ]
    return PlannedExperiment(
        model=experiment.model,
        seed=experiment.protocol.seed,
        predictions=keys.predictions,
        weights=keys.weights,
        keeps_weights=experiment.export is not None,
        fits=fits,
    )


def _needs(group: Sequence[_Missing], sequences: Mapping[str, str], project: Project) -> _Needs:
    spec, fits = group[0].experiment.model, [task.fit for task in group]
    proteins = {key for fit in fits for key in fit.proteins}
    if spec.registration.of_pairs:
        cells = len(proteins) ** 2 if spec.name == PAIR_KERNEL else 0
        kernels_mb = CLUSTER_THREADS * _KERNEL_BYTES_A_CELL * cells / 1e6
        seconds = _SECONDS_A_PAIR * sum(len(fit.train) for fit in fits)
        return _Needs(_BASE_MEMORY_MB + kernels_mb, seconds)

    width, loaded_mb, seconds = _embedding_width(spec, project), 0.0, 0.0
    if spec.registration.neural:
        bytes_a_residue = 2 * input_width(spec, width) + _GRAPH_BYTES_A_RESIDUE
        loaded_mb = sum(len(sequences[key]) for key in proteins) * bytes_a_residue / 1e6
    for fit in fits:
        residues = sum(len(sequences[item.key]) for item in fit.train)
        seconds += fit_seconds(spec, len(fit.train), residues, width)
    return _Needs(_BASE_MEMORY_MB + loaded_mb, seconds)


def _embedding_width(spec: ModelSpec, project: Project) -> int:
    for feature in spec.features:
        if feature.kind == "embedding" and feature.model in project.tools.language_models:
            return project.tools.language_models[feature.model].width
    return PROTT5_WIDTH
