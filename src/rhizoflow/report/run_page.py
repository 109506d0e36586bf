"""results/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.config.project import Config
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.evaluation.audit import ALL_SPECIES, why_no_decoy_test
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.glossary import CONTROL_EXPLANATIONS
from rhizoflow.evaluation.predictions import TEST_IMBALANCED, read_tables, select
from rhizoflow.evaluation.verdict import judge_proteins
from rhizoflow.io.files.atomic import read_json
from rhizoflow.models.folder import read_manifest
from rhizoflow.papers.hypergraph_root.departures import departures
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.published import published
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.funnel import class_sizes, funnel, one_row_a_protein
from rhizoflow.report.opening import Answer, how_well, next_step, tests_table
from rhizoflow.report.pages import number, write_page
from rhizoflow.report.provenance import Provenance
from rhizoflow.report.tables import Cell, Row, Table, metric_table, rate, text_table
from rhizoflow.wording import counted, percent, series, species_name

_AUDITED_METRICS = ["auroc", "auprc", "sensitivity", "specificity"]
_SOURCES_NAMED = 3
_USE = Answer(
    "Rank your own proteins",
    "Give the model a FASTA file. It writes a table of scores, and a page with the best genes.",
    "rhizoflow predict new.fasta --model results/model -o scores.tsv --report shortlist.html",
)


class PaperPart(NamedTuple):
    name: str
    title: str
    table: Table
    figure: str  # SVG, if the part has one


def write_report(results: Path, parts: Sequence[str] = ()) -> str:
    """Returns its summary."""
    provenance = read_json(results / "provenance.json", Provenance)
    config, main = provenance.config, provenance.config.model.name
    proteins, hits = read_tables(results / "dataset", "proteins", "pssm_hits")
    predictions, metrics, audit, calls = read_tables(
        results, "predictions", "metrics", "audit", "calls"
    )
    overall, own = select(audit, species=ALL_SPECIES), select(predictions, experiment=main)
    curves = {
        "cross-validation": select(own, evaluation=CV),
        "test split": select(own, evaluation=TEST_IMBALANCED),
        "composition alone, in cross-validation": select(
            predictions, experiment=COMPOSITION_ONLY, evaluation=CV
        ),
    }
    compared = metrics["experiment"].isin([entry.label for entry in config.compare])
    examples = own.drop_duplicates(["evaluation", "species", "id"])
    kept, verdict = select(proteins, status=KEPT), judge_proteins(audit, config)
    positives, negatives = _class_names(kept, config)
    write_page(
        results / "report.html",
        "report.html",
        main=main,
        subject=f"{positives} against {negatives}",
        verdict=verdict,
        classes=_classes(kept, config),
        how_well=how_well(select(overall, experiment=main, metric="auroc"), CV, "protein"),
        next_step=next_step(verdict, _USE),
        tests=tests_table(overall, examples, {main: "AUROC"}),
        curves=curves_figure(curves),
        metrics=metric_table(select(metrics, experiment=main), ["evaluation", "n"]),
        compared=metric_table(metrics[compared], ["experiment", "n"]),
        controls=metric_table(
            select(overall, evaluation=CV), ["experiment"], _AUDITED_METRICS, CONTROL_EXPLANATIONS
        ),
        why_no_decoy_test=why_no_decoy_test(audit, proteins, config),
        species=_by_species(select(audit.drop(overall.index), experiment=main), examples),
        calls=_calls(calls),
        calibration=read_manifest(results / "model").calibration,
        funnel=funnel(one_row_a_protein(proteins), "all proteins", ["train", "test"]),
        without_hits=class_sizes(select(hits, has_hits=0)),
        parts=[_part(name, results / "paper") for name in parts],
        published_case_count=int(published()["case study", TEST_IMBALANCED, "proteins"]),
        departures=text_table(
            ["", "the paper", "this run"],
            departures(config, proteins, provenance.external) if parts else [],
        ),
        provenance=provenance,
    )
    classes = "{:,} positive and {:,} negative proteins".format(*class_sizes(kept))
    return f"{main} on {classes}:\n{verdict}"


def _class_names(kept: pd.DataFrame, config: Config) -> tuple[str, str]:
    dataset = config.dataset
    tissue = dataset.labelled_tissue.replace(", ", " or ")
    positives = f"{tissue} proteins" if tissue else "the given positives"
    negatives = "the given negatives" if dataset.negatives else "other proteins of the proteome"
    if dataset.has_expression:
        positives, negatives = f"proteins specific to {tissue}", "proteins expressed elsewhere"
    return dataset.positives_name or positives, dataset.negatives_name or negatives


def _classes(kept: pd.DataFrame, config: Config) -> Answer:
    sentences = []
    for label, role, name in zip(
        (1, 0), ("positives", "negatives"), _class_names(kept, config), strict=True
    ):
        sources = select(kept, label=label)["source"].value_counts().index.tolist()
        origin = series(sources[:_SOURCES_NAMED] + ["others"] * (len(sources) > _SOURCES_NAMED))
        if sources == ["proteome"]:
            sentences.append(f"The {role} are {name}, drawn to match the positives in length.")
        elif name.startswith("the given"):
            sentences.append(f"The {role} come from {origin}.")
        else:
            sentences.append(f"The {role} are {name}, from {origin}.")
    if species := sorted(set(kept["species"]) - {""}):
        sentences.append(f"They are of {series(map(species_name, species))}.")
    sentences.append("The model sees only their sequences.")
    positives, negatives = class_sizes(kept)
    return Answer(f"{positives:,} positives from {negatives:,} negatives", " ".join(sentences))


def _by_species(audit: pd.DataFrame, examples: pd.DataFrame) -> Table:
    sizes = [
        (species, evaluation, *class_sizes(rows))
        for (species, evaluation), rows in examples.groupby(["species", "evaluation"])
    ]
    columns = ["species", "evaluation", "positives", "negatives"]
    figures = audit.merge(pd.DataFrame(sizes, columns=columns, dtype=str))
    figures["species"] = figures["species"].map(species_name)
    return metric_table(figures.sort_values("species", kind="stable"), columns, _AUDITED_METRICS)


def _calls(calls: pd.DataFrame) -> Table:
    classes = {"positives": "positives called", "negatives": "negatives called"}
    if calls["between_tested"].any():
        classes["between"] = "genes of neither class called"
    rows = []
    for _, row in calls.iterrows():
        rates = [rate(row[f"{name}_called"], row[f"{name}_tested"]) for name in classes]
        called = sum(
            row[f"{name}_called"] * row[f"{name}_tested"]
            for name in classes
            if row[f"{name}_tested"]
        )
        precision = Cell("")
        if pd.notna(row["precision"]):
            precision = Cell(percent(row["precision"]), f"from {counted(round(called), 'call')}")
        rows.append(
            Row(
                [
                    Cell(species_name(row["species"])),
                    *rates,
                    precision,
                    Cell(percent(row["prevalence"])),
                ]
            )
        )
    return Table(
        ["species", *classes.values(), "calls that would be right", "positives among all"], rows
    )


def _part(name: str, folder: Path) -> PaperPart:
    (figures,), svg = read_tables(folder, name), folder / f"{name}.svg"
    if name == "table7":
        rows = [
            (row.id, str(row.models), number(row.probability), row.go_terms)
            for row in figures.itertuples()
        ]
        table = text_table(["protein", "models", "mean score", "GO terms"], rows)
    else:
        table = metric_table(figures, ["evaluation" if name == "table3" else "experiment", "n"])
    return PaperPart(name, PARTS[name], table, svg.read_text() if svg.exists() else "")
