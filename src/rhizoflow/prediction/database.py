"""Finding the sequence database that a model's PSSMs were made with."""

from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.features.extraction import DatabaseUsed
from rhizoflow.features.pssm.database import (
    Index,
    build_index,
    database_identity,
    find_index,
    locate_database,
)
from rhizoflow.io import programs
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import cache_folder


def database_path(used: DatabaseUsed, moved_to: str | None) -> Path:
    programs.require("psiblast")
    downloads = Path(used.downloads)
    if not downloads.is_dir():
        downloads = cache_folder() / "downloads"
    advice = "Give the database that the model was trained with as --database."
    try:
        path = locate_database(moved_to or used.location, Downloads(downloads))
    except UserError as error:
        raise UserError(f"{error} {advice}") from error
    if database_identity(path) != used.identity:
        raise UserError(f"{path} has other content than at training. {advice}")
    return path


def database_index(used: DatabaseUsed, moved_to: str | None, threads: int) -> Index:
    """The index that training left, or else one in the user's cache."""
    if index := find_index(Store(used.store), used.identity, used.is_clustered):
        return index
    cache, database = Store(cache_folder() / "store"), database_path(used, moved_to)
    return build_index(cache, database, used.identity, used.is_clustered, threads)
