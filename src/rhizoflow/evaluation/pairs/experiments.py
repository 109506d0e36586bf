"""Rhizoflow's own experiments on pairs."""

from dataclasses import dataclass, field

from rhizoflow.config.project import Config
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import DEGREE_ONLY, Experiment, Protocol
from rhizoflow.evaluation.specs import language_features
from rhizoflow.models.spec import ModelSpec, PenaltySettings

PAIR_KERNEL = "pair-kernel"


@dataclass(frozen=True)
class PairExperiment(Experiment):
    """On one of the project's datasets of pairs."""

    dataset: str = field(kw_only=True)


def pair_datasets(config: Config) -> list[str]:
    """Those that are trained on come first, and the very first gives the exported model."""
    datasets = config.ppi.datasets
    trainable = [name for name, dataset in datasets.items() if not dataset.trained_on]
    only_scored = [name for name in datasets if name not in trainable]
    for name in only_scored:
        if datasets[name].trained_on not in trainable:
            raise UserError(f"config.yaml: {name} needs `trained_on` to name a training dataset.")
    return trainable + only_scored


def pair_protocol(config: Config) -> Protocol:
    return Protocol(
        resamples=1,
        folds=config.protocol.folds,
        negatives_per_positive=1,
        validation_fraction=config.protocol.validation_fraction,
        seed=config.seed,
    )


def pair_experiments(config: Config, dataset: str) -> list[PairExperiment]:
    """The pair model, and the baseline that it has to beat."""
    spec = ModelSpec(config.ppi.model, language_features(config, "pooled"))
    if spec.name == PAIR_KERNEL:
        settings = PenaltySettings(regularisation=config.ppi.regularisation)
        spec = ModelSpec.of(PAIR_KERNEL, spec.features, settings)
    export = config.export if dataset == pair_datasets(config)[0] else None
    protocol = pair_protocol(config)
    return [
        PairExperiment(spec.name, spec, protocol, tested=True, export=export, dataset=dataset),
        PairExperiment(DEGREE_ONLY, ModelSpec(DEGREE_ONLY), protocol, tested=True, dataset=dataset),
    ]
