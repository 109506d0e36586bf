"""The fits that the store lacks. A shard holds fits of one resample before the next."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from pydantic import BaseModel

from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import Fit
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.operations import PROTT5_WIDTH
from rhizoflow.features.source import Location
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.models.spec import ModelSpec
from rhizoflow.workflow.costs import Cost, FitSizes, in_turn, of_fits
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.shards import Plan, Shard, Wanted, cut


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


class MissingFit(NamedTuple):
    experiment: Experiment
    keys: FitKeys
    fit: Fit


class FitsJob(NamedTuple):
    kind: str
    groups: list[list[MissingFit]]  # each of one experiment
    cost: Cost


def plan(project: Project) -> Plan:
    wanted, missing = survey(project, project.experiments)
    if not missing:
        return Plan(wanted)
    sequences = {key: protein.sequence for key, protein in project.proteins.items()}
    examples = list(dict.fromkeys(key for task in missing for key in task.fit.keys))
    shared = FitInputs(examples=examples, sequences=sequences, locations=project.locations)
    position_of = {key: position for position, key in enumerate(examples)}
    shards: list[Shard] = []
    for kind, groups, cost in jobs_of(missing, project):
        experiments = [_planned(group, position_of) for group in groups]
        shards.append(FitsShard(kind=kind, cost=cost, experiments=experiments))
    return Plan(wanted, shards, shared)


def survey(
    project: Project, experiments: Sequence[Experiment]
) -> tuple[list[Wanted], list[MissingFit]]:
    wanted = []
    by_entry: dict[tuple[str, str], MissingFit] = {}  # so a fit of two experiments is there once
    for experiment in experiments:
        keys, folds = project.fit_keys(experiment), project.folds(experiment)
        fits = folds.of(experiment)
        exported = folds.exported(experiment) if experiment.export else []
        wanted.append(Wanted(keys.predictions, [keys.of_predictions(fit) for fit in fits]))
        if exported:
            wanted.append(Wanted(keys.weights, [keys.of_weights(fit) for fit in exported]))

        predictions, weights = (
            project.store.shelf(keys.predictions),
            project.store.shelf(keys.weights),
        )
        lacking = [fit for fit in fits if keys.of_predictions(fit) not in predictions]
        lacking += [fit for fit in exported if keys.of_weights(fit) not in weights]
        for fit in sorted(lacking, key=lambda fit: fit.resample):
            entry = keys.predictions.name, keys.of_predictions(fit)
            by_entry.setdefault(entry, MissingFit(experiment, keys, fit))
    return wanted, list(by_entry.values())


def jobs_of(missing: Sequence[MissingFit], project: Project) -> Iterator[FitsJob]:
    length = fmean(len(protein.sequence) for protein in project.proteins.values())
    for kind, is_neural in (("neural", True), ("classical", False)):
        of_kind = [
            task for task in missing if task.experiment.model.registration.neural == is_neural
        ]
        for run in cut(of_kind, project.config.shard_size.fits, len(missing)):
            groups = [list(group) for _, group in groupby(run, key=lambda task: task.experiment)]
            yield FitsJob(kind, groups, in_turn([_cost(one, length, project) for one in groups]))


def _planned(group: Sequence[MissingFit], position_of: Mapping[str, int]) -> PlannedExperiment:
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


def _cost(group: Sequence[MissingFit], mean_length: float, project: Project) -> Cost:
    examples = sum(len(task.fit.train) for task in group)
    proteins = set().union(*(task.fit.proteins for task in group))
    sizes = FitSizes(examples, len(proteins), mean_length)
    return cost_of(group[0].experiment.model, sizes, project)


def cost_of(spec: ModelSpec, sizes: FitSizes, project: Project) -> Cost:
    models = project.tools.language_models
    embedded = (one.model for one in spec.features if one.kind == "embedding")
    width = next((models[name].width for name in embedded if name in models), PROTT5_WIDTH)
    return of_fits(spec, sizes, width)
