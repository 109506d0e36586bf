"""The models in each table of DST-RoF."""

from typing import NamedTuple

from pydantic import JsonValue

from rhizoflow.features.source import PSSM
from rhizoflow.interactions.models.profiles.specs import PROFILE_PAIRS, ProfileSettings
from rhizoflow.models.spec import ModelSpec

METHOD = "dst-rof"
PARTS = {
    METHOD: "DST-RoF (its tables 2 to 5)",
    "dst-dimensions": "DST-RoF: the size of the descriptor (its table 1)",
    "dst-descriptors": "DST-RoF: other transforms (its table 6)",
    "dst-classifiers": "DST-RoF: other classifiers (its table 7)",
}
DIMENSIONS = (40, 60, 80, 100, 120, 140)
QUOTED_METHODS = ("SIPMA", "PPIM", "WSRC + IFFT")  # in its table 5


class PublishedSettings(NamedTuple):
    size: int
    trees: int
    subsets: int
    svm_c: float
    svm_gamma: float


# The paper has none for yeast and human, which take those of Arabidopsis.
_PUBLISHED = {
    "arabidopsis": PublishedSettings(size=80, trees=35, subsets=22, svm_c=17, svm_gamma=5),
    "rice": PublishedSettings(size=120, trees=2, subsets=3, svm_c=11, svm_gamma=0.09),
    "maize": PublishedSettings(size=140, trees=17, subsets=15, svm_c=7, svm_gamma=0.4),
}


def part_models(part: str, species: str) -> dict[str, ModelSpec]:
    """By experiment name, with the settings that the paper gives for that species."""
    published = _PUBLISHED.get(species, _PUBLISHED["arabidopsis"])
    classifiers: dict[str, dict[str, JsonValue]] = {
        "rof": {"n_estimators": published.trees, "n_subsets": published.subsets},
        "knn": {"n_neighbors": 1, "metric": "manhattan"},
        "svm": {"C": published.svm_c, "gamma": published.svm_gamma},
        "dnn": {"hidden_layer_sizes": [48, 30]},
        "lightgbm": {},
    }

    def model(
        transform: str = "dst", classifier: str = "rof", size: int = published.size
    ) -> ModelSpec:
        settings = ProfileSettings(
            transform=transform,
            size=size,
            classifier=classifier,
            parameters=classifiers[classifier],
        )
        return ModelSpec.of(PROFILE_PAIRS, [PSSM], settings)

    match part:
        case "dst-dimensions":
            return {f"dst-rof, {size} dimensions": model(size=size) for size in DIMENSIONS}
        case "dst-descriptors":
            return {f"{name}-rof": model(transform=name) for name in ("dst", "dct", "fft", "hht")}
        case "dst-classifiers":
            return {f"dst-{name}": model(classifier=name) for name in classifiers}
    return {METHOD: model()}
