"""What a model needs besides its folder, checked to be what it was trained with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rhizoflow.errors import UserError
from rhizoflow.features.language.weights import Weights, find_weights
from rhizoflow.features.pssm.database import database_identity, locate_database
from rhizoflow.io import programs
from rhizoflow.io.downloads import Downloads
from rhizoflow.locations import cache_folder


@dataclass(frozen=True)
class Supplies:
    """Each place is needed only if the model cannot find the thing where it was trained."""

    language_models: tuple[Path, ...] = ()  # folders, recognised by their weights
    database: str | None = None
    imports: Mapping[str, Path] = field(default_factory=dict)  # folders by kind of feature

    def weights(self, extraction: Mapping[str, Any], download: bool = True) -> dict[str, Weights]:
        """By the names that the model's features use."""
        offered = {
            own.identity: own for own in (find_weights(str(f)) for f in self.language_models)
        }
        found = {}
        for name, used in extraction["language_models"].items():
            given = offered.pop(used["identity"], None)
            found[name] = given or find_weights(used["location"], download)
            if found[name].identity != used["identity"]:
                raise UserError(
                    f"{used['location']} no longer has the weights that the model was trained on. "
                    "Give a folder that has them with --language-model."
                )
        if offered:
            names = ", ".join(weights.name for weights in offered.values())
            raise UserError(f"{names}: the model was trained on {' and '.join(found)}, not this.")
        return found

    def database_path(self, extraction: Mapping[str, Any]) -> Path | None:
        if not (used := extraction["pssm"]):
            return None
        programs.require("psiblast")
        downloads = Path(used["downloads"]) if Path(used["downloads"]).is_dir() else None
        advice = "Give the database that the model was trained with as --database."
        try:
            address = self.database or used["location"]
            path = locate_database(address, Downloads(downloads or cache_folder() / "downloads"))
        except UserError as error:
            raise UserError(f"{error} {advice}") from error
        if database_identity(path) != used["identity"]:
            raise UserError(f"{path} has other content than at training. {advice}")
        return path

    def check_imports(self, extraction: Mapping[str, Any]) -> None:
        for kind in set(extraction["only_imported"]) - self.imports.keys():
            raise UserError(
                f"This model was trained on imported {kind} files. "
                f"Give those of the new proteins with --import-{kind} FOLDER."
            )
        for kind in self.imports.keys() - set(extraction["imported"]):
            raise UserError(f"This model was not trained on imported {kind} files.")
