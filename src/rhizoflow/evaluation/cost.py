"""What a list of experiments will cost, known before any data is read."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from itertools import pairwise

from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.io.files import digest
from rhizoflow.models.registry import ModelSpec

PAPER_TRAINING_PROTEINS = 757  # four fifths of a resample
PAPER_MEAN_LENGTH = 411
PROTT5_WIDTH = 1024
_TYPICAL_EPOCHS = 10
_OPERATIONS_A_CORE_SECOND = 4e10
_CLASSICAL_SECONDS_A_PROTEIN = 0.003


def fit_seconds(spec: ModelSpec, proteins: float, residues: float, embedding_width: int) -> float:
    """On one core, roughly."""
    if "members" in spec.settings:
        members = map(ModelSpec.from_json, spec.settings["members"])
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
    sizes, heads = [width, *spec.settings["layers"]], spec.settings["attention"]
    weights = [a * b for a, b in pairwise(sizes)] + [sizes[-1] * heads] * 2 + [heads * heads]
    per_residue = 6 * sum(weights) - 2 * weights[0]  # the inputs need no gradient
    per_step = 6 * heads * sizes[-1] * spec.settings["hidden"]
    steps = proteins / spec.settings["training"]["batch_size"]
    return float(residues * per_residue + steps * per_step)


def describe_cost(experiments: Sequence[Experiment]) -> str:
    distinct: dict[str, tuple[ModelSpec, int]] = {}
    for one in experiments:
        name = digest([asdict(one.model), astuple(replace(one.protocol, resamples=0))])
        fits = one.protocol.resamples * (one.protocol.folds + one.tested)
        distinct[name] = one.model, max(fits, distinct.get(name, (None, 0))[1])
    size = PAPER_TRAINING_PROTEINS, PAPER_TRAINING_PROTEINS * PAPER_MEAN_LENGTH, PROTT5_WIDTH
    hours = sum(fits * fit_seconds(spec, *size) for spec, fits in distinct.values()) / 3600
    return (
        f"{len(distinct)} experiments with {sum(fits for _, fits in distinct.values()):,} fits. "
        f"At the paper's size and width they take about {hours:,.1f} core-hours without a GPU, "
        "besides the features, less what the store holds."
    )
