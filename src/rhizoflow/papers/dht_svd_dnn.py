"""The models in each table of DHT-SVD-DNN."""

from rhizoflow.features.source import PSSM, Feature
from rhizoflow.interactions.models.profiles.specs import PROFILE_PAIRS, ProfileSettings
from rhizoflow.models.spec import ModelSpec

METHOD = "dht-svd-dnn"
PARTS = {
    METHOD: "DHT-SVD-DNN (its tables 1 to 3, 7 and 8)",
    "dht-classifiers": "DHT-SVD-DNN: other classifiers (its table 4)",
    "dht-descriptors": "DHT-SVD-DNN: BLOSUM62 and other transforms (its tables 5 and 6)",
}
SVD_COMPONENTS = 300


def part_models(part: str) -> dict[str, ModelSpec]:
    """By experiment name."""
    models = {METHOD: _network("dht")}
    if part == "dht-classifiers":
        models |= {f"dht-svd-{name}": _classical(name) for name in ("knn", "random-forest")}
    elif part == "dht-descriptors":
        models["smr-dht-svd-dnn"] = _network("dht", Feature("blosum62"))
        models |= {f"{name}-svd-dnn": _network(name) for name in ("dct", "fft", "dwt", "ac")}
    return models


def _network(transform: str, profile: Feature = PSSM) -> ModelSpec:
    settings = ProfileSettings(transform=transform, components=SVD_COMPONENTS)
    return ModelSpec.of("two-branch-dnn", [profile], settings)


def _classical(classifier: str) -> ModelSpec:
    settings = ProfileSettings(
        transform="dht", components=SVD_COMPONENTS, classifier=classifier, parameters={}
    )
    return ModelSpec.of(PROFILE_PAIRS, [PSSM], settings)
