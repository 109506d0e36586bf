"""Each table and figure of the Hypergraph-Root paper as a list of experiments."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple, get_args

from rhizoflow.config.project import Config
from rhizoflow.config.training import ResidueFeature
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, main_experiment
from rhizoflow.evaluation.specs import network_spec, residue_features
from rhizoflow.features.source import Feature
from rhizoflow.models.spec import ModelSpec, NetworkSettings

MAIN = "hypergraph-root"
CLASSICAL_MODELS = ("mlp", "decision-tree", "svm", "random-forest")
PARTS = {
    "table3": "Table 3. Cross-validation and both test sets",
    "table4": "Table 4. The seven combinations of features",
    "figure2": "Figure 2. Models with one, two and three kinds of feature",
    "table5": "Table 5. Without the hypergraph convolution, and with a GCN in its place",
    "table6": "Table 6. Classical models",
    "figure3": "Figure 3. SVM-Root and Graph-Root in cross-validation",
    "figure4": "Figure 4. SVM-Root and Graph-Root on the imbalanced test set",
    "figure5": "Figure 5. The number of neighbours in a hyperedge",
    "search": "The two-step search over sizes",
    "table7": "Table 7. Test negatives that every model calls positive",
    "authors_code": "Where the authors' code departs from their text",
}
EPOCH_ON_VALIDATION = "epoch chosen on the validation split"
EPOCH_ON_SCORED = "epoch chosen on the scored fold (biased)"
_PATIENCE_ON_ACCURACY = 8


class Part(NamedTuple):
    experiments: list[Experiment]  # the first is what the others are compared with
    evaluations: Sequence[str] = ("cv",)
    has_t_tests: bool = False


def paper_part(name: str, config: Config) -> Part:
    main = main_experiment(config)
    if main.name != MAIN:
        raise UserError(f"The paper's tables need `model.name: {MAIN}` in config.yaml.")
    if name in ("table3", "table7"):
        return Part([main], ("cv", "test-balanced", "test-imbalanced"))
    resamples = min(config.paper.resamples or main.protocol.resamples, main.protocol.resamples)
    reference = main.with_resamples(resamples)

    experiments = []
    for label, spec in _compared_models(name, config).items():
        protocol = replace(reference.protocol, stops_on_scored=label == EPOCH_ON_SCORED)
        variant = Experiment(label, spec, protocol, tested=name == "figure4")
        experiments.append(reference if spec == main.model else variant)
    if name == "figure5":
        return Part(experiments)
    others = [experiment for experiment in experiments if experiment is not reference]
    return Part(
        [reference, *others],
        ("test-imbalanced",) if name == "figure4" else ("cv",),
        has_t_tests=name in ("table4", "table5", "table6", "figure3"),
    )


def _compared_models(part: str, config: Config) -> dict[str, ModelSpec]:
    """By label."""
    match part:
        case "table4" | "figure2":
            subsets = _feature_subsets(config).items()
            return {f"{MAIN} on {label}": network_spec(subset) for label, subset in subsets}
        case "table5":
            return {"no HGCN": _network(config, layers=[]), "GCN": _network(config, graph="gcn")}
        case "table6":
            return {
                f"{model} on {label}": ModelSpec(model, residue_features(subset))
                for model in CLASSICAL_MODELS
                for label, subset in _feature_subsets(config).items()
            }
        case "figure3" | "figure4":
            return {"svm-root": ModelSpec("svm-root"), "graph-root": _graph_root(config)}
        case "figure5":
            return _first_search_step(config, [config.model.attention])
        case "search":
            return _first_search_step(config, config.paper.attention) | _second_search_step(config)
    by_accuracy = _stopped_on_accuracy(config)
    return {
        "authors' hypergraph": _network(config, graph="authors-hypergraph"),
        EPOCH_ON_VALIDATION: by_accuracy,
        EPOCH_ON_SCORED: by_accuracy,
    }


def _with_model(config: Config, **changes: object) -> Config:
    return config.changed(model=config.model.changed(**changes))


def _network(config: Config, **changes: object) -> ModelSpec:
    return network_spec(_with_model(config, **changes))


def _feature_subsets(config: Config) -> dict[str, Config]:
    kinds = [kind for kind in get_args(ResidueFeature) if kind in config.model.features]
    subsets = [subset for size in (1, 2, 3) for subset in combinations(kinds, size)]
    return {"+".join(subset): _with_model(config, features=subset) for subset in subsets}


def _first_search_step(config: Config, attention_sizes: Sequence[int]) -> dict[str, ModelSpec]:
    return {
        f"K={neighbours}, attention {size}": _network(config, neighbours=neighbours, attention=size)
        for neighbours, size in product(config.paper.neighbours, attention_sizes)
    }


def _second_search_step(config: Config) -> dict[str, ModelSpec]:
    """It keeps the configured K and attention, as the paper kept its own."""
    sizes = product(config.paper.layers, config.paper.layers, config.paper.hidden)
    return {
        f"layers {first}-{second}, m={hidden}": _network(
            config, layers=[first, second], hidden=hidden
        )
        for first, second, hidden in sizes
    }


def _stopped_on_accuracy(config: Config) -> ModelSpec:
    spec = network_spec(config)
    settings = spec.settings_as(NetworkSettings)
    settings.training = settings.training.changed(
        criterion="accuracy", patience=_PATIENCE_ON_ACCURACY
    )
    return ModelSpec.of(spec.name, spec.features, settings)


def _graph_root(config: Config) -> ModelSpec:
    profiles = [kind for kind in config.model.features if kind != "embedding"] or ["blosum62"]
    trunk = _network(config, features=profiles, graph="unnormalised-gcn")
    files = {"network": config.paper.string_links, "domains": config.paper.interproscan}
    branches = tuple(Feature(kind) for kind, given in files.items() if given)
    return replace(trunk, name="graph-root", features=trunk.features + branches)
