"""Fetching and identifying the language models and the database, on the submitting host."""

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rhizoflow.config import values_with_format
from rhizoflow.errors import UserError
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.pssm.database import database_files, database_identity, locate_database
from rhizoflow.features.recipes import language_recipe, pssm_recipe
from rhizoflow.features.source import Feature
from rhizoflow.io import programs
from rhizoflow.io.downloads import Address
from rhizoflow.workflow.project import Project


def resolve_tools(project: Project) -> dict[str, Any]:
    """A recipe for every computed feature, and what went into it."""
    config = project.config
    computed = project.computed_features
    tools: dict[str, Any] = {"recipes": {}, "language_models": {}, "pssm": None, "programs": {}}
    if Feature("network") in project.features and not find_spec("gensim"):
        raise UserError("paper.string_links needs gensim: install Rhizoflow's `network` extra.")
    if Feature("pssm") in computed:
        needed = ["psiblast", "mmseqs"] if config["pssm"]["engine"] == "fast" else ["psiblast"]
        tools["programs"] = {program: programs.version(program) for program in needed}

    for name in project.language_models:
        weights = find_weights(name)
        tools["language_models"][name] = {
            "location": str(weights.folder.absolute())
            if Path(name).expanduser().is_dir()
            else name,
            "identity": weights.identity,
            "width": weights.width,
            "megabytes": sum(path.stat().st_size for path in weights.files) // 10**6,
        }
        for feature in computed:
            if feature.model == name:
                recipe = language_recipe(feature, weights, config["precision"])
                tools["recipes"][feature.name] = asdict(recipe)

    if Feature("pssm") in computed:
        address = config["pssm"]["database"]
        path = locate_database(address, project.downloads)
        identity = database_identity(path)
        tools["recipes"]["pssm"] = asdict(pssm_recipe(config["pssm"], identity, path.name))
        tools["pssm"] = config["pssm"] | {
            "location": str(path) if Address.parse(address).local_path else address,
            "identity": identity,
            "megabytes": sum(file.stat().st_size for file in database_files(path)) / 10**6,
            "store": str(project.store.root),
            "downloads": str(project.downloads.folder),
        }
    for address in values_with_format({"paper": config["paper"]}, {"address"}):
        project.downloads.fetch(address)
    return tools | {"inputs": project.downloads.used}
