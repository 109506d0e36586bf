"""An experiment is data: a model, its features, and a protocol."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from rhizoflow.config import Config, species_sections
from rhizoflow.errors import UserError
from rhizoflow.features.source import Feature
from rhizoflow.models.registry import ModelSpec

LENGTH_ONLY = "length-only"
COMPOSITION_ONLY = "composition-only"
SHUFFLED = "shuffled-labels"
DECOYS = "decoy-positives"
CONTROLS = (LENGTH_ONLY, COMPOSITION_ONLY, SHUFFLED, DECOYS)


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
    name: str
    model: ModelSpec
    protocol: Protocol
    tested: bool = False  # on the test split, besides cross-validation
    export: Mapping[str, Any] | None = None  # the `export` settings, for the main experiment
    dataset: str = ""  # a pair dataset's name; empty for the project's proteins

    def with_protocol(self, **changes: Any) -> "Experiment":
        return replace(self, protocol=replace(self.protocol, **changes))


def model_spec(
    config: Config, embedding: Mapping[str, Any] | None = None, **changes: Any
) -> ModelSpec:
    """The configured model with some keys changed. It holds only the settings that it reads."""
    model, language = config["model"] | changes, config["embedding"] | dict(embedding or {})
    embeddings = tuple(Feature("embedding", language["model"], n) for n in language["layers"])
    if model["name"] == "ensemble":
        members = [
            model_spec(config, embedding, **changes | {"name": name})
            for name in ("hypergraph-root", "pooled-kernel")
        ]
        features = tuple(dict.fromkeys(f for member in members for f in member.features))
        return ModelSpec("ensemble", features, {"members": [asdict(member) for member in members]})
    if model["name"].startswith("pooled-"):
        if "embedding" not in config["imports"]:
            embeddings = tuple(feature._replace(kind="pooled") for feature in embeddings)
        return ModelSpec(model["name"], embeddings, {"regularisation": model["regularisation"]})

    features = tuple(Feature(kind) for kind in ("blosum62", "pssm") if kind in model["features"])
    features += embeddings if "embedding" in model["features"] else ()
    if model["name"] not in ("hypergraph-root", "graph-root"):
        return ModelSpec(model["name"], features)
    graph = model["graph"] if model["layers"] else "none"
    if graph != "none":
        features += (Feature("contacts", config["contacts"].get("model", language["model"])),)
    settings = {key: model[key] for key in ("layers", "attention", "hidden")}
    return ModelSpec(
        model["name"],
        features,
        settings
        | {
            "graph": graph,
            "neighbours": model["neighbours"] if "hypergraph" in graph else 0,
            "training": config["training"] | changes.get("training", {}),
        },
    )


def main_experiment(config: Config) -> Experiment:
    protocol = Protocol(**config["protocol"], seed=config["seed"])
    spec = model_spec(config)
    return Experiment(spec.name, spec, protocol, tested=True, export=config["export"])


def audit_experiments(config: Config) -> list[Experiment]:
    """The controls that say how much of the main score is biology."""
    main = main_experiment(config)
    protocol = replace(
        main.protocol, resamples=min(main.protocol.resamples, config["audit"]["resamples"])
    )
    controls = [
        Experiment(LENGTH_ONLY, ModelSpec(LENGTH_ONLY), main.protocol),
        Experiment(COMPOSITION_ONLY, ModelSpec(COMPOSITION_ONLY), main.protocol),
        Experiment(SHUFFLED, main.model, replace(protocol, labels="shuffled")),
    ]
    # Imported features do not cover the decoys, and computed ones would give them away.
    has_imports = config["imports"].keys() != {"compute_missing"}
    if any("proteome" in section for section in species_sections(config)) and not has_imports:
        controls.append(Experiment(DECOYS, main.model, replace(protocol, labels="decoys")))
    return controls


def compared_experiments(config: Config) -> list[Experiment]:
    protocol = main_experiment(config).protocol
    return [
        Experiment(
            entry["label"],
            model_spec(config, entry.get("embedding"), **entry.get("model", {})),
            replace(protocol, **entry.get("protocol", {})),
        )
        for entry in config["compare"]
    ]


def merge_experiments(experiments: list[Experiment]) -> list[Experiment]:
    """One experiment a name, with the most resamples and evaluations that any list asks of it."""
    merged: dict[tuple[str, str], Experiment] = {}
    for experiment in experiments:
        name = experiment.dataset, experiment.name
        first = merged.setdefault(name, experiment)
        if first.model != experiment.model:
            raise UserError(f"config.yaml: compare has the label {first.name}, which is taken.")
        resamples = max(first.protocol.resamples, experiment.protocol.resamples)
        tested = first.tested or experiment.tested
        merged[name] = replace(first, tested=tested).with_protocol(resamples=resamples)
    return list(merged.values())
