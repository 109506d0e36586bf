"""What reproducing the paper will cost."""

from collections.abc import Sequence
from dataclasses import asdict

from rhizoflow.evaluation.cost import PROTT5_WIDTH, fit_seconds
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.io.files import digest

TRAINING_PROTEINS = 757  # four fifths of a resample
MEAN_LENGTH = 411


def describe_cost(experiments: Sequence[Experiment]) -> str:
    fits: dict[str, int] = {}
    seconds_a_fit: dict[str, float] = {}
    for experiment in experiments:
        # Experiments that differ only in their name or their resamples share their fits.
        shared = digest([asdict(experiment.model), asdict(experiment.with_resamples(0).protocol)])
        count = experiment.protocol.resamples * (experiment.protocol.folds + experiment.tested)
        fits[shared] = max(count, fits.get(shared, 0))
        seconds_a_fit[shared] = fit_seconds(
            experiment.model, TRAINING_PROTEINS, TRAINING_PROTEINS * MEAN_LENGTH, PROTT5_WIDTH
        )
    hours = sum(count * seconds_a_fit[shared] for shared, count in fits.items()) / 3600
    return (
        f"{len(fits)} experiments with {sum(fits.values()):,} fits. "
        f"At the paper's size and width they take about {hours:,.1f} core-hours without a GPU, "
        "besides the features, less what the store holds."
    )
