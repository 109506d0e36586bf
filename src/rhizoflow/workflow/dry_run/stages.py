"""The work of each due stage, from the same plans that a real run makes."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rhizoflow.atlas.folder import is_atlas
from rhizoflow.features.source import PSSM
from rhizoflow.io.downloads.addresses import NotDownloaded
from rhizoflow.io.fasta import stream_fasta
from rhizoflow.locations import SHIPPED_MODEL, model_folder
from rhizoflow.models.folder import read_manifest
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.workflow import costs
from rhizoflow.workflow.costs import Cost, in_turn
from rhizoflow.workflow.dry_run.project import PlannedProject
from rhizoflow.workflow.freshness import PROTEIN_MODEL, own_model
from rhizoflow.workflow.plans import atlas, embedding, fits, pssm, scores
from rhizoflow.workflow.project import Project, RuleInputs
from rhizoflow.workflow.shards import Plan

_PROTEOME_GENES, _PROTEIN_LENGTH = 30_000, 400  # until a proteome is downloaded


class Work(NamedTuple):
    unit: str
    to_do: int
    stored: int
    cost: Cost


def due_work(project: PlannedProject) -> dict[str, Work]:
    """By stage."""
    of_stage: dict[str, Callable[[], Work]] = {
        "external": lambda: _of_features(project.external_plan, project),
        "pssm": lambda: _of_features(pssm.plan(project), project),
        "embedding": lambda: _of_features(embedding.plan(project), project),
        "fits": lambda: _of_fits(project),
        "atlas": lambda: _of_atlas(project),
        "scores": lambda: _of_scores(project),
    }
    return {stage: work() for stage, work in of_stage.items() if stage in project.due.stages}


def fits_of_each_part(project: PlannedProject) -> dict[str, Cost]:
    """Were it the only part. All parts share their features."""
    return {part: _of_fits(_with_one_part(project, part)).cost for part in project.parts}


def _with_one_part(project: PlannedProject, part: str) -> PlannedProject:
    """It keeps the proteins and the folds, which are slow to draw."""
    narrowed = copy(project)
    narrowed.parts = [part]
    for cached in ("protein_experiments", "pair_experiments"):
        vars(narrowed).pop(cached, None)
    return narrowed


def _of_features(plan: Plan, project: Project) -> Work:
    wanted = {key for _, keys in plan.wanted for key in keys}
    lacking = {
        key for recipe, keys in plan.wanted for key in project.store.shelf(recipe).lacking(keys)
    }
    cost = in_turn([shard.cost for shard in plan.shards])
    return Work("proteins", len(lacking), len(wanted - lacking), cost)


def _of_fits(project: Project) -> Work:
    wanted, missing = fits.survey(project)
    entries = {
        (recipe.name, key) for recipe, keys in wanted if recipe.kind == "fits" for key in keys
    }
    cost = in_turn([job.cost for job in fits.jobs_of(missing, project)])
    return Work("fits", len(missing), len(entries) - len(missing), cost)


def _of_atlas(project: PlannedProject) -> Work:
    settings = project.config.atlas
    count = 1 + len(settings.judged_species)
    if "collect_species" not in project.due.rules:
        files = [Path(f"work/atlas/species/{name}.safetensors") for name in settings.species]
        project.inputs = RuleInputs(species=files)
        shards = atlas.plan(project).shards
        cost = in_turn([shard.cost for shard in shards])
        return Work("fits", len(shards), count - len(shards), cost)
    megabytes = sum(_proteome_residues(project)) / 1e6
    cost = costs.of_atlas_fit(megabytes, is_clustered=not settings.orthogroups)
    return Work("fits", count, 0, in_turn([cost] * count))


def _proteome_residues(project: PlannedProject) -> Iterator[int]:
    for name, species in project.config.atlas.species.items():
        if not species.proteome:
            continue
        try:
            records = stream_fasta(project.downloads.fetch(species.proteome))
            yield sum(len(record.sequence) for record in records)
        except NotDownloaded:
            project.assumptions.append(f"{name} has {_PROTEOME_GENES:,} proteins")
            yield _PROTEOME_GENES * _PROTEIN_LENGTH


def _of_scores(project: PlannedProject) -> Work:
    folder, own = model_folder(project.config.predict.model), own_model(project.config)
    is_trained_first = own and project.due.rules & {"evaluate", "evaluate_atlas"}
    lengths, stored = _unscored_lengths(project, SHIPPED_MODEL if is_trained_first else folder)
    if own == PROTEIN_MODEL and is_trained_first:
        features, tools = project.protein_experiments[0].model.features, project.tools
        names = {feature.model for feature in features}
        models = [used for name, used in tools.language_models.items() if name in names]
        cost = costs.of_scores(models, tools.pssm if PSSM in features else None, lengths)
    elif is_trained_first or is_atlas(folder):
        cost = costs.of_atlas_scores(len(lengths))
    else:
        extraction = read_manifest(folder).extraction
        models = list(extraction.language_models.values())
        cost = costs.of_scores(models, extraction.pssm, lengths)
    return Work("proteins", len(lengths), stored, cost)


def _unscored_lengths(project: PlannedProject, model: Path) -> tuple[list[int], int]:
    """And the number of proteins whose scores the store holds."""
    try:
        request = replace(scores.configured_request(project), model=model.absolute())
    except NotDownloaded:
        project.assumptions.append(f"`predict` has {_PROTEOME_GENES:,} proteins")
        return [_PROTEIN_LENGTH] * _PROTEOME_GENES, 0
    pipeline = Pipeline(request, project.store)
    proteins = pipeline.proteins
    if isinstance(pipeline.predictor, ExportedPredictor):
        shelf = project.store.shelf(pipeline.predictor.scores)
        proteins = [protein for protein in proteins if protein.key not in shelf]
    return [len(protein.sequence) for protein in proteins], len(pipeline.proteins) - len(proteins)


def other_work(project: PlannedProject) -> Cost:
    """Starting the jobs, reading the inputs, grouping, the metrics and the report."""
    scored = 0
    if "fits" in project.due.stages:
        for experiment in project.experiments:
            scored += sum(len(fit.scored) for fit in project.folds(experiment).of(experiment))
    return costs.of_bookkeeping(len(project.due.rules), project.ungrouped, scored)
