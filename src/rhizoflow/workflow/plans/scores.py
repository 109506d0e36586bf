"""The `predict` target: a large FASTA file in shards."""

from dataclasses import asdict
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.store import Recipe
from rhizoflow.locations import model_folder
from rhizoflow.models.folder import ExportedModel
from rhizoflow.prediction.queries import Queries
from rhizoflow.prediction.supplies import Supplies
from rhizoflow.prediction.table import score_recipe
from rhizoflow.workflow.plans.embedding import language_model_needs
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.stages import Plan, Shard, cut

_PSSM_SECONDS_A_RESIDUE = 0.05


def configured_prediction(project: Project) -> tuple[Path, Queries, Recipe]:
    settings = project.config["predict"]
    if "proteins" not in settings:
        raise UserError("config.yaml: the target `predict` needs predict.proteins.")
    folder = model_folder(settings["model"]).absolute()
    queries = Queries(project.downloads.fetch(settings["proteins"]))
    return folder, queries, score_recipe(folder, project.config["precision"])


def plan(project: Project) -> Plan:
    folder, queries, recipe = configured_prediction(project)
    keys = queries.window_keys
    result = Plan([(recipe, keys)])
    if not (missing := project.store.shelf(recipe).lacking(keys)):
        return result
    extraction, supplies = ExportedModel.load(folder).extraction, Supplies()
    supplies.check_imports(extraction)
    supplies.database_path(extraction)  # downloads happen here, on the submitting host
    supplies.weights(extraction)
    megabytes = sum(used["megabytes"] for used in extraction["language_models"].values())
    for run in cut(list(queries.windows(missing)), project.config["shard_size"]["embedding"]):
        residues = sum(len(window.sequence) for window in run)
        memory, seconds = language_model_needs(megabytes, residues)
        seconds += residues * _PSSM_SECONDS_A_RESIDUE if extraction["pssm"] else 0
        work = {"model": str(folder), "recipe": asdict(recipe), "windows": run}
        result.shards.append(Shard("scores", memory, seconds, work))
    return result
