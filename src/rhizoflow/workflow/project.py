"""A project as its jobs see it: the config, and the files that earlier rules wrote."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from rhizoflow.config.project import Config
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
from rhizoflow.evaluation.pairs.experiments import PairExperiment, pair_datasets, pair_experiments
from rhizoflow.evaluation.pairs.folds import PairFolds
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.pssm.database import locate_database
from rhizoflow.features.source import Feature, Location
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.files.atomic import read_json
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import cache_folder
from rhizoflow.papers.hypergraph_root.experiments import PARTS, paper_part
from rhizoflow.papers.pair_parts import PAIR_PARTS, part_experiments
from rhizoflow.workflow.records import ExternalFeature, Receipt, Tools

T = TypeVar("T")


class RuleInputs(BaseModel):
    """Those of a rule's named inputs that the project reads."""

    dataset: Path | None = None
    pairs: Path | None = None
    tools: Path | None = None
    species: list[Path] = []  # of the atlas
    receipts: list[Path] = []


@dataclass
class Project:
    config: Config
    parts: Sequence[str] = ()  # of the papers
    inputs: RuleInputs = field(default_factory=RuleInputs)

    @cached_property
    def store(self) -> Store:
        return Store(Path(self.config.store).expanduser().absolute())

    @cached_property
    def downloads(self) -> Downloads:
        folder = self.config.downloads or cache_folder() / "downloads"
        return Downloads(Path(folder).expanduser().absolute())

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
        if (config.ppi.datasets or config.atlas.species) and not config.dataset.has_labels:
            return []
        experiments = [
            main_experiment(config),
            *audit_experiments(config),
            *compared_experiments(config),
        ]
        for part in self.paper_parts:
            experiments += paper_part(part, config).experiments
        return merge_experiments(experiments)

    @cached_property
    def pair_experiments(self) -> list[Experiment]:
        """The exported one first."""
        merged = []
        for dataset in pair_datasets(self.config):
            experiments = pair_experiments(self.config, dataset)
            for part in self.pair_parts:
                experiments += part_experiments(part, dataset, self.config)
            merged += merge_experiments(experiments)
        return merged

    @property
    def experiments(self) -> list[Experiment]:
        return self.protein_experiments + self.pair_experiments

    @cached_property
    def features(self) -> list[Feature]:
        """Those that the store keeps."""
        every = (
            feature for experiment in self.experiments for feature in experiment.model.features
        )
        return [feature for feature in dict.fromkeys(every) if feature.kind != "blosum62"]

    def is_imported(self, feature: Feature) -> bool:
        is_compared = feature.model and feature not in self.experiments[0].model.features
        return feature.kind in self.config.imports.folders and not is_compared

    def is_external(self, feature: Feature) -> bool:
        return self.is_imported(feature) or feature.kind in ("network", "domains")

    def is_computed(self, feature: Feature) -> bool:
        if self.is_imported(feature):
            return self.config.imports.compute_missing
        return not self.is_external(feature)

    @cached_property
    def computed_features(self) -> list[Feature]:
        return list(filter(self.is_computed, self.features))

    @property
    def language_models(self) -> list[str]:
        names = (feature.model for feature in self.computed_features)
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def dataset(self) -> Dataset:
        return _read_input(self.inputs.dataset, Dataset)

    @cached_property
    def pair_sets(self) -> PairSets:
        return _read_input(self.inputs.pairs, PairSets)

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
        return self.pair_folds if isinstance(experiment, PairExperiment) else self.protein_folds

    @cached_property
    def tools(self) -> Tools:
        return _read_input(self.inputs.tools, Tools)

    @cached_property
    def receipts(self) -> list[Receipt]:
        return [read_json(path, Receipt) for path in self.inputs.receipts]

    @cached_property
    def external(self) -> dict[str, ExternalFeature]:
        """The features from the user's files, by name."""
        return next((receipt.external for receipt in self.receipts if receipt.external), {})

    @cached_property
    def locations(self) -> dict[str, Location]:
        """By feature name."""
        locations = {}
        for feature in self.features:
            computed = self.tools.recipes.get(feature.name)
            if external := self.external.get(feature.name):
                locations[feature.name] = Location(computed, external.recipe, external.entry_keys)
            else:
                locations[feature.name] = Location(computed)
        return locations

    def weights_folder(self, used: LanguageModelUsed) -> Path:
        """Found, or downloaded again, on the submitting host."""
        return find_weights(used.location, revision=used.revision).folder.absolute()

    def database_path(self, used: DatabaseUsed) -> Path:
        return locate_database(used.location, self.downloads)

    def fit_keys(self, experiment: Experiment) -> FitKeys:
        return FitKeys(experiment, self.locations, self.config.precision)


def _read_input(path: Path | None, kind: type[T]) -> T:
    assert path is not None, f"this rule has no input of {kind.__name__}"
    return read_json(path, kind)
