"""From weights to a running encoder."""

from collections.abc import Sequence

from transformers.utils import logging

from rhizoflow.compute import Compute
from rhizoflow.features.language.encoder import Encoder
from rhizoflow.features.language.esm import Esm
from rhizoflow.features.language.prott5 import ProtT5
from rhizoflow.features.language.weights import Weights


def load_encoder(
    weights: Weights, compute: Compute, layers: Sequence[int] | None = None, contacts: bool = False
) -> Encoder:
    """By default it gives the last layer. Only ESM-2 has other layers and contacts."""
    # Loading an encoder from a masked-language checkpoint reports its unused head.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    if weights.is_esm:
        return Esm(weights, [weights.layers] if layers is None else layers, contacts, compute)
    return ProtT5(weights, compute)
