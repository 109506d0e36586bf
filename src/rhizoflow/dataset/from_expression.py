"""A dataset's rows from a species' expression tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rhizoflow.dataset.proteins import BETWEEN, KEPT, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.expression.labels import agreed_labels, read_tables, require_every_word, table_labels
from rhizoflow.expression.reading import Reading
from rhizoflow.expression.table import Expression
from rhizoflow.genes.causes import why_not_found

UNMEASURED = "not measured in every tissue"


def label_species(all_species: Sequence[Species]) -> tuple[dict[str, list[Protein]], list[Reading]]:
    """By species, a row for each gene that a table lists. And how each table was read."""
    rows, readings = {}, []
    names_by_words: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for species in all_species:
        why_unknown = partial(why_not_found, species.proteome)
        tables = read_tables(
            species.settings, species.downloads, species.gene_named, why_unknown, any_word=True
        )
        rows[species.name] = _rows(species, tables)
        for table in tables:
            readings.append(replace(table.reading, species=species.name))
            names_by_words[tuple(species.settings.tissues)] += [t.name for t in table.tissues]
    # Species that share their `tissues` may each use another of its words.
    for species in all_species:
        require_every_word(species.settings, names_by_words[tuple(species.settings.tissues)])
    return rows, readings


def _rows(species: Species, tables: Sequence[Expression]) -> list[Protein]:
    rule = species.settings.min_expression, species.settings.fold_change
    labels = agreed_labels(tables, *rule)
    measured = {gene for table in tables for gene in table_labels(table, *rule)}
    proteins = {}
    for table in tables:
        for gene, name in zip(table.genes, table.names, strict=True):
            if gene not in proteins:
                proteins[gene] = _protein(species, name, labels[gene], table.path.name)
    for gene in proteins.keys() - measured:
        if proteins[gene].status == BETWEEN:
            proteins[gene].drop(UNMEASURED)
    return list(proteins.values())


def _protein(species: Species, name: str, label: int | None, source: str) -> Protein:
    status = BETWEEN if label is None else KEPT
    protein = Protein(name, label, status=status, species=species.name, source=source)
    isoform, problem = species.proteome.find(name)
    if isoform:
        protein.take(isoform)
    else:
        protein.drop(problem)
    return protein
