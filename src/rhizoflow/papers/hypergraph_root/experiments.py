"""Each table and figure of the Hypergraph-Root paper as a list of experiments."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any, NamedTuple

from rhizoflow.config import Config
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, main_experiment, model_spec
from rhizoflow.features.source import Feature
from rhizoflow.models.registry import ModelSpec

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
_EPOCH_CHOICE = {"criterion": "accuracy", "patience": 8}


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
    settings = config["paper"]
    resamples = min(settings.get("resamples", main.protocol.resamples), main.protocol.resamples)
    reference = main.with_protocol(resamples=resamples)

    def variant(label: str, **changes: Any) -> Experiment:
        spec = model_spec(config, **changes)
        return reference if spec == main.model else Experiment(label, spec, reference.protocol)

    kinds = [
        kind for kind in ("blosum62", "pssm", "embedding") if kind in config["model"]["features"]
    ]
    subsets = [subset for size in (1, 2, 3) for subset in combinations(kinds, size)]

    def on_subsets(model: str) -> list[Experiment]:
        return [variant(f"{model} on {'+'.join(s)}", name=model, features=s) for s in subsets]

    def sized(neighbours: int, attention: int) -> Experiment:
        label = f"K={neighbours}, attention {attention}"
        return variant(label, neighbours=neighbours, attention=attention)

    match name:
        case "table4" | "figure2":
            others = on_subsets(MAIN)
        case "table5":
            others = [variant("no HGCN", layers=[]), variant("GCN", graph="gcn")]
        case "table6":
            others = [one for model in CLASSICAL_MODELS for one in on_subsets(model)]
        case "figure3" | "figure4":
            specs = (ModelSpec("svm-root"), _graph_root(config, kinds))
            others = [Experiment(s.name, s, reference.protocol, name == "figure4") for s in specs]
        case "figure5":
            return Part([sized(k, config["model"]["attention"]) for k in settings["neighbours"]])
        case "search":
            # The second step keeps the configured K and attention, as the paper kept its own.
            others = [
                sized(*pair) for pair in product(settings["neighbours"], settings["attention"])
            ]
            others += [
                variant(
                    f"layers {first}-{second}, m={hidden}", layers=[first, second], hidden=hidden
                )
                for first, second in product(settings["layers"], repeat=2)
                for hidden in settings["hidden"]
            ]
        case "authors_code":
            honest = variant(EPOCH_ON_VALIDATION, training=_EPOCH_CHOICE)
            biased = replace(honest, name=EPOCH_ON_SCORED).with_protocol(stops_on_scored=True)
            others = [variant("authors' hypergraph", graph="authors-hypergraph"), honest, biased]
    return Part(
        [reference, *(one for one in others if one is not reference)],
        ("test-imbalanced",) if name == "figure4" else ("cv",),
        has_t_tests=name in ("table4", "table5", "table6", "figure3"),
    )


def _graph_root(config: Config, kinds: Sequence[str]) -> ModelSpec:
    profiles = [kind for kind in kinds if kind != "embedding"] or ["blosum62"]
    spec = model_spec(config, name="graph-root", features=profiles, graph="unnormalised-gcn")
    files = {"network": "string_links", "domains": "interproscan"}
    branches = tuple(Feature(kind) for kind, key in files.items() if key in config["paper"])
    return replace(spec, features=spec.features + branches)
