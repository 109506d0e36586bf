"""Language models on Hugging Face, and in its cache. Its slow client is imported on first use."""

import logging
from fnmatch import fnmatch
from pathlib import Path

from rhizoflow.errors import UserError

log = logging.getLogger(__name__)

# So that a change upstream cannot alter the features, or break a model trained on them.
PINNED_REVISIONS = {
    "facebook/esm2_t6_8M_UR50D": "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
    "facebook/esm2_t12_35M_UR50D": "6fbf070e65b0b7291e7bbcd451118c216cff79d8",
    "facebook/esm2_t30_150M_UR50D": "a695f6045e2e32885fa60af20c13cb35398ce30c",
    "facebook/esm2_t33_650M_UR50D": "08e4846e537177426273712802403f7ba8261b6c",
}
VOCABULARY_FILES = ("vocab.txt", "spiece.model", "tokenizer.json")
# In order of preference. torch reads the second kind with its restricted, tensors-only loader.
WEIGHT_FILES = ("model*.safetensors", "pytorch_model*.bin")


def cached_folder(name: str, revision: str) -> Path | None:
    """It is named by its commit, and may be incomplete."""
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json", revision=revision)
    except ValueError:  # not a possible name
        return None
    return Path(config).parent if isinstance(config, str) else None


def download(name: str, revision: str) -> Path:
    """File by file, because `snapshot_download` waits without end on a host that is silent."""
    from huggingface_hub import HfApi, constants

    log.info(f"Downloading the language model {name} from Hugging Face. This happens once.")
    api = HfApi()
    try:
        model = api.model_info(name, revision=revision, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        for file in _needed([entry.rfilename for entry in model.siblings or []]):
            api.hf_hub_download(name, file, revision=revision)
    except Exception as error:  # the hub's errors share no narrower base class
        raise not_available(name, str(error).partition("\n")[0] or type(error).__name__) from error
    if folder := cached_folder(name, revision):
        return folder
    raise not_available(name, "it has no config.json")


def not_available(name: str, cause: str) -> UserError:
    return UserError(
        f"The language model {name} is not a folder and could not be downloaded ({cause}). "
        "Check the name, run `rhizoflow fetch` where there is internet, or name a local folder."
    )


def _needed(files: list[str]) -> list[str]:
    """The weights come last, and an index before its shards, so that a part never looks whole."""

    def matching(*patterns: str) -> list[str]:
        return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]

    kind = next((kind for kind in WEIGHT_FILES if matching(kind)), WEIGHT_FILES[0])
    small = matching(*VOCABULARY_FILES, "config.json", "*token*.json", f"{kind}.index.json")
    # One file or numbered shards. Others, such as `pytorch_model_600k.bin`, are old checkpoints.
    return small + matching(kind.replace("*", ""), kind.replace("*", "-*-of-*"))
