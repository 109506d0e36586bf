"""A shard of PSSMs, or the index that they all search."""

from pathlib import Path
from typing import Any

from rhizoflow.errors import UserError
from rhizoflow.features.pssm.database import build_index, find_index
from rhizoflow.features.pssm.search import compute_pssms
from rhizoflow.io import programs
from rhizoflow.io.store import Recipe, Store
from rhizoflow.progress import track
from rhizoflow.workflow.stages import Grant


def fill(work: dict[str, Any], store: Store, _: Path, grant: Grant) -> None:
    recipe = Recipe(**work["recipe"])
    settings = recipe.settings
    identity, clustered = settings["database"], settings["engine"] == "fast"
    if "database" in work:
        build_index(store, Path(work["database"]), identity, clustered, grant.threads)
        return
    index = find_index(store, identity, clustered)
    if index is None:
        raise UserError(f"{store.root} has lost the database's index. Run again to rebuild it.")
    keys = store.shelf(recipe).lacking(work["sequences"])  # a retry keeps what was done
    sequences = [work["sequences"][key] for key in keys]
    pssms = compute_pssms(
        sequences, index, settings["iterations"], settings["evalue"], grant.threads
    )
    with store.writer(recipe, {"psiblast": programs.version("psiblast")}) as writer:
        for key, pssm in zip(keys, track(pssms, len(keys), "PSSMs"), strict=True):
            writer.add(key, pssm.entry)
