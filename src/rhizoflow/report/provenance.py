"""provenance.json: what went into a run."""

from dataclasses import dataclass, field

from rhizoflow.config.project import Config
from rhizoflow.expression.reading import Reading
from rhizoflow.features.extraction import LanguageModelUsed
from rhizoflow.io.store.shelves import Recipe


@dataclass(frozen=True, kw_only=True)
class RecipeUsed(Recipe):
    made_with: list[dict[str, str]]  # the distinct programs, devices and precisions


@dataclass(frozen=True)
class DatabaseNamed:
    database: str
    identity: str


@dataclass(frozen=True)
class Provenance:
    rhizoflow: str
    python: str
    packages: dict[str, str]  # versions
    programs: dict[str, str]
    inputs: dict[str, dict[str, str]]  # each file's checksum or release
    language_models: dict[str, LanguageModelUsed]
    database: DatabaseNamed | None
    external: dict[str, int]  # how many proteins the user's files cover, by feature
    recipes: dict[str, RecipeUsed]
    config: Config
    readings: list[Reading] = field(default_factory=list)  # of the tables that gave the labels
