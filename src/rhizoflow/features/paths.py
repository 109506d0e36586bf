"""Finding what a model needs besides its folder, and checking that it is what it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.features.extraction import Extraction
from rhizoflow.features.language.weights import Weights, find_weights


@dataclass(frozen=True)
class FeaturePaths:
    """Each place is needed only if the model cannot find the thing where it was trained."""

    language_models: tuple[Path, ...] = ()  # folders, recognised by their weights
    database: str | None = None
    imports: Mapping[str, Path] = field(default_factory=dict)  # folders by kind of feature

    def weights(self, extraction: Extraction, download: bool = True) -> dict[str, Weights]:
        """By the names that the model's features use."""
        given = [find_weights(str(folder)) for folder in self.language_models]
        unused = {weights.identity: weights for weights in given}
        found = {}
        for name, used in extraction.language_models.items():
            if used.identity in unused:
                found[name] = unused.pop(used.identity)
            else:
                found[name] = find_weights(used.location, download, used.revision)
            if found[name].identity != used.identity:
                raise UserError(
                    f"{used.location} no longer has the weights that the model was trained on. "
                    "Give a folder that has them with --language-model."
                )
            if used.setup not in (None, found[name].setup):
                raise UserError(
                    f"{found[name].name} has another config.json or vocabulary than at training. "
                    "Give a folder that has the same with --language-model."
                )
        if unused:
            names = ", ".join(weights.name for weights in unused.values())
            raise UserError(f"{names}: the model was trained on {' and '.join(found)}, not this.")
        return found

    def check(self, extraction: Extraction) -> None:
        """Check the imported features, and find or download the language models."""
        for kind in set(extraction.only_imported) - self.imports.keys():
            raise UserError(
                f"This model was trained on imported {kind} files. "
                f"Give those of the new proteins with --import-{kind} FOLDER."
            )
        for kind in self.imports.keys() - set(extraction.imported):
            raise UserError(f"This model was not trained on imported {kind} files.")
        self.weights(extraction)
