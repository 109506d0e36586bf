"""Features that come from the user's files. Their entries are keyed by those files' content."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from rhizoflow.config import as_list
from rhizoflow.dataset.genes import gene_of, read_string_aliases
from rhizoflow.dataset.proteins import Protein
from rhizoflow.features.imported import find_files, read_imported
from rhizoflow.features.recipes import VERSIONS
from rhizoflow.features.source import Feature
from rhizoflow.io.files import digest, file_digest
from rhizoflow.io.store import Recipe
from rhizoflow.papers.hypergraph_root.interpro import Annotations
from rhizoflow.papers.hypergraph_root.node2vec import read_links
from rhizoflow.workflow.plans.wanted import proteins_by_feature
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.stages import Plan, Shard


class _Supply(NamedTuple):
    recipe: Recipe
    entry_keys: dict[str, str]  # by sequence key
    inputs: dict[str, Any]  # by entry key: what the fill job makes the entry from
    context: dict[str, Any]
    core_seconds: float


def plan(project: Project) -> Plan:
    result, in_use = Plan(), project.proteins
    for feature, keys in proteins_by_feature(project).items():
        if not project.is_supplied(feature):
            continue
        supplier = _SUPPLIERS.get(feature.kind, _imported)
        supply = supplier(project, feature, [in_use[key] for key in keys])
        result.wanted.append((supply.recipe, list(supply.inputs)))
        recipe = asdict(supply.recipe)
        result.about[feature.name] = {"recipe": recipe, "keys": supply.entry_keys} | supply.context
        if missing := project.store.shelf(supply.recipe).lacking(supply.inputs):
            work = {"recipe": recipe, "inputs": {key: supply.inputs[key] for key in missing}}
            result.shards.append(
                Shard("supplied", 8000, supply.core_seconds, work | supply.context)
            )
    return result


def _imported(project: Project, feature: Feature, proteins: Sequence[Protein]) -> _Supply:
    settings, kind = project.config["imports"], feature.kind
    folder = Path(settings[kind]).expanduser().absolute()
    files = find_files(kind, folder, [p.id for p in proteins], settings["compute_missing"])
    covered = [protein for protein in proteins if protein.id in files]
    entry_keys = {p.key: digest([p.key, file_digest(files[p.id])]) for p in covered}
    inputs = {entry_keys[p.key]: (str(files[p.id]), p.sequence) for p in covered}
    width = None
    if kind == "embedding":
        computed = project.tools["language_models"].get(feature.model)
        expected = computed["width"] if computed and project.is_computed(feature) else None
        first = read_imported(kind, files[covered[0].id], covered[0].sequence, expected)
        width = first["values"].shape[1]
    settings = {"of": kind, "width": width, "version": VERSIONS["imported"]}
    return _Supply(
        Recipe("imported", settings, kind), entry_keys, inputs, {"width": width}, len(files)
    )


def _domains(project: Project, _: Feature, proteins: Sequence[Protein]) -> _Supply:
    annotations = Annotations(project.downloads.fetch(project.config["paper"]["interproscan"]))
    domains = {p.key: annotations.domains(p.id, p.sequence) for p in proteins}
    return _Supply(
        Recipe("domains", {"version": VERSIONS["domains"]}, "InterPro"),
        {key: digest(own) for key, own in domains.items()},
        {digest(own): own for own in domains.values()},
        {"annotated": sum(map(bool, domains.values()))},
        0,
    )


def _network(project: Project, _: Feature, proteins: Sequence[Protein]) -> _Supply:
    settings, seed = project.config["paper"], project.config["seed"]
    paths = [project.downloads.fetch(one).absolute() for one in as_list(settings["string_links"])]
    names, _links = read_links(paths)
    node_of = {gene_of(name): name for name in reversed(names)}
    known = set(names)
    for address in as_list(settings.get("string_aliases")):
        for alias, name in read_string_aliases(
            project.downloads.fetch(address), [p.id for p in proteins]
        ):
            if name in known:
                node_of.setdefault(alias, name)
    nodes = {protein.key: node_of.get(gene_of(protein.id), "") for protein in proteins}
    identity = {
        "links": sorted(map(file_digest, paths)),
        "seed": seed,
        "version": VERSIONS["network"],
    }
    return _Supply(
        Recipe("network", identity, "node2vec"),
        {key: digest(node) for key, node in nodes.items()},
        {digest(node): node for node in nodes.values()},
        {"links": list(map(str, paths)), "annotated": sum(map(bool, nodes.values()))},
        len(names) * 0.5,
    )


_SUPPLIERS: dict[str, Callable[[Project, Feature, Sequence[Protein]], _Supply]] = {
    "domains": _domains,
    "network": _network,
}
