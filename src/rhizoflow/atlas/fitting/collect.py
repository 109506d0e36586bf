"""Reading one species of an atlas from the files that the config names."""

import logging
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.atlas.reference import (
    BETWEEN,
    ELSEWHERE,
    SPECIFIC,
    MeasuredTable,
    ReferenceSpecies,
)
from rhizoflow.config.atlas import AtlasConfig
from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.dataset.species import Species
from rhizoflow.errors import UserError, some_of
from rhizoflow.expression.labels import agreed_labels, read_tables, table_labels
from rhizoflow.expression.table import Expression, finder_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.genes.identifiers import GeneFinder
from rhizoflow.genes.lists import read_ids
from rhizoflow.homology.orthogroups import Member, read_orthogroups
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.tables.rows import read_rows

log = logging.getLogger(__name__)

LEAST_IN_A_CLASS = 10


def collect_species(
    name: str, atlas: AtlasConfig, downloads: Downloads
) -> tuple[ReferenceSpecies, pd.DataFrame]:
    """The species, and a table that says what became of each of its genes."""
    section = atlas.species[name]
    files = SpeciesConfig(**section.model_dump(include={"proteome", "gff", "supported_genes"}))
    species = Species(name, files, downloads)
    members = _orthogroup_members(name, atlas, downloads)
    if section.proteome:
        proteins = {gene.id: gene.protein for gene in species.proteome.genes.values()}
        find_gene: GeneFinder = species.gene_named
    else:
        proteins, find_gene = {}, finder_of(member.name for member in members)

    reading = SpeciesConfig(
        expression=section.expression, tissues=section.tissues or [atlas.tissue]
    )
    tables = read_tables(reading, downloads, find_gene)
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
    families = _families(members, find_gene, proteins)
    families = {gene: families[gene] for gene in sequences | labels if gene in families}
    if atlas.orthogroups and len(families) < len(sequences or labels) / 10:
        raise UserError(
            f"{atlas.orthogroups}: only {len(families):,} genes of {name} are in it, where they "
            f"are called {some_of((member.name for member in members), 3)}. "
            "Is it of the same annotation version?"
        )
    known: set[str] = set()
    if section.known_genes:
        known = _known_genes(downloads.fetch(section.known_genes), section.known_column, find_gene)
    log.info(
        f"{name}: {len(sequences):,} proteins, and {len(labels):,} genes with expression, of "
        f"which {list(labels.values()).count(SPECIFIC):,} are specific"
    )

    fates = pd.DataFrame({"species": name, "gene": sorted({*proteins, *agreed})})
    fates["label"] = fates["gene"].map(agreed).astype("Int8")
    fates["family"] = fates["gene"].map(families)
    fates["sequence"] = [_fate(proteins.get(gene), species) for gene in fates["gene"]]
    fates["has_expression"] = fates["gene"].isin(labels).astype(int)
    return ReferenceSpecies(name, sequences, families, used_tables, labels, known), fates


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
    members: list[Member], find_gene: GeneFinder, proteins: Mapping[str, Isoform]
) -> dict[str, str]:
    """Where a gene's isoforms are in several orthogroups, that of its main protein counts."""
    main_proteins = {protein.id for protein in proteins.values()}
    ordered = sorted(members, key=lambda member: (member.name in main_proteins, member.orthogroup))
    return {find_gene(member.name) or member.name: member.orthogroup for member in ordered}


def _known_genes(path: Path, column: str | None, find_gene: GeneFinder) -> set[str]:
    if column is None:
        names = read_ids(path, find_gene)
    else:
        heading, *rows = read_rows(path)
        if column not in heading.cells:
            raise UserError(f"{path} has no column {column}. It has {some_of(heading.cells, 30)}.")
        flag = heading.cells.index(column)
        flagged = [row for row in rows if row.cell(flag).lower() in ("1", "true", "yes")]
        names = [next(filter(find_gene, row.cells), row.cells[0]) for row in flagged]
    genes = set(map(find_gene, names)) - {""}
    if not genes:
        raise UserError(f"{path}: it gives no gene of the proteome ({some_of(names, 3)}).")
    log.info(f"{path.name}: {len(genes):,} of {len(names):,} known genes are in the proteome")
    return genes
