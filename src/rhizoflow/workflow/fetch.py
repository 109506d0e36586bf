"""`rhizoflow fetch` for a project."""

from rhizoflow.config import values_with_format
from rhizoflow.dataset.collect import collect
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.pssm.database import locate_database
from rhizoflow.features.source import Feature
from rhizoflow.workflow.project import Project


def fetch_everything(project: Project) -> None:
    """Download all that any target needs. The programs need not be there yet."""
    config = project.config
    for address in values_with_format(
        {key: config[key] for key in ("paper", "ppi", "predict")}, {"address"}
    ):
        project.downloads.fetch(address)
    if "proteins" in config["predict"] and not (project.has_proteins or project.has_pairs):
        return  # a project that only predicts
    if project.protein_experiments:
        collect(config, project.downloads)
    for name in project.language_models:
        find_weights(name)
    if Feature("pssm") in project.computed_features:
        locate_database(config["pssm"]["database"], project.downloads)
