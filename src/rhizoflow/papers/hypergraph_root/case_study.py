"""Table 7: the test negatives that every model calls positive, with their GO terms."""

import logging
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from rhizoflow.config.paper import PaperConfig
from rhizoflow.dataset.proteins import KEPT, Dataset, Protein
from rhizoflow.errors import UserError
from rhizoflow.evaluation.metrics import THRESHOLD
from rhizoflow.evaluation.predictions import TEST_IMBALANCED, select
from rhizoflow.genes.identifiers import GO_TERM
from rhizoflow.genes.layout import find_layout
from rhizoflow.genes.spellings import gene_of
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.tables.rows import read_rows
from rhizoflow.papers.hypergraph_root.experiments import MAIN
from rhizoflow.papers.hypergraph_root.interpro import INTERPROSCAN, InterProMatches

log = logging.getLogger(__name__)


def case_study(
    predictions: pd.DataFrame,
    dataset: Dataset,
    settings: PaperConfig,
    downloads: Downloads,
    threads: int = 1,
) -> pd.DataFrame:
    negatives = select(predictions, experiment=MAIN, evaluation=TEST_IMBALANCED, label=0)
    scores = negatives.groupby(["species", "id"])["probability"]
    table = scores.agg(models="count", probability="mean", lowest="min")
    table = (
        table[table["lowest"] > THRESHOLD].sort_values("probability", ascending=False).reset_index()
    )
    by_name = {(protein.species, protein.id): protein for protein in dataset.with_status(KEPT)}
    called = [by_name[name] for name in zip(table.pop("species"), table["id"], strict=True)]
    terms = _go_terms(called, settings, downloads, threads)
    return table.assign(go_terms=[" ".join(sorted(found)) for found in terms])


def _go_terms(
    proteins: Sequence[Protein], settings: PaperConfig, downloads: Downloads, threads: int
) -> list[set[str]]:
    listed, scanned = {}, None
    if settings.go_annotations:
        listed = read_go_table(downloads.fetch(settings.go_annotations))
    if settings.interproscan:
        scanned = InterProMatches(downloads.fetch(settings.interproscan))
    elif proteins and not listed and shutil.which(INTERPROSCAN):
        scanned = InterProMatches.from_scan(
            {protein.key: protein.sequence for protein in proteins}, threads
        )
    elif not listed:
        log.info("Table 7 has no GO terms: set paper.interproscan or paper.go_annotations.")
    terms = []
    for protein in proteins:
        from_scan = scanned.go_terms(protein.id, protein.sequence) if scanned else []
        terms.append({*listed.get(gene_of(protein.id), ()), *from_scan})
    return terms


def read_go_table(path: Path) -> dict[str, set[str]]:
    """IDs in the first column or under a heading such as `id`, and GO terms in any other."""
    terms: dict[str, set[str]] = defaultdict(set)
    rows = read_rows(path)
    layout = find_layout(rows)
    column = layout.id_column if layout.headings else 0
    for row in rows:
        terms[gene_of(row.cell(column))].update(GO_TERM.findall(" ".join(row.cells)))
    if not any(terms.values()):
        raise UserError(f"{path}: found no term such as GO:0016020.")
    return terms
