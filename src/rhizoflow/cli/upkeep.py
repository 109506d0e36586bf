"""Looking after a project's downloads and its store."""

import logging
from pathlib import Path

from rhizoflow.cli.projects import CONFIG, require_project
from rhizoflow.config.dataset import UniProtConfig
from rhizoflow.config.file import read_config
from rhizoflow.config.loading import resolve_config
from rhizoflow.config.project import Config
from rhizoflow.errors import NeedsCompletePackage, UserError
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import IS_COMPLETE, model_folder

log = logging.getLogger(__name__)


def fetch_all(uniprot_api: str | None) -> None:
    """Outside a project there are only the names, since the shipped models need no download."""
    uniprot = UniProtConfig()
    if CONFIG.is_file():
        config = resolve_config(read_config(CONFIG))
        uniprot = config.uniprot
        try:
            _fetch_for_project(config)
        except UserError:
            _fetch_names(uniprot_api or uniprot.api)  # some networks block only Hugging Face
            raise
    if _fetch_names(uniprot_api or uniprot.api):
        log.info("Everything is downloaded.")


def _fetch_for_project(config: Config) -> None:
    if not IS_COMPLETE:
        raise NeedsCompletePackage("Fetching a project's files")
    from rhizoflow.features.paths import FeaturePaths
    from rhizoflow.models.folder import read_manifest
    from rhizoflow.models.manifest import is_atlas
    from rhizoflow.papers.pair_parts import PAIR_PARTS
    from rhizoflow.workflow.fetch import fetch_everything
    from rhizoflow.workflow.project import Project

    fetch_everything(Project(config, list(PAIR_PARTS)))
    folder = model_folder(config.predict.model)
    is_trained = (folder / "model.json").exists()  # it may not be yet
    if is_trained and not is_atlas(folder):
        manifest = read_manifest(folder)
        if not manifest.model.registration.scores_from_sequence:
            FeaturePaths().weights(manifest.extraction)


def _fetch_names(uniprot_api: str) -> bool:
    """Whether they came. It is no error if not, since runs and predictions work without them."""
    from rhizoflow.genes.uniprot.names import download_names
    from rhizoflow.io.downloads.web import Unavailable

    try:
        download_names(uniprot_api)
    except (UserError, OSError) as failure:
        cause = failure.cause if isinstance(failure, Unavailable) else failure
        log.warning(
            f"Could not get the names of reference genes from {uniprot_api} ({cause}). "
            "Predictions work without them, and show IDs."
        )
        return False
    return True


def manage_store(path: Path | None, remove: str | None) -> None:
    if path is None:
        require_project()
    store = Store(path or resolve_config(read_config(CONFIG)).store)
    if remove:
        store.remove(remove)
        log.info(f"Removed {remove}. A run that needs it will compute it again.")
        return
    print(f"{'name':<32}{'entries':>10}{'MB':>12}  label")
    for name, label, entries, size in store.holdings():
        print(f"{name:<32}{entries:>10,}{size / 1e6:>12,.1f}  {label}")
