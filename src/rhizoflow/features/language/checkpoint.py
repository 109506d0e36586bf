"""Loading a checkpoint, whole or not at all."""

import pickle
from typing import TypedDict, TypeVar, cast

from safetensors import SafetensorError
from transformers import PreTrainedModel

from rhizoflow.compute import is_out_of_memory
from rhizoflow.errors import UserError, some_of
from rhizoflow.features.language.weights import Weights

Model = TypeVar("Model", bound=PreTrainedModel)


class _Report(TypedDict):
    missing_keys: set[str]
    mismatched_keys: set[tuple[str, object, object]]  # with both shapes


def load_checkpoint(
    architecture: type[Model], weights: Weights, contacts: bool = False, **options: object
) -> Model:
    """transformers would make up a tensor that is missing, and only warn."""
    advice = "Delete that folder and get the model again."
    try:
        loaded = architecture.from_pretrained(
            weights.folder,
            output_loading_info=True,
            ignore_mismatched_sizes=True,  # so that they are listed, and can be named
            **options,  # type: ignore[arg-type]
        )
    except (SafetensorError, pickle.UnpicklingError, EOFError, RuntimeError) as error:
        if is_out_of_memory(error):
            raise
        cause = str(error).partition("\n")[0]
        raise UserError(f"{weights.folder}: cannot read the weights ({cause}). {advice}") from error
    model, report = cast(tuple[Model, _Report], loaded)
    absent = report["missing_keys"] | {name for name, *_ in report["mismatched_keys"]}
    of_contact_head = {name for name in absent if "contact_head" in name}
    if essential := sorted(absent - of_contact_head):
        raise UserError(
            f"{weights.folder}: the weights lack {some_of(essential, 3)} in the size that "
            f"config.json gives. {advice}"
        )
    if contacts and of_contact_head:
        raise UserError(f"{weights.name} has no trained contact head. Set contacts.model.")
    return model  # which transformers leaves in evaluation mode
