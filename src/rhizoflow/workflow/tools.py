"""Fetching and identifying the language models and the database, on the submitting host."""

from importlib.util import find_spec
from pathlib import Path

from rhizoflow.config.fields import files_named_in
from rhizoflow.errors import UserError
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.features.language.weights import Weights, find_weights
from rhizoflow.features.pssm.database import database_files, database_identity, locate_database
from rhizoflow.features.recipes import language_recipe, pssm_recipe
from rhizoflow.features.source import PSSM, Feature
from rhizoflow.io import programs
from rhizoflow.io.downloads.addresses import Address
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import Tools


def resolve_tools(project: Project) -> Tools:
    config, tools, has_pssms = project.config, Tools(), PSSM in project.computed_features
    if Feature("network") in project.features and not find_spec("gensim"):
        raise UserError("paper.string_links needs gensim: install Rhizoflow's `network` extra.")
    if has_pssms:
        needed = ["psiblast", "mmseqs"] if config.pssm.engine == "fast" else ["psiblast"]
        tools.programs = {program: programs.version(program) for program in needed}

    for name in project.language_models:
        add_language_model(tools, find_weights(name), project)
    if has_pssms:
        add_database(tools, project)
    for address in files_named_in(config.paper):
        project.downloads.fetch(address)
    tools.inputs = project.downloads.used
    return tools


def add_language_model(tools: Tools, weights: Weights, project: Project) -> None:
    tools.language_models[weights.name] = _language_model_used(weights)
    for feature in project.computed_features:
        if feature.model == weights.name:
            tools.recipes[feature.name] = language_recipe(
                feature, weights, project.config.precision, project.store
            )


def add_database(tools: Tools, project: Project) -> None:
    settings = project.config.pssm
    database = locate_database(settings.database, project.downloads)
    location = str(database) if Address.parse(settings.database).local_path else settings.database
    megabytes = sum(file.stat().st_size for file in database_files(database)) / 10**6
    tools.pssm = database_used(project, location, database_identity(database), megabytes)
    tools.recipes[PSSM.name] = pssm_recipe(settings, tools.pssm.identity, database.name)


def _language_model_used(weights: Weights) -> LanguageModelUsed:
    is_folder = Path(weights.name).expanduser().is_dir()
    return LanguageModelUsed(
        location=str(weights.folder.absolute()) if is_folder else weights.name,
        identity=weights.identity,
        setup=weights.setup,
        width=weights.width,
        megabytes=sum(path.stat().st_size for path in weights.files) // 10**6,
        revision=weights.revision,
    )


def database_used(project: Project, location: str, identity: str, megabytes: float) -> DatabaseUsed:
    settings = project.config.pssm
    return DatabaseUsed(
        database=settings.database,
        engine=settings.engine,
        iterations=settings.iterations,
        evalue=settings.evalue,
        location=location,
        identity=identity,
        megabytes=megabytes,
        store=str(project.store.root),
        downloads=str(project.downloads.folder),
    )
