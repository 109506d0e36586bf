"""What each kind of job is expected to need.

A dry run shows these figures, and a cluster is asked for them with a margin. docs/performance.md
says which have been compared with a run. The other constants are rough guesses.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rhizoflow.evaluation.operations import PROTT5_WIDTH, epoch_operations, input_width
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.features.source import Feature
from rhizoflow.interactions.models.profiles.specs import PROFILE_PAIRS, ProfileSettings
from rhizoflow.models.spec import ModelSpec

_TORCH_MB = 450  # with nothing loaded
_PRODUCT_RATE = {"float32": 1e11, "bfloat16": 4e11}  # operations a second on one core
_TRAINING_RATE = {"float32": 6e10, "bfloat16": 1.1e11}
_CORES_LIKE_A_GPU = 200  # a guess, for float32 on the CPU against float16 on a data-centre GPU
_TYPICAL_EPOCHS = 9
# Measured at its real size with random weights: docs/performance.md has the row `prott5`.
_PROTT5_SECONDS_A_RESIDUE = 0.036
_PROTT5_ENCODER_MB = 4840  # in float32. It is held as it is stored, and a decoder is never read
_CONTACT_BYTES_A_RESIDUE = 420
_GRAPH_BYTES_A_RESIDUE = 200
_KERNEL_BYTES_A_CELL = 12
_SWISS_PROT_RESIDUES = 190e6
_SECONDS_AN_EXAMPLE = {  # of a fit's training data, by model or by classifier of pairs
    "length-only": 1e-5,
    "composition-only": 1e-4,
    "degree-only": 1e-5,
    "mlp": 3e-3,
    "random-forest": 2e-3,
    "pair-relatives": 3e-3,
}
_USUAL_SECONDS_AN_EXAMPLE = 6e-4
_SECONDS_A_PAIR_AND_TREE = 1.3e-4


@dataclass(frozen=True)
class Cost:
    core_seconds: float  # in float32
    memory_mb: float
    thread_mb: float = 0  # what each thread adds to the memory
    disk_mb: float = 0
    bfloat16_seconds: float | None = None  # only of what torch runs, and so a GPU could

    def peak_mb(self, threads: int) -> float:
        return self.memory_mb + threads * self.thread_mb

    @property
    def gpu_seconds(self) -> float:
        return self.core_seconds / _CORES_LIKE_A_GPU

    def seconds(self, in_bfloat16: bool) -> float:
        return (in_bfloat16 and self.bfloat16_seconds) or self.core_seconds


CASE_STUDY = Cost(core_seconds=3000, memory_mb=3000)  # if it has to run InterProScan


def in_turn(costs: Sequence[Cost]) -> Cost:
    """Of doing one after the other."""
    uses_torch = any(cost.bfloat16_seconds is not None for cost in costs)
    return Cost(
        core_seconds=sum(cost.core_seconds for cost in costs),
        memory_mb=max((cost.memory_mb for cost in costs), default=0),
        thread_mb=max((cost.thread_mb for cost in costs), default=0),
        disk_mb=sum(cost.disk_mb for cost in costs),
        bfloat16_seconds=sum(cost.seconds(True) for cost in costs) if uses_torch else None,
    )


def of_language_model(
    model: LanguageModelUsed, features: Sequence[Feature], lengths: Sequence[int]
) -> Cost:
    """`features` are those that are stored."""
    residues = sum(lengths)
    if model.width == PROTT5_WIDTH:
        seconds = dict.fromkeys(_PRODUCT_RATE, _PROTT5_SECONDS_A_RESIDUE * residues)
        weights_mb = float(min(model.megabytes, _PROTT5_ENCODER_MB))
    else:
        parameters, weights_mb = model.megabytes * 1e6 / 4, 1.5 * model.megabytes
        # Attention and all else that is no large product gain nothing from bfloat16.
        rest = residues * (4e-5 + 5e-5 * math.sqrt(parameters / 1e6))
        seconds = {
            name: rest + 2 * parameters * residues / rate for name, rate in _PRODUCT_RATE.items()
        }
    stored_bytes = {
        "embedding": 2 * model.width * residues,
        "pooled": 4 * model.width * len(lengths),
        "contacts": _CONTACT_BYTES_A_RESIDUE * residues,
    }
    return Cost(
        core_seconds=seconds["float32"],
        bfloat16_seconds=seconds["bfloat16"],
        memory_mb=_TORCH_MB + weights_mb,
        thread_mb=150 if model.width == PROTT5_WIDTH else 100,
        disk_mb=sum(stored_bytes[feature.kind] for feature in features) / 1e6,
    )


def _database_size(search: DatabaseUsed) -> float:
    """In multiples of Swiss-Prot."""
    residues_a_byte = 2.2 if ".gz" in search.database else 0.9
    return search.megabytes * 1e6 * residues_a_byte / _SWISS_PROT_RESIDUES


def of_pssms(search: DatabaseUsed, lengths: Sequence[int]) -> Cost:
    size, rounds = _database_size(search), search.iterations - 1
    # Aligning the hits grows slowly with the database, since only the best of them are kept.
    seconds_a_residue = 1e-3 * math.sqrt(size) + (3e-4 if search.is_clustered else 7e-3 * size)
    return Cost(
        core_seconds=0.05 * len(lengths) + rounds * seconds_a_residue * sum(lengths),
        memory_mb=100 + size * (1500 if search.is_clustered else 200),
        thread_mb=60,
        disk_mb=20 * sum(lengths) / 1e6,
    )


def of_index(search: DatabaseUsed) -> Cost:
    size = _database_size(search)
    if search.is_clustered:
        return Cost(90 * size, memory_mb=100 + 1500 * size, disk_mb=1200 * size)
    return Cost(10 * size, memory_mb=200, disk_mb=250 * size)


class FitSizes(NamedTuple):
    """Of fits that are run together."""

    examples: int  # trained on, summed over the fits
    proteins: int  # distinct ones that are loaded
    mean_length: float


def of_fits(spec: ModelSpec, sizes: FitSizes, embedding_width: int) -> Cost:
    if members := spec.members:
        return in_turn([of_fits(member, sizes, embedding_width) for member in members])
    if not spec.registration.neural or spec.registration.of_pairs:
        cells = sizes.proteins**2 if spec.name.endswith("kernel") else 0
        kernel_mb = _KERNEL_BYTES_A_CELL * cells / 1e6
        return Cost(sizes.examples * _seconds_an_example(spec), _TORCH_MB, 50 + kernel_mb)
    width = input_width(spec, embedding_width)
    trained, loaded = sizes.examples * sizes.mean_length, sizes.proteins * sizes.mean_length
    operations = _TYPICAL_EPOCHS * epoch_operations(spec, sizes.examples, trained, width)
    return Cost(
        core_seconds=operations / _TRAINING_RATE["float32"],
        bfloat16_seconds=operations / _TRAINING_RATE["bfloat16"],
        memory_mb=_TORCH_MB + loaded * (2 * width + _GRAPH_BYTES_A_RESIDUE) / 1e6,
        thread_mb=200,
    )


def _seconds_an_example(spec: ModelSpec) -> float:
    name = spec.name
    if name == PROFILE_PAIRS:
        settings = spec.settings_as(ProfileSettings)
        name = settings.classifier or name
        if isinstance(trees := (settings.parameters or {}).get("n_estimators"), int):
            return trees * _SECONDS_A_PAIR_AND_TREE
    return _SECONDS_AN_EXAMPLE.get(name, _USUAL_SECONDS_AN_EXAMPLE)


def of_atlas_fit(megabytes: float, is_clustered: bool) -> Cost:
    """Of the whole stage, by the millions of residues in all its proteomes."""
    if is_clustered:
        return Cost(1200 * megabytes, 1000 + 40 * megabytes)
    return Cost(3.6 * megabytes, 400 + 40 * megabytes)


def of_scores(
    models: Sequence[LanguageModelUsed], search: DatabaseUsed | None, lengths: Sequence[int]
) -> Cost:
    """Of an exported model, which keeps no features."""
    costs = [of_language_model(model, [], lengths) for model in models]
    if search:
        costs.append(of_pssms(search, lengths))
    return in_turn([Cost(0.005 * len(lengths), _TORCH_MB), *costs])


def of_atlas_scores(proteins: int) -> Cost:
    return Cost(2e-4 * proteins, 280 + 2e-3 * proteins)


def of_grouping(homology: str, residues: float) -> Cost:
    """From scratch. Both programs compare all with all, so the time grows with the square."""
    millions = residues / 1e6
    seconds = {
        "none": 0,
        "families": 3 + 7 * millions + 3 * millions**2,
        # 65 where nothing is redundant. It compares with representatives only: a third to all.
        "cd-hit": 40 * millions**2,
    }
    return Cost(seconds[homology], memory_mb=500 + 50 * millions)


def of_bookkeeping(rules: int, predictions: int) -> Cost:
    return Cost(
        core_seconds=1.5 * rules + 1e-4 * predictions,
        memory_mb=_TORCH_MB + 1e-3 * predictions,
        disk_mb=2 + 1e-4 * predictions,
    )
