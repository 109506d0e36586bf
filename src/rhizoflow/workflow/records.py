"""The files that one rule leaves in work/ for the next."""

from dataclasses import dataclass, field

from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.report.provenance import RecipeUsed


@dataclass
class Tools:
    """A recipe for every computed feature, and what went into it."""

    recipes: dict[str, Recipe] = field(default_factory=dict)  # by feature name
    language_models: dict[str, LanguageModelUsed] = field(default_factory=dict)
    pssm: DatabaseUsed | None = None
    programs: dict[str, str] = field(default_factory=dict)  # versions
    inputs: dict[str, dict[str, str]] = field(default_factory=dict)  # checksums


@dataclass(frozen=True)
class ExternalFeature:
    """A feature from the user's files. Its entries are keyed by those files' content."""

    recipe: Recipe
    entry_keys: dict[str, str]  # by sequence key
    covered: int  # how many proteins the files say something about
    width: int | None = None  # of imported embeddings


@dataclass(frozen=True)
class Receipt:
    """Says that the store held all that a stage wanted."""

    stage: str
    stamp: str
    external: dict[str, ExternalFeature]  # by feature name
    recipes: dict[str, RecipeUsed]
