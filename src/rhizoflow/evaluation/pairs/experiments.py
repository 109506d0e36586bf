"""The pair experiments: Rhizoflow's own, and each table of the two papers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rhizoflow.config import Config
from rhizoflow.errors import UserError
from rhizoflow.evaluation.experiments import Experiment, Protocol
from rhizoflow.features.source import Feature
from rhizoflow.models.registry import ModelSpec

MAIN = "pair-kernel"
DEGREE_ONLY = "degree-only"
PAPERS_DEGREE_ONLY = "degree-only, papers' negatives"
PAIR_PARTS = {
    "dst-rof": "DST-RoF (its tables 2 to 5)",
    "dst-dimensions": "DST-RoF: the size of the descriptor (its table 1)",
    "dst-descriptors": "DST-RoF: other transforms (its table 6)",
    "dst-classifiers": "DST-RoF: other classifiers (its table 7)",
    "dht-svd-dnn": "DHT-SVD-DNN (its tables 1 to 3, 7 and 8)",
    "dht-classifiers": "DHT-SVD-DNN: other classifiers (its table 4)",
    "dht-descriptors": "DHT-SVD-DNN: BLOSUM62 and other transforms (its tables 5 and 6)",
}
DIMENSIONS = (40, 60, 80, 100, 120, 140)
SVD_COMPONENTS = 300
# As published. The paper has none for yeast and human, which take those of Arabidopsis.
_DST_SETTINGS: dict[str, dict[str, Any]] = {
    "arabidopsis": {"size": 80, "trees": 35, "subsets": 22, "C": 17, "gamma": 5},
    "rice": {"size": 120, "trees": 2, "subsets": 3, "C": 11, "gamma": 0.09},
    "maize": {"size": 140, "trees": 17, "subsets": 15, "C": 7, "gamma": 0.4},
}


def pair_experiments(config: Config, parts: Sequence[str]) -> list[Experiment]:
    """The exported one first."""
    datasets = config["ppi"]["datasets"]
    trainable = [name for name, own in datasets.items() if "trained_on" not in own]
    for name, own in datasets.items():
        if "trained_on" in own and own["trained_on"] not in trainable:
            raise UserError(f"config.yaml: {name} needs `trained_on` to name a training dataset.")
    language = config["embedding"]
    features = tuple(Feature("pooled", language["model"], layer) for layer in language["layers"])
    spec = ModelSpec(MAIN, features, {"regularisation": config["ppi"]["regularisation"]})
    experiments = []
    for name in dict.fromkeys([*trainable, *datasets]):
        export = config["export"] if name == trainable[0] else None
        experiments += [
            Experiment(MAIN, spec, _protocol(config), True, export, name),
            Experiment(DEGREE_ONLY, ModelSpec(DEGREE_ONLY), _protocol(config), True, dataset=name),
            *(one for part in parts for one in part_experiments(part, name, config)),
        ]
    return experiments


def part_experiments(part: str, dataset: str, config: Config) -> list[Experiment]:
    """A paper's own method is also tested on new proteins. Its comparisons are not."""
    settings = config["ppi"]["datasets"][dataset]
    published = _DST_SETTINGS.get(settings["compare_with"], _DST_SETTINGS["arabidopsis"])
    parameters = {
        "rof": {"n_estimators": published["trees"], "n_subsets": published["subsets"]},
        "knn": {"n_neighbors": 1, "metric": "manhattan"},
        "svm": {"C": published["C"], "gamma": published["gamma"]},
        "dnn": {"hidden_layer_sizes": [48, 30]},
        "lightgbm": {},
    }

    def dst(transform: str = "dst", classifier: str = "rof", size: int = 0) -> ModelSpec:
        described = {"transform": transform, "size": size or published["size"]}
        own = {"classifier": classifier, "parameters": parameters[classifier]}
        return ModelSpec("pair-profiles", (Feature("pssm"),), described | own)

    def dht(transform: str = "dht", classifier: str = "", profile: str = "pssm") -> ModelSpec:
        described = {"transform": transform, "components": SVD_COMPONENTS}
        if not classifier:
            return ModelSpec("two-branch-dnn", (Feature(profile),), described)
        own = {"classifier": classifier, "parameters": {}}
        return ModelSpec("pair-profiles", (Feature(profile),), described | own)

    specs = {"dst-rof": dst()} if part.startswith("dst") else {"dht-svd-dnn": dht()}
    match part:
        case "dst-dimensions":
            specs = {f"dst-rof, {size} dimensions": dst(size=size) for size in DIMENSIONS}
        case "dst-descriptors":
            specs |= {f"{name}-rof": dst(name) for name in ("dct", "fft", "hht")}
        case "dst-classifiers":
            specs |= {f"dst-{name}": dst(classifier=name) for name in parameters}
        case "dht-classifiers":
            specs |= {f"dht-svd-{name}": dht(classifier=name) for name in ("knn", "random-forest")}
        case "dht-descriptors":
            specs |= {"smr-dht-svd-dnn": dht(profile="blosum62")}
            specs |= {f"{name}-svd-dnn": dht(name) for name in ("dct", "fft", "dwt", "ac")}
        case _:
            specs |= {PAPERS_DEGREE_ONLY: ModelSpec(DEGREE_ONLY)}
    protocol = replace(_protocol(config), negatives="papers")
    return [
        Experiment(name, spec, protocol, tested=is_headline(part), dataset=dataset)
        for name, spec in specs.items()
    ]


def is_headline(part: str) -> bool:
    return part in ("dst-rof", "dht-svd-dnn")


def _protocol(config: Config) -> Protocol:
    own = config["protocol"]
    return Protocol(1, own["folds"], 1, own["validation_fraction"], config["seed"])
