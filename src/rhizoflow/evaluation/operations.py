"""The arithmetic in an epoch of a network, known before any data is read."""

from itertools import pairwise

from rhizoflow.models.spec import ModelSpec, NetworkSettings

PROTT5_WIDTH = 1024


def input_width(spec: ModelSpec, embedding_width: int) -> int:
    widths = {"blosum62": 20, "pssm": 20, "embedding": embedding_width}
    return sum(widths.get(feature.kind, 0) for feature in spec.features)


def epoch_operations(spec: ModelSpec, proteins: float, residues: float, width: int) -> float:
    """Floating-point operations in an epoch's dense matrix products, forward and backward."""
    settings = spec.settings_as(NetworkSettings)
    sizes, heads = [width, *settings.layers], settings.attention
    convolutions = [inputs * outputs for inputs, outputs in pairwise(sizes)]
    attention = [sizes[-1] * heads, sizes[-1] * heads, heads * heads]
    weights = convolutions + attention
    per_residue = 6 * sum(weights) - 2 * weights[0]  # the inputs need no gradient
    per_step = 6 * heads * sizes[-1] * settings.hidden
    steps = proteins / settings.training.batch_size
    return residues * per_residue + steps * per_step
