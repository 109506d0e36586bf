"""Finding, downloading and identifying a language model, without importing torch."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import AliasChoices, BaseModel, Field, JsonValue

from rhizoflow.errors import UserError
from rhizoflow.features.language import hub
from rhizoflow.io.files.atomic import digest, file_digest, read_json

_BOOKKEEPING = ("_name_or_path", "transformers_version")  # in config.json


class Architecture(BaseModel):
    """What is read of a model's config.json. ESM-2 and T5 name the sizes differently."""

    model_type: str = ""
    position_embedding_type: str = ""
    feed_forward_proj: str = "relu"  # other kinds of T5 have a gate
    layers: int = Field(0, validation_alias=AliasChoices("num_layers", "num_hidden_layers"))
    width: int = Field(0, validation_alias=AliasChoices("d_model", "hidden_size"))


class _ShardIndex(BaseModel):
    weight_map: dict[str, str]  # each tensor's file


@dataclass(frozen=True)
class Weights:
    name: str
    folder: Path
    revision: str | None = None  # the commit on Hugging Face, if it came from there

    @cached_property
    def architecture(self) -> Architecture:
        return read_json(self.folder / "config.json", Architecture)

    @property
    def is_esm(self) -> bool:
        return self.architecture.model_type == "esm"

    @property
    def layers(self) -> int:
        return self.architecture.layers

    @property
    def width(self) -> int:
        return self.architecture.width

    @property
    def files(self) -> list[Path]:
        of_each_kind = (sorted(self.folder.glob(kind)) for kind in hub.WEIGHT_FILES)
        return next(filter(None, of_each_kind), [])

    @cached_property
    def identity(self) -> str:
        """The same for the same weights, whatever their name or place."""
        return digest([file_digest(path) for path in self.files])

    @cached_property
    def setup(self) -> str:
        """What shapes the values besides the weights: the config and the vocabulary."""
        config = read_json(self.folder / "config.json", dict[str, JsonValue])
        shaping = {name: value for name, value in config.items() if name not in _BOOKKEEPING}
        vocabulary = (self.folder / name for name in hub.VOCABULARY_FILES)
        return digest([shaping, [file_digest(path) for path in vocabulary if path.is_file()]])

    @property
    def is_complete(self) -> bool:
        listed = {
            name
            for index in self.folder.glob("*.index.json")
            for name in read_json(index, _ShardIndex).weight_map.values()
        }
        return (
            bool(self.files)
            and (self.folder / "config.json").is_file()
            and any((self.folder / name).is_file() for name in hub.VOCABULARY_FILES)
            and all((self.folder / name).is_file() for name in listed)
        )


def find_weights(name: str, download: bool = True, revision: str | None = None) -> Weights:
    """A folder, or a Hugging Face name. A model that is already cached needs no network."""
    folder = Path(name).expanduser()
    weights = Weights(name, folder) if folder.is_dir() else _from_hub(name, download, revision)
    if not weights.is_complete:
        raise UserError(f"{name}: a model needs config.json, its vocabulary and its weights.")
    architecture = weights.architecture
    is_esm2 = weights.is_esm and architecture.position_embedding_type == "rotary"
    is_prott5 = architecture.model_type == "t5" and architecture.feed_forward_proj == "relu"
    if not (is_esm2 or is_prott5):
        raise UserError(f"{name} is neither an ESM-2 nor a ProtT5 model.")
    return weights


def is_at_hand(name: str) -> bool:
    """Whether `find_weights` needs no download."""
    revisions = hub.PINNED_REVISIONS.get(name, "main"), "main"
    return Path(name).expanduser().is_dir() or any(_cached(name, one) for one in revisions)


def _from_hub(name: str, download: bool, revision: str | None) -> Weights:
    wanted = revision or hub.PINNED_REVISIONS.get(name, "main")
    if weights := _cached(name, wanted):
        return weights
    # What a user has already keeps working offline. A model folder checks the weights' identity.
    fallback = _cached(name, "main")
    if fallback and not (revision and download):
        return fallback
    if not download:
        raise hub.not_available(name, "it is not in the cache")
    try:
        folder = hub.download(name, wanted)
    except UserError:
        if fallback:
            return fallback
        raise
    return Weights(name, folder, folder.name)


def _cached(name: str, revision: str) -> Weights | None:
    folder = hub.cached_folder(name, revision)
    weights = Weights(name, folder, folder.name) if folder else None
    return weights if weights and weights.is_complete else None
