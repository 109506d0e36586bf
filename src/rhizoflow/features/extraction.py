"""How a model's features were made. A model folder stores this, so that they are made alike."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class LanguageModelUsed:
    location: str  # a Hugging Face name or a folder
    identity: str
    width: int
    megabytes: int
    setup: str | None = None  # of its config and vocabulary; release 0.1.0 did not record it
    revision: str | None = None  # the commit on Hugging Face


@dataclass(frozen=True)
class DatabaseUsed:
    """A sequence database, and how PSI-BLAST searched it."""

    database: str  # as the config names it
    engine: Literal["exact", "fast"]
    iterations: int
    evalue: float
    location: str  # an absolute path or a URL
    identity: str
    megabytes: float
    store: str  # which holds its index
    downloads: str

    @property
    def is_clustered(self) -> bool:
        return self.engine == "fast"


@dataclass(frozen=True)
class Extraction:
    language_models: dict[str, LanguageModelUsed] = field(default_factory=dict)  # by name
    pssm: DatabaseUsed | None = None
    imported: list[str] = field(default_factory=list)  # kinds of feature read from users' files
    only_imported: list[str] = field(default_factory=list)  # those that were never computed
    imported_width: int | None = None  # of imported embeddings
    precision: str = "auto"
    versions: dict[str, int] = field(default_factory=dict)  # by algorithm

    @property
    def suits_bfloat16(self) -> bool:
        """A model that was trained and judged on more exact features goes on getting them."""
        return self.precision == "bfloat16"
