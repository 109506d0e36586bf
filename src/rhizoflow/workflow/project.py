"""A project as its jobs see it: the config, and the files that earlier rules wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rhizoflow.config import Config
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.evaluation.experiments import (
    Experiment,
    audit_experiments,
    compared_experiments,
    main_experiment,
    merge_experiments,
)
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.paper import paper_part
from rhizoflow.features.source import Feature, Location
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.files import read_json
from rhizoflow.io.store import Recipe, Store
from rhizoflow.locations import cache_folder


@dataclass
class Project:
    config: Config
    parts: Sequence[str] = ()  # of the paper
    files: Mapping[str, Any] = field(default_factory=dict)  # a rule's named inputs

    @cached_property
    def store(self) -> Store:
        return Store(Path(self.config["store"]).expanduser().absolute())

    @cached_property
    def downloads(self) -> Downloads:
        folder = self.config.get("downloads", cache_folder() / "downloads")
        return Downloads(Path(folder).expanduser().absolute())

    @cached_property
    def experiments(self) -> list[Experiment]:
        """The main one first."""
        config = self.config
        own = [main_experiment(config), *audit_experiments(config), *compared_experiments(config)]
        parts = (paper_part(part, config) for part in self.parts)
        return merge_experiments(own + [one for part in parts for one in part.experiments])

    @property
    def main(self) -> Experiment:
        return self.experiments[0]

    @cached_property
    def features(self) -> list[Feature]:
        """Those that the store keeps."""
        every = (feature for one in self.experiments for feature in one.model.features)
        return [feature for feature in dict.fromkeys(every) if feature.kind != "blosum62"]

    def is_imported(self, feature: Feature) -> bool:
        is_compared = feature.model and feature not in self.main.model.features
        return feature.kind in self.config["imports"] and not is_compared

    def is_supplied(self, feature: Feature) -> bool:
        return self.is_imported(feature) or feature.kind in ("network", "domains")

    def is_computed(self, feature: Feature) -> bool:
        if self.is_imported(feature):
            return bool(self.config["imports"]["compute_missing"])
        return not self.is_supplied(feature)

    @cached_property
    def computed_features(self) -> list[Feature]:
        return list(filter(self.is_computed, self.features))

    @property
    def language_models(self) -> list[str]:
        return list(dict.fromkeys(f.model for f in self.computed_features if f.model))

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.files["dataset"])

    @cached_property
    def tools(self) -> dict[str, Any]:
        return dict(read_json(Path(self.files["tools"])))

    @cached_property
    def receipts(self) -> dict[str, dict[str, Any]]:
        """By stage."""
        return {r["stage"]: r for r in (read_json(Path(path)) for path in self.files["receipts"])}

    @cached_property
    def locations(self) -> dict[str, Location]:
        supplied = self.receipts["supplied"]["about"] if "supplied" in self.receipts else {}
        locations = {}
        for name in (feature.name for feature in self.features):
            computed, own = self.tools["recipes"].get(name), supplied.get(name)
            locations[name] = Location(
                computed and Recipe(**computed),
                own and Recipe(**own["recipe"]),
                own["keys"] if own else {},
            )
        return locations

    def fit_keys(self, experiment: Experiment) -> FitKeys:
        return FitKeys(experiment, self.locations, self.config["precision"])
