"""results/atlas/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from rhizoflow.atlas.folder import EVERY_BASIS
from rhizoflow.config.atlas import AtlasConfig
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.evaluation.atlas.tables import ATLAS, LEFT_OUT, OTHER_TABLE, SHORTLIST
from rhizoflow.evaluation.audit import ALL_SPECIES
from rhizoflow.evaluation.predictions import read_tables, select
from rhizoflow.evaluation.verdict import judge
from rhizoflow.expression.reading import Reading
from rhizoflow.io.files.atomic import read_json
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.function_section import function_headlines, function_tests
from rhizoflow.report.funnel import class_sizes
from rhizoflow.report.opening import Answer, how_well, next_step
from rhizoflow.report.pages import number, write_page
from rhizoflow.report.provenance import Provenance
from rhizoflow.report.tables import Cell, Row, Table, count, interval, metric_table, rate
from rhizoflow.wording import percent, series, species_name

SIMULATED = "These data are simulated, so the model predicts nothing real."
_USE = Answer(
    "Rank another species' genes",
    "Give the atlas a FASTA file. It writes a table of scores, and a page with the best genes.",
    "rhizoflow predict new.fasta --model results/atlas/model -o scores.tsv --report shortlist.html",
)
_USE_REAL_DATA = Answer(
    "Name your own species",
    "Put real proteomes and expression tables in config.yaml, take out its line that says that "
    "they are simulated, and run again.",
    "rhizoflow run",
)


def write_atlas_report(results: Path) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    metrics, audit, predictions = read_tables(results, "metrics", "audit", "predictions")
    (function,) = read_tables(results, "function")
    atlas, own = provenance.config.atlas, select(predictions, experiment=ATLAS)
    names = sorted(atlas.species)
    genes = dict(zip(names, read_tables(results / "genes", *names), strict=True))
    judged = select(own, evaluation=LEFT_OUT).dropna(subset="label").assign(resample=0)
    left_out = select(metrics, evaluation=LEFT_OUT)
    overall = select(left_out, basis=EVERY_BASIS)
    verdict = judge(audit, ATLAS, atlas.tissue, LEFT_OUT)
    aurocs = select(audit, experiment=ATLAS, species=ALL_SPECIES, metric="auroc")
    write_page(
        results / "report.html",
        "atlas.html",
        atlas=atlas,
        simulated=SIMULATED if atlas.simulated else "",
        species_names=series(map(species_name, names)),
        verdict=verdict,
        classes=_classes(judged, atlas),
        how_well=how_well(aurocs, LEFT_OUT, "gene"),
        ranges=_ranges(overall),
        next_step=_USE_REAL_DATA if atlas.simulated else next_step(verdict, _USE),
        shortlist=SHORTLIST,
        overall=_figures(overall, own),
        by_basis=_figures(left_out.drop(overall.index), own, ["species", "basis"]),
        other_table=_figures(select(metrics, evaluation=OTHER_TABLE), own),
        curves=curves_figure(
            {species_name(name): rows for name, rows in judged.groupby("species")}
        ),
        controls=metric_table(
            audit.assign(species=audit["species"].map(species_name)),
            ["experiment", "species"],
            ["auroc", "auprc"],
        ),
        function_headlines=function_headlines(function),
        function_tests=function_tests(function),
        readings=read_json(results / "readings.json", dict[str, list[Reading]]),
        genes=_gene_counts(genes),
        provenance=provenance,
    )
    specific, negatives = class_sizes(select(pd.concat(genes.values()), has_expression=1))
    classes = f"{specific:,} specific and {negatives:,} negative genes"
    warning = f"{SIMULATED}\n" if atlas.simulated else ""
    return f"{warning}An atlas of {len(genes)} species, with {classes}:\n{verdict}"


def _classes(judged: pd.DataFrame, atlas: AtlasConfig) -> Answer:
    specific, negatives = class_sizes(judged)
    species = series(map(species_name, judged["species"].unique()))
    return Answer(
        f"{specific:,} {atlas.tissue}-specific genes from {negatives:,} others",
        f"The positives are expressed mainly in {atlas.tissue}, and the negatives no higher there "
        f"than elsewhere. They are genes of {species}. "
        "Each was scored by what was measured for its relatives in the other species.",
    )


def _ranges(overall: pd.DataFrame) -> str:
    """Specific genes are rare, so a high AUROC can go with many wrong calls."""
    aurocs, precisions = overall["auroc"], overall["precision"].dropna()
    extremes = interval(aurocs.min(), aurocs.max())
    text = f"This is the mean over the species, which range from {extremes}."
    if precisions.empty:
        return text
    shares = " to ".join(dict.fromkeys(map(percent, precisions.agg(["min", "max"]))))
    return f"{text} Of the genes that it called specific, {shares} really were."


def _figures(
    metrics: pd.DataFrame, predictions: pd.DataFrame, naming: Sequence[str] = ("species",)
) -> Table:
    """The rates of metrics.tsv, with the counts behind them."""
    rows = []
    for figures in metrics.itertuples():
        genes = select(predictions, evaluation=figures.evaluation, species=figures.species)
        if figures.basis != EVERY_BASIS:
            genes = select(genes, basis=figures.basis)
        tables = genes["fold"].nunique()  # pairs of tables are averaged
        cells = [
            *(Cell(species_name(getattr(figures, column))) for column in naming),
            Cell(number(figures.auroc, ".2f")),
            rate(figures.prevalence, figures.genes),
            rate(figures.shortlist_precision, min(SHORTLIST, figures.genes // 10)),
            Cell(number(figures.enrichment, ".1f")),
            rate(figures.specific_called, figures.specific),
            rate(figures.negatives_called, (genes["label"] == 0).sum() / tables),
            rate(figures.precision, genes["call"].sum() / tables),
            rate(figures.placed, genes["placed"].count()),
        ]
        rows.append(Row(cells))
    headings = [
        *naming,
        *("AUROC", "specific among all", "specific among the best", "enrichment"),
        *("specific genes called", "negatives called", "calls that are right"),
        "placed in own family",
    ]
    if metrics["placed"].isna().all():
        headings, rows = headings[:-1], [Row(row.cells[:-1]) for row in rows]
    return Table(headings, rows, len(naming))


def _gene_counts(genes_by_species: dict[str, pd.DataFrame]) -> Table:
    rows = []
    for name, genes in genes_by_species.items():
        measured = select(genes, has_expression=1)
        sizes = len(genes), len(select(genes, sequence=KEPT)), len(measured), *class_sizes(measured)
        rows.append(Row([Cell(species_name(name)), *map(count, sizes)]))
    return Table(
        ["species", "genes", "sequences used", "with expression", "specific", "negatives"], rows
    )
