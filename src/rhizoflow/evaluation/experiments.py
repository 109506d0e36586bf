"""An experiment is data: a model, its features, and a protocol."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from rhizoflow.config.project import Config
from rhizoflow.config.training import ExportConfig
from rhizoflow.errors import UserError
from rhizoflow.evaluation.specs import model_spec
from rhizoflow.models.spec import ModelSpec

LENGTH_ONLY = "length-only"
COMPOSITION_ONLY = "composition-only"
SHUFFLED = "shuffled-labels"
DECOYS = "decoy-positives"
DEGREE_ONLY = "degree-only"  # of pairs
CONTROLS = (LENGTH_ONLY, COMPOSITION_ONLY, SHUFFLED, DECOYS, DEGREE_ONLY)


@dataclass(frozen=True)
class Protocol:
    resamples: int
    folds: int
    negatives_per_positive: float
    validation_fraction: float
    seed: int
    labels: Literal["given", "shuffled", "decoys"] = "given"
    # The authors' way, for measuring how much it flatters. Nothing else may set it.
    stops_on_scored: bool = False
    negatives: Literal["own", "papers"] = "own"  # of a pair dataset that has them sampled


@dataclass(frozen=True)
class Experiment:
    """On the project's single proteins."""

    name: str
    model: ModelSpec
    protocol: Protocol
    tested: bool = False  # on the test split, besides cross-validation
    export: ExportConfig | None = None  # only the main experiment is exported

    def with_resamples(self, resamples: int) -> Self:
        return replace(self, protocol=replace(self.protocol, resamples=resamples))


def main_experiment(config: Config) -> Experiment:
    protocol = Protocol(**config.protocol.model_dump(), seed=config.seed)
    spec = model_spec(config)
    return Experiment(spec.name, spec, protocol, tested=True, export=config.export)


def audit_experiments(config: Config) -> list[Experiment]:
    """The controls that say how much of the main score is biology."""
    main = main_experiment(config)
    brief = replace(main.protocol, resamples=min(main.protocol.resamples, config.audit.resamples))
    controls = [
        Experiment(LENGTH_ONLY, ModelSpec(LENGTH_ONLY), main.protocol),
        Experiment(COMPOSITION_ONLY, ModelSpec(COMPOSITION_ONLY), main.protocol),
        Experiment(SHUFFLED, main.model, replace(brief, labels="shuffled")),
    ]
    has_proteome = any(section.proteome for section in config.dataset.species_sections)
    # Imported features do not cover the decoys, and computed ones would give them away.
    if has_proteome and not config.imports.folders:
        controls.append(Experiment(DECOYS, main.model, replace(brief, labels="decoys")))
    return controls


def compared_experiments(config: Config) -> list[Experiment]:
    main = main_experiment(config)
    experiments: dict[str, Experiment] = {}
    for compared in config.compare:
        model = config.model.changed(**compared.model.given_keys())
        embedding = config.embedding.changed(**compared.embedding.given_keys())
        spec = model_spec(config.changed(model=model, embedding=embedding))
        protocol = replace(main.protocol, **compared.protocol.model_dump(exclude_none=True))
        label = compared.label
        if label in experiments:
            raise UserError(f"config.yaml: compare has the label {label} twice. Give each its own.")
        differs_from_main = (spec, protocol) != (main.model, main.protocol)
        if label in CONTROLS or (label == main.name and differs_from_main):
            raise _label_taken(label)
        experiments[label] = Experiment(label, spec, protocol)
    return list(experiments.values())


def merge_experiments(experiments: Iterable[Experiment]) -> list[Experiment]:
    """One experiment a name, with the most resamples and evaluations that any list asks of it."""
    merged: dict[str, Experiment] = {}
    for experiment in experiments:
        first = merged.setdefault(experiment.name, experiment)
        same_draws = first.with_resamples(0).protocol == experiment.with_resamples(0).protocol
        if first.model != experiment.model or not same_draws:
            raise _label_taken(first.name)
        resamples = max(first.protocol.resamples, experiment.protocol.resamples)
        tested = first.tested or experiment.tested
        merged[experiment.name] = replace(first, tested=tested).with_resamples(resamples)
    return list(merged.values())


def _label_taken(label: str) -> UserError:
    return UserError(f"config.yaml: compare has the label {label}, which is taken.")
