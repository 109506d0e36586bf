"""From the config to a model's spec, which holds only the settings that the model reads."""

from rhizoflow.config.project import Config
from rhizoflow.features.source import Feature
from rhizoflow.models.spec import (
    EnsembleSettings,
    ModelSpec,
    NetworkSettings,
    PenaltySettings,
    TrainingSettings,
)


def model_spec(config: Config) -> ModelSpec:
    match config.model.name:
        case "hypergraph-root":
            return network_spec(config)
        case "pooled-linear" | "pooled-kernel":
            return _pooled_spec(config, config.model.name)
        case "ensemble":
            members = [network_spec(config), _pooled_spec(config, "pooled-kernel")]
            features = dict.fromkeys(feature for member in members for feature in member.features)
            return ModelSpec.of("ensemble", features, EnsembleSettings(members=members))


def language_features(config: Config, kind: str) -> tuple[Feature, ...]:
    """One for each configured layer."""
    return tuple(Feature(kind, config.embedding.model, layer) for layer in config.embedding.layers)


def residue_features(config: Config) -> tuple[Feature, ...]:
    chosen = config.model.features
    profiles = tuple(Feature(kind) for kind in ("blosum62", "pssm") if kind in chosen)
    return profiles + language_features(config, "embedding") if "embedding" in chosen else profiles


def network_spec(config: Config) -> ModelSpec:
    model, features = config.model, residue_features(config)
    graph = model.graph if model.layers else "none"
    if graph != "none":
        features += (Feature("contacts", config.contacts.model or config.embedding.model),)
    settings = NetworkSettings(
        layers=model.layers,
        attention=model.attention,
        hidden=model.hidden,
        graph=graph,
        neighbours=model.neighbours if "hypergraph" in graph else 0,
        training=TrainingSettings(**config.training.model_dump()),
    )
    return ModelSpec.of("hypergraph-root", features, settings)


def _pooled_spec(config: Config, name: str) -> ModelSpec:
    # Imported embeddings have a row a residue, and are averaged when they are loaded.
    features = language_features(config, "embedding" if config.imports.embedding else "pooled")
    return ModelSpec.of(name, features, PenaltySettings(regularisation=config.model.regularisation))
