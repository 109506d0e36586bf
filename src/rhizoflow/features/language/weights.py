"""Finding, downloading and identifying a language model, without importing torch."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import huggingface_hub
from pydantic import AliasChoices, BaseModel, Field, JsonValue

from rhizoflow.errors import UserError
from rhizoflow.io.files import digest, file_digest, read_json

_VOCABULARY_FILES = ("vocab.txt", "spiece.model", "tokenizer.json")
_SMALL_FILES = [*_VOCABULARY_FILES, "config.json", "*token*.json"]
# In order of preference. torch reads the second kind with its restricted, tensors-only loader.
_WEIGHT_FILES = ("model*.safetensors", "pytorch_model*.bin")
_BOOKKEEPING = ("_name_or_path", "transformers_version")  # in config.json


class Architecture(BaseModel):
    """What is read of a model's config.json. ESM-2 and T5 name the sizes differently."""

    model_type: str = ""
    position_embedding_type: str = ""
    layers: int = Field(0, validation_alias=AliasChoices("num_layers", "num_hidden_layers"))
    width: int = Field(0, validation_alias=AliasChoices("d_model", "hidden_size"))


class _ShardIndex(BaseModel):
    weight_map: dict[str, str]  # each tensor's file


@dataclass(frozen=True)
class Weights:
    name: str
    folder: Path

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
        return next(filter(None, (sorted(self.folder.glob(kind)) for kind in _WEIGHT_FILES)), [])

    @cached_property
    def identity(self) -> str:
        """The same for the same weights, whatever their name or place."""
        return digest([file_digest(path) for path in self.files])

    @cached_property
    def setup(self) -> str:
        """What shapes the values besides the weights: the config and the vocabulary."""
        config = read_json(self.folder / "config.json", dict[str, JsonValue])
        shaping = {name: value for name, value in config.items() if name not in _BOOKKEEPING}
        vocabulary = (self.folder / name for name in _VOCABULARY_FILES)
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
            and any((self.folder / name).is_file() for name in _VOCABULARY_FILES)
            and all((self.folder / name).is_file() for name in listed)
        )


def find_weights(name: str, download: bool = True) -> Weights:
    """A folder, or a Hugging Face name. A model that is already cached needs no network."""
    folder = Path(name).expanduser()
    weights = Weights(name, folder) if folder.is_dir() else _from_hub(name, download)
    if not weights.is_complete:
        raise UserError(f"{name}: a model needs config.json, its vocabulary and its weights.")
    is_esm2 = weights.is_esm and weights.architecture.position_embedding_type == "rotary"
    if not is_esm2 and weights.architecture.model_type != "t5":
        raise UserError(f"{name} is neither an ESM-2 nor a ProtT5 model.")
    return weights


def _from_hub(name: str, download: bool) -> Weights:
    cause = "it is not in the cache"
    for offline in (True, False) if download else (True,):
        for kind in _WEIGHT_FILES:
            patterns = [*_SMALL_FILES, kind, f"{kind}.index.json"]
            try:
                folder = huggingface_hub.snapshot_download(
                    name, allow_patterns=patterns, local_files_only=offline
                )
            except Exception as error:  # the hub's errors share no narrower base class
                cause = cause if offline else str(error).splitlines()[0]
                break
            if (weights := Weights(name, Path(folder))).is_complete:
                return weights
    raise UserError(
        f"The language model {name} is not a folder and could not be downloaded ({cause}). "
        "Check the name, run `rhizoflow fetch` where there is internet, or name a local folder."
    )
