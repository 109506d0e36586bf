"""A dataset's rows from a species' expression tables."""

from functools import partial

from rhizoflow.dataset.proteins import BETWEEN, KEPT, Protein
from rhizoflow.dataset.species import Species
from rhizoflow.expression.labels import agreed_labels, read_tables
from rhizoflow.genes.causes import why_not_found


def label_by_expression(species: Species) -> list[Protein]:
    """A row for each gene that a table lists."""
    settings = species.settings
    why_unknown = partial(why_not_found, species.proteome)
    tables = read_tables(settings, species.downloads, species.gene_named, why_unknown)
    labels = agreed_labels(tables, settings.min_expression, settings.fold_change)
    proteins = {}
    for table in tables:
        for gene, name in zip(table.genes, table.names, strict=True):
            if gene not in proteins:
                proteins[gene] = _protein(species, name, labels[gene], table.path.name)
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
