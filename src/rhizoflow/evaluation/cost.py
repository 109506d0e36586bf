"""What a fit will cost, known before any data is read."""

from itertools import pairwise

from rhizoflow.models.spec import ModelSpec, NetworkSettings

PROTT5_WIDTH = 1024
_TYPICAL_EPOCHS = 10
_OPERATIONS_A_CORE_SECOND = 4e10
_CLASSICAL_SECONDS_A_PROTEIN = 0.003


def fit_seconds(spec: ModelSpec, proteins: float, residues: float, embedding_width: int) -> float:
    """On one core, roughly."""
    if members := spec.members:
        return sum(fit_seconds(member, proteins, residues, embedding_width) for member in members)
    if not spec.registration.neural:
        return proteins * _CLASSICAL_SECONDS_A_PROTEIN
    epoch = epoch_operations(spec, proteins, residues, input_width(spec, embedding_width))
    return _TYPICAL_EPOCHS * epoch / _OPERATIONS_A_CORE_SECOND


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
