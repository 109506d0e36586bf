"""Features that come from the user's files. Their entries are keyed by those files' content."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import JsonValue

from rhizoflow.dataset.proteins import Protein
from rhizoflow.features.imported import find_files, read_imported
from rhizoflow.features.recipes import VERSIONS
from rhizoflow.features.source import Feature
from rhizoflow.genes.names import read_string_aliases
from rhizoflow.genes.spellings import gene_of
from rhizoflow.io.files.atomic import digest, file_digest
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.papers.hypergraph_root.interpro import InterProMatches
from rhizoflow.papers.hypergraph_root.node2vec import read_links
from rhizoflow.workflow.costs import Cost
from rhizoflow.workflow.plans.wanted import proteins_by_feature
from rhizoflow.workflow.project import Project
from rhizoflow.workflow.records import ExternalFeature
from rhizoflow.workflow.shards import Plan, Shard, Wanted

_MEMORY_MB = 500
_SECONDS_A_FILE = 0.1
_SECONDS_A_NODE, _MB_A_NODE = 0.1, 0.05


class ExternalShard(Shard):
    kind: str = "supplied"
    recipe: Recipe


class ImportShard(ExternalShard):
    source: Literal["imports"] = "imports"
    feature: Feature
    files: dict[str, Path]  # by entry key
    sequences: dict[str, str]
    width: int | None


class DomainsShard(ExternalShard):
    source: Literal["interproscan"] = "interproscan"
    domains: dict[str, list[int]]  # InterPro numbers, by entry key


class NetworkShard(ExternalShard):
    source: Literal["string"] = "string"
    links: list[Path]
    seed: int


def plan(project: Project) -> Plan:
    result = Plan()
    for feature, keys in proteins_by_feature(project).items():
        if not project.is_external(feature):
            continue
        proteins = [project.proteins[key] for key in keys]
        shard: ExternalShard
        if feature.kind == "domains":
            external, shard = _domains(project, proteins)
        elif feature.kind == "network":
            external, shard = _network(project, proteins)
        else:
            external, shard = _imported(project, feature, proteins)
        entry_keys = list(dict.fromkeys(external.entry_keys.values()))
        result.wanted.append(Wanted(external.recipe, entry_keys))
        result.external[feature.name] = external
        if project.store.shelf(external.recipe).lacking(entry_keys):
            result.shards.append(shard)
    return result


def _imported(
    project: Project, feature: Feature, proteins: Sequence[Protein]
) -> tuple[ExternalFeature, ImportShard]:
    imports, kind = project.config.imports, feature.kind
    folder = Path(imports.folders[kind]).expanduser().absolute()
    file_of = find_files(
        kind, folder, [protein.id for protein in proteins], imports.compute_missing
    )
    covered = [protein for protein in proteins if protein.id in file_of]
    width = None
    if kind == "embedding":
        computed = project.tools.language_models.get(feature.model)
        expected = computed.width if computed and project.is_computed(feature) else None
        first = read_imported(kind, file_of[covered[0].id], covered[0].sequence, expected)
        width = first["values"].shape[1]
    recipe = Recipe("imported", {"of": kind, "width": width, "version": VERSIONS["imported"]}, kind)
    entry_keys, files, sequences = {}, {}, {}
    for protein in covered:
        entry_key = digest([protein.key, file_digest(file_of[protein.id])])
        entry_keys[protein.key] = entry_key
        files[entry_key], sequences[entry_key] = file_of[protein.id], protein.sequence
    shard = ImportShard(
        cost=Cost(_SECONDS_A_FILE * len(files), _MEMORY_MB),
        recipe=recipe,
        feature=feature,
        files=files,
        sequences=sequences,
        width=width,
    )
    return ExternalFeature(recipe, entry_keys, len(covered), width), shard


def _domains(project: Project, proteins: Sequence[Protein]) -> tuple[ExternalFeature, DomainsShard]:
    assert project.config.paper.interproscan is not None
    annotations = InterProMatches(project.downloads.fetch(project.config.paper.interproscan))
    found = {protein.key: annotations.domains(protein.id, protein.sequence) for protein in proteins}
    recipe = Recipe("domains", {"version": VERSIONS["domains"]}, "InterPro")
    entry_keys = {key: digest(domains) for key, domains in found.items()}
    by_entry = {entry_keys[key]: domains for key, domains in found.items()}
    external = ExternalFeature(recipe, entry_keys, covered=sum(map(bool, found.values())))
    return external, DomainsShard(cost=Cost(1, _MEMORY_MB), recipe=recipe, domains=by_entry)


def _network(project: Project, proteins: Sequence[Protein]) -> tuple[ExternalFeature, NetworkShard]:
    paper, seed, fetch = project.config.paper, project.config.seed, project.downloads.fetch
    paths = [fetch(address).absolute() for address in paper.string_links]
    names, _ = read_links(paths)
    node_of = {gene_of(name): name for name in reversed(names)}
    known, ids = set(names), [protein.id for protein in proteins]
    for address in paper.string_aliases:
        for alias, name in read_string_aliases(fetch(address), ids):
            if name in known:
                node_of.setdefault(alias, name)
    nodes = {protein.key: node_of.get(gene_of(protein.id), "") for protein in proteins}
    checksums: list[JsonValue] = [*sorted(map(file_digest, paths))]
    recipe = Recipe(
        "network", {"links": checksums, "seed": seed, "version": VERSIONS["network"]}, "node2vec"
    )
    entry_keys = {key: digest(node) for key, node in nodes.items()}
    external = ExternalFeature(recipe, entry_keys, covered=sum(map(bool, nodes.values())))
    cost = Cost(_SECONDS_A_NODE * len(names), _MEMORY_MB + _MB_A_NODE * len(names))
    return external, NetworkShard(cost=cost, recipe=recipe, links=paths, seed=seed)
