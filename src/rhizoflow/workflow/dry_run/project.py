"""A project as the due jobs will find it, worked out without downloading or storing anything."""

from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from rhizoflow.dataset.build import group_and_split
from rhizoflow.dataset.collect import collect
from rhizoflow.dataset.groups import nearest_search
from rhizoflow.dataset.proteins import Dataset, Protein
from rhizoflow.features.extraction import DatabaseUsed, LanguageModelUsed
from rhizoflow.features.language.weights import find_weights, is_at_hand
from rhizoflow.features.source import PSSM
from rhizoflow.interactions.dataset.collect import collect_pairs, group_pair_proteins
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.io.downloads.addresses import Downloads, NotDownloaded
from rhizoflow.io.files.atomic import read_json
from rhizoflow.io.store.packs import PackWriter
from rhizoflow.io.store.shelves import Recipe, Store
from rhizoflow.workflow.dry_run import stated
from rhizoflow.workflow.plans import external
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import ExternalFeature, Tools
from rhizoflow.workflow.shards import Plan
from rhizoflow.workflow.tools import add_database, add_language_model, database_used

_UNKNOWN = "not downloaded"  # in place of an identity, so the store has nothing under it


class _NotStored(Exception):
    """Something would have to be computed."""


class _ReadOnlyStore(Store):
    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        raise _NotStored


class PlannedProject(Project):
    """`dataset` and `pair_sets` raise NotDownloaded while their files are not here."""

    def __init__(self, project: Project, due_rules: Collection[str]) -> None:
        super().__init__(project.config, project.parts)
        self.store = _ReadOnlyStore(project.store.root)
        self.downloads = Downloads(project.downloads.folder, is_offline=True)
        self.due_rules = due_rules
        self.assumptions: list[str] = []
        self.ungrouped: dict[str, int] = {}  # by rule: residues that it has yet to search

    def assume_until_fetched(self, assumption: str) -> None:
        self.assumptions.append(f"{assumption}, until `rhizoflow fetch` tells")

    @cached_property
    def dataset(self) -> Dataset:
        if "split_dataset" not in self.due_rules:
            return read_json(Path("work/dataset.json"), Dataset)
        dataset, settings = collect(self.config, self.downloads), self.config.dataset
        try:
            group_and_split(dataset, self.config, self.store)
        except _NotStored:
            ungrouped = self.config.changed(dataset=settings.changed(homology="none"))
            group_and_split(dataset, ungrouped, self.store)
            self._leave_ungrouped("split_dataset", settings.homology, dataset.in_use.values())
            if settings.homology == "cd-hit":  # it drops proteins, where families only move them
                self.assumptions.append("CD-HIT keeps every protein, until `run dataset` tells")
        return dataset

    @cached_property
    def pair_sets(self) -> PairSets:
        if "group_pairs" not in self.due_rules:
            return read_json(Path("work/pairs.json"), PairSets)
        sets = collect_pairs(self.config, self.downloads, bool(self.pair_parts))
        try:
            group_pair_proteins(sets, self.config, self.store)
        except _NotStored:
            self._leave_ungrouped("group_pairs", "families", sets.in_use.values())
            for pair_set in sets.by_name.values():
                for protein in pair_set.in_use.values():
                    protein.group = protein.key
        return sets

    def _leave_ungrouped(self, rule: str, homology: str, proteins: Collection[Protein]) -> None:
        known: set[str] = set()
        if homology == "families":
            keys = {protein.key for protein in proteins}
            known, _ = nearest_search(keys, self.config.dataset.family_identity, self.store)
        self.ungrouped[rule] = sum(len(one.sequence) for one in proteins if one.key not in known)

    @cached_property
    def tools(self) -> Tools:
        if "resolve_tools" not in self.due_rules:
            return read_json(Path("work/tools.json"), Tools)
        features = self.computed_features
        tools = Tools({one.name: Recipe(one.kind, {_UNKNOWN: one.name}) for one in features})
        for name in self.language_models:
            if is_at_hand(name):
                add_language_model(tools, find_weights(name, download=False), self)
                continue
            if name not in stated.LANGUAGE_MODELS:
                self.assume_until_fetched(f"{name} has the size of ESM-2 650M")
            size = stated.LANGUAGE_MODELS.get(name, stated.LANGUAGE_MODELS[stated.LARGEST_ESM])
            tools.language_models[name] = LanguageModelUsed(name, _UNKNOWN, *size)
        if PSSM in features:
            try:
                add_database(tools, self)
            except NotDownloaded:
                self.assume_until_fetched("the database has the size of Swiss-Prot")
                address = self.config.pssm.database
                tools.pssm = database_used(self, address, _UNKNOWN, stated.SWISS_PROT_MB)
        return tools

    @cached_property
    def external_plan(self) -> Plan:
        """Empty while it is not known which proteins need the user's files."""
        if not any(map(self.is_external, self.features)):
            return Plan()
        try:
            if self.proteins and not self.ungrouped:
                return external.plan(self)
        except NotDownloaded:
            pass
        self.assumptions.append("features from your files cost nothing")
        return Plan()

    @cached_property
    def external(self) -> dict[str, ExternalFeature]:
        return self.external_plan.external

    def weights_folder(self, used: LanguageModelUsed) -> Path:
        return Path(used.location)

    def database_path(self, used: DatabaseUsed) -> Path:
        return Path(used.location)
