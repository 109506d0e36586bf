"""A project as the due jobs will find it, foreseen without downloading or storing anything."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from rhizoflow.dataset.build import group_and_split
from rhizoflow.dataset.collect import collect
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.features.language.weights import find_weights, is_at_hand
from rhizoflow.features.recipes import pssm_recipe
from rhizoflow.features.source import PSSM
from rhizoflow.interactions.dataset.collect import collect_pairs, group_pair_proteins
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.io.downloads.addresses import Downloads, NotDownloaded
from rhizoflow.io.files.atomic import read_json
from rhizoflow.io.store.packs import PackWriter
from rhizoflow.io.store.shelves import Recipe, Store
from rhizoflow.workflow.dry_run import stand_ins
from rhizoflow.workflow.dry_run.due import DueJobs
from rhizoflow.workflow.plans import external as external
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import ExternalFeature, Tools
from rhizoflow.workflow.shards import Plan
from rhizoflow.workflow.tools import add_database, add_language_model

_MOST_FOR_A_QUICK_CD_HIT = 2000


class _NotStored(Exception):
    """Something would have to be computed."""


class _ReadOnlyStore(Store):
    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        raise _NotStored


class PlannedProject(Project):
    """What is not known yet gets a stand-in, and a line in `assumptions`."""

    def __init__(self, due: DueJobs) -> None:
        super().__init__(due.config, due.parts)
        self.due = due
        self.assumptions: list[str] = []
        self.ungrouped = 0  # proteins whose families or clusters are still to be found
        self._has_stand_in_proteins = False

    @cached_property
    def store(self) -> Store:
        return _ReadOnlyStore(super().store.root)

    @cached_property
    def downloads(self) -> Downloads:
        return Downloads(super().downloads.folder, is_offline=True)

    @cached_property
    def dataset(self) -> Dataset:
        if done := self._finished("split_dataset", "work/dataset.json"):
            return read_json(done, Dataset)
        try:
            dataset = collect(self.config, self.downloads)
        except NotDownloaded:
            self._has_stand_in_proteins = True
            self._assume_until_fetched(f"the dataset has {stand_ins.PAPERS_SIZE}")
            dataset = stand_ins.dataset()
        try:
            group_and_split(dataset, self.config, self.store)
        except _NotStored:
            self._split_without_stored_groups(dataset)
        return dataset

    def _split_without_stored_groups(self, dataset: Dataset) -> None:
        """Families only move proteins between folds, but CD-HIT can drop a third of them."""
        settings = self.config.dataset
        if settings.homology == "cd-hit":
            if len(dataset.proteins) <= _MOST_FOR_A_QUICK_CD_HIT and shutil.which("cd-hit"):
                with TemporaryDirectory() as scratch:
                    group_and_split(dataset, self.config, Store(scratch))
                return
            self.assumptions.append("CD-HIT keeps every protein, until `run dataset` tells")
        ungrouped = self.config.changed(dataset=settings.changed(homology="none"))
        group_and_split(dataset, ungrouped, self.store)
        self.ungrouped += len(dataset.in_use)

    @cached_property
    def pair_sets(self) -> PairSets:
        if done := self._finished("group_pairs", "work/pairs.json"):
            return read_json(done, PairSets)
        try:
            sets = collect_pairs(self.config, self.downloads, bool(self.pair_parts))
        except NotDownloaded:
            self._has_stand_in_proteins = True
            self._assume_until_fetched(f"a dataset of pairs has {stand_ins.YEASTS_SIZE}")
            sets = PairSets({name: stand_ins.pair_set() for name in self.config.ppi.datasets})
        try:
            group_pair_proteins(sets, self.config, self.store)
        except _NotStored:
            for pair_set in sets.by_name.values():
                self.ungrouped += len(pair_set.in_use)
                for protein in pair_set.in_use.values():
                    protein.group = protein.key
        return sets

    @cached_property
    def tools(self) -> Tools:
        if done := self._finished("resolve_tools", "work/tools.json"):
            return read_json(done, Tools)
        tools = Tools()
        for name in self.language_models:
            if is_at_hand(name):
                add_language_model(tools, find_weights(name, download=False), self)
            else:
                self._add_stand_in_model(tools, name)
        if PSSM in self.computed_features:
            try:
                add_database(tools, self)
            except NotDownloaded:
                self._assume_until_fetched("the database has the size of Swiss-Prot")
                tools.pssm = stand_ins.database(self.config.pssm)
                tools.recipes[PSSM.name] = pssm_recipe(self.config.pssm, tools.pssm.identity, "")
        return tools

    @cached_property
    def external_plan(self) -> Plan:
        """Empty while it is not known which proteins need the user's files."""
        is_needed = any(map(self.is_external, self.features))
        if is_needed and self.proteins and not (self._has_stand_in_proteins or self.ungrouped):
            with suppress(NotDownloaded):
                return external.plan(self)
        if is_needed:
            self.assumptions.append("features from your files cost nothing")
        return Plan()

    @cached_property
    def external(self) -> dict[str, ExternalFeature]:
        return self.external_plan.external

    def weights_folder(self, used: LanguageModelUsed) -> Path:
        return Path(used.location)

    def database_path(self, used: DatabaseUsed) -> Path:
        return Path(used.location)

    def models_to_download(self) -> Iterator[str]:
        return (name for name in self.language_models if not is_at_hand(name))

    def _finished(self, rule: str, output: str) -> Path | None:
        return Path(output) if rule not in self.due.rules and Path(output).exists() else None

    def _add_stand_in_model(self, tools: Tools, name: str) -> None:
        if name not in stand_ins.LANGUAGE_MODELS:
            self._assume_until_fetched(f"{name} has the size of ESM-2 650M")
        tools.language_models[name] = stand_ins.language_model(name)
        for feature in self.computed_features:
            if feature.model == name:
                tools.recipes[feature.name] = Recipe(feature.kind, {"stand-in": feature.name})

    def _assume_until_fetched(self, assumption: str) -> None:
        self.assumptions.append(f"{assumption}, until `rhizoflow fetch` tells")
