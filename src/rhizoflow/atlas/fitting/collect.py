"""Reading one species of an atlas from the files that the config names."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from rhizoflow.atlas.fitting.knowledge import read_family_sizes, read_knowledge
from rhizoflow.atlas.reference import (
    BETWEEN,
    ELSEWHERE,
    LEAST_IN_A_CLASS,
    SPECIFIC,
    Knowledge,
    MeasuredTable,
    ReferenceSpecies,
)
from rhizoflow.config.atlas import AtlasConfig
from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.labels import agreed_labels, read_tables, table_labels
from rhizoflow.expression.reading import Reading
from rhizoflow.expression.table import Expression, finder_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.identifiers import GeneFinder
from rhizoflow.genes.proteome import Proteome
from rhizoflow.homology.orthogroups import Member, read_orthogroups
from rhizoflow.io.downloads.addresses import Downloads

log = logging.getLogger(__name__)


class CollectedSpecies(NamedTuple):
    species: ReferenceSpecies
    fates: pd.DataFrame  # what became of each of its genes
    readings: list[Reading]  # of its expression tables


def collect_species(name: str, atlas: AtlasConfig, downloads: Downloads) -> CollectedSpecies:
    section = atlas.species[name]
    files = SpeciesConfig(**section.model_dump(include={"proteome", "gff", "supported_genes"}))
    species = Species(name, files, downloads)
    members = _orthogroup_members(name, atlas, downloads)
    if section.proteome:
        proteins = {
            gene.id: gene.protein for gene in species.proteome.genes.values() if gene.isoforms
        }
        find_gene: GeneFinder = species.gene_named
    else:
        proteins, find_gene = {}, finder_of(member.name for member in members)

    tables = read_tables(atlas.tables_of(name), downloads, find_gene, any_word=not section.tissues)
    agreed = agreed_labels(tables, atlas.min_expression, atlas.fold_change)
    used_tables = [_table(table, atlas, species) for table in tables]
    labels = {gene: _coded(agreed[gene]) for table in used_tables for gene in table.genes}
    if tables:
        _check_classes(name, labels, proteins)
    sequences = {
        gene: protein.sequence
        for gene, protein in proteins.items()
        if not protein.problem and species.is_supported(gene)
    }
    families = _families(members, find_gene, species.proteome if proteins else None)
    families = {gene: families[gene] for gene in sequences | labels if gene in families}
    if atlas.orthogroups and len(families) < len(sequences or labels) / 10:
        raise UserError(
            f"{atlas.orthogroups}: only {len(families):,} genes of {name} are in it, where they "
            f"are called {some_of((member.name for member in members), 3)}. "
            "Is it of the same annotation version?"
        )
    known: list[str] = []
    knowledge = Knowledge()
    if section.proteome:
        known, knowledge = read_knowledge(section, species.proteome, sequences, downloads)
    if atlas.family_sizes and section.proteome:
        knowledge.family_sizes = read_family_sizes(downloads.fetch(atlas.family_sizes), families)
    log.info(
        f"{name}: {len(sequences):,} proteins, and {len(labels):,} genes with expression, of "
        f"which {list(labels.values()).count(SPECIFIC):,} are specific"
    )

    fates = pd.DataFrame({"species": name, "gene": sorted({*proteins, *agreed})})
    fates["label"] = fates["gene"].map(agreed).astype("Int8")
    fates["family"] = fates["gene"].map(families)
    fates["sequence"] = [_fate(proteins.get(gene), species) for gene in fates["gene"]]
    fates["has_expression"] = fates["gene"].isin(labels).astype(int)
    collected = ReferenceSpecies(name, sequences, families, used_tables, labels, known, knowledge)
    if known and not collected.teaches_function:
        log.warning(
            f"{name}: its known genes are of under {LEAST_IN_A_CLASS} families, so they are "
            "shown, but teach no score for function."
        )
    return CollectedSpecies(collected, fates, [replace(t.reading, species=name) for t in tables])


def _fate(protein: Isoform | None, species: Species) -> str:
    if protein is None:
        return "no sequence"
    return protein.problem or (KEPT if species.is_supported(protein.gene) else "not supported")


def _coded(label: int | None) -> int:
    return BETWEEN if label is None else label


def _table(table: Expression, atlas: AtlasConfig, species: Species) -> MeasuredTable:
    labels = table_labels(table, atlas.min_expression, atlas.fold_change)
    is_used = [gene in labels and species.is_supported(gene) for gene in table.genes]
    genes = [gene for gene, used in zip(table.genes, is_used, strict=True) if used]
    values = table.values[is_used]
    coded = np.array([_coded(labels[gene]) for gene in genes], dtype=np.int8)
    return MeasuredTable(genes, values[:, table.is_target], values[:, ~table.is_target], coded)


def _check_classes(name: str, labels: Mapping[str, int], proteins: Mapping[str, Isoform]) -> None:
    usable = [label for gene, label in labels.items() if not proteins or gene in proteins]
    specific, elsewhere = usable.count(SPECIFIC), usable.count(ELSEWHERE)
    if min(specific, elsewhere) < LEAST_IN_A_CLASS:
        raise UserError(
            f"{name} has {specific:,} specific genes and {elsewhere:,} negatives on which its "
            f"tables agree, and needs {LEAST_IN_A_CLASS} of each. Check the tissues, or lower "
            "atlas.min_expression or atlas.fold_change."
        )


def _orthogroup_members(name: str, atlas: AtlasConfig, downloads: Downloads) -> list[Member]:
    if not atlas.orthogroups:
        return []
    section = atlas.species[name]
    # OrthoFinder names a species by its file, without the last suffix.
    file_stem = Path((section.proteome or name).removesuffix(".gz")).stem
    names = [section.orthogroups_name] if section.orthogroups_name else [name, file_stem]
    return read_orthogroups(downloads.fetch(atlas.orthogroups), names)


def _families(
    members: list[Member], find_gene: GeneFinder, proteome: Proteome | None
) -> dict[str, str]:
    """Where a gene's isoforms are in several orthogroups, that of its main protein counts."""
    by_gene = defaultdict(list)
    for member in members:
        by_gene[find_gene(member.name) or member.name].append(member)

    def precedence(member: Member) -> tuple[bool, str]:
        isoform = proteome.find(member.name).isoform if proteome else None
        is_main = proteome and isoform and isoform is proteome.genes[isoform.gene].protein
        return bool(is_main), member.orthogroup

    return {
        gene: (max(found, key=precedence) if found[1:] else found[0]).orthogroup
        for gene, found in by_gene.items()
    }
