"""A project as its jobs see it: the config, and the files that earlier rules wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rhizoflow.config import Config, species_sections
from rhizoflow.dataset.pairs.records import PairSets
from rhizoflow.dataset.proteins import Dataset, Protein
from rhizoflow.evaluation.experiments import (
    Experiment,
    audit_experiments,
    compared_experiments,
    main_experiment,
    merge_experiments,
)
from rhizoflow.evaluation.fits import Folds
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.pairs.experiments import PAIR_PARTS, pair_experiments
from rhizoflow.evaluation.pairs.folds import PairFolds
from rhizoflow.features.source import Feature, Location
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.files import read_json
from rhizoflow.io.store import Recipe, Store
from rhizoflow.locations import cache_folder
from rhizoflow.papers.hypergraph_root.experiments import PARTS, paper_part


@dataclass
class Project:
    config: Config
    parts: Sequence[str] = ()  # of the papers
    files: Mapping[str, Any] = field(default_factory=dict)  # a rule's named inputs

    @cached_property
    def store(self) -> Store:
        return Store(Path(self.config["store"]).expanduser().absolute())

    @cached_property
    def downloads(self) -> Downloads:
        folder = self.config.get("downloads", cache_folder() / "downloads")
        return Downloads(Path(folder).expanduser().absolute())

    @property
    def has_pairs(self) -> bool:
        return bool(self.config["ppi"]["datasets"])

    @property
    def has_proteins(self) -> bool:
        """Whether it labels single proteins."""
        sections = species_sections(self.config)
        return any({"positives", "negatives", "expression"} & own.keys() for own in sections)

    @property
    def paper_parts(self) -> list[str]:
        return [part for part in self.parts if part in PARTS]

    @property
    def pair_parts(self) -> list[str]:
        return [part for part in self.parts if part in PAIR_PARTS]

    @cached_property
    def protein_experiments(self) -> list[Experiment]:
        """The main one first."""
        config = self.config
        if self.has_pairs and not self.has_proteins:
            return []
        own = [main_experiment(config), *audit_experiments(config), *compared_experiments(config)]
        parts = (paper_part(part, config) for part in self.paper_parts)
        return merge_experiments(own + [one for part in parts for one in part.experiments])

    @cached_property
    def pair_experiments(self) -> list[Experiment]:
        """The exported one first."""
        return merge_experiments(pair_experiments(self.config, self.pair_parts))

    @property
    def experiments(self) -> list[Experiment]:
        return self.protein_experiments + self.pair_experiments

    @cached_property
    def features(self) -> list[Feature]:
        """Those that the store keeps."""
        every = (feature for one in self.experiments for feature in one.model.features)
        return [feature for feature in dict.fromkeys(every) if feature.kind != "blosum62"]

    def is_imported(self, feature: Feature) -> bool:
        is_compared = feature.model and feature not in self.experiments[0].model.features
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
    def pair_sets(self) -> PairSets:
        return PairSets.load(self.files["pairs"])

    @cached_property
    def proteins(self) -> dict[str, Protein]:
        """By key: all that are in use, alone or in pairs."""
        in_pairs = self.pair_sets.in_use if self.pair_experiments else {}
        return in_pairs | (self.dataset.in_use if self.protein_experiments else {})

    @cached_property
    def protein_folds(self) -> ProteinFolds:
        return ProteinFolds(self.dataset)

    @cached_property
    def pair_folds(self) -> PairFolds:
        return PairFolds(self.pair_sets, self.config)

    def folds(self, experiment: Experiment) -> Folds:
        return self.pair_folds if experiment.dataset else self.protein_folds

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
