"""`rhizoflow fetch` for a project."""

from rhizoflow.config.fields import files_named_in
from rhizoflow.dataset.collect import collect
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.pssm.database import locate_database
from rhizoflow.features.source import PSSM
from rhizoflow.workflow.project import Project


def fetch_everything(project: Project) -> None:
    """Download all that any target needs. The programs need not be there yet."""
    config = project.config
    for address in files_named_in([config.paper, config.ppi, config.atlas, config.predict]):
        project.downloads.fetch(address)
    if config.predict.proteins and not (config.dataset.has_labels or config.ppi.datasets):
        return  # a project that only predicts
    if project.protein_experiments:
        collect(config, project.downloads)
    for name in project.language_models:
        find_weights(name)
    if PSSM in project.computed_features:
        locate_database(config.pssm.database, project.downloads)
