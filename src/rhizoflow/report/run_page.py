"""results/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.evaluation.audit import ALL_SPECIES, why_no_decoy_test
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import METRICS
from rhizoflow.evaluation.predictions import (
    TEST_BALANCED,
    TEST_IMBALANCED,
    read_evaluation_table,
    select,
)
from rhizoflow.evaluation.verdict import judge
from rhizoflow.io.files.atomic import read_json
from rhizoflow.models.folder import read_manifest
from rhizoflow.papers.hypergraph_root.departures import departures
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.published import published
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import MetricRow, by_row, class_counts, funnel, one_row_a_protein
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance


class PaperPart(NamedTuple):
    name: str
    title: str
    table: pd.DataFrame
    figure: str  # SVG, if the part has one

    @property
    def rows(self) -> list[MetricRow]:
        return by_row(self.table)


def write_report(results: Path, parts: Sequence[str] = ()) -> str:
    """Returns its summary."""

    def table(name: str) -> pd.DataFrame:
        return read_evaluation_table(results / f"{name}.tsv")

    provenance = read_json(results / "provenance.json", Provenance)
    config = provenance.config
    main, tissue = config.model.name, config.dataset.labelled_tissue
    proteins, metrics, audit = table("dataset/proteins"), table("metrics"), table("audit")
    predictions = table("predictions")
    curves = {
        name: select(predictions, experiment=main, evaluation=name)
        for name in (CV, TEST_BALANCED, TEST_IMBALANCED)
    }
    curves["cv, composition only"] = select(predictions, experiment=COMPOSITION_ONLY, evaluation=CV)
    overall = audit[audit["species"] == ALL_SPECIES]
    compared = [entry.label for entry in config.compare]
    without_hits = select(table("dataset/pssm_hits"), has_hits=0)
    verdict = judge(audit, main, tissue)
    write_page(
        results / "report.html",
        "report.html",
        main=main,
        tissue=tissue,
        verdict=verdict,
        why_no_decoy_test=why_no_decoy_test(audit, proteins, config),
        metric_names=METRICS,
        headline=select(overall, experiment=main, metric="auroc").to_dict("records"),
        metrics=by_row(metrics[metrics["experiment"] == main]),
        compared=by_row(metrics[metrics["experiment"].isin(compared)]),
        curves=curves_figure(curves),
        controls=by_row(select(overall, evaluation=CV)),
        species=by_row(select(audit.drop(overall.index), experiment=main)),
        calls=table("calls").to_dict("records"),
        calibration=read_manifest(results / "model").calibration,
        funnel=funnel(one_row_a_protein(proteins), ["train", "test"], "proteins"),
        without_hits=without_hits["label"].value_counts().to_dict(),
        parts=[_part(name, results) for name in parts],
        published_case_count=int(published()["case study", TEST_IMBALANCED, "proteins"]),
        departures=departures(config, proteins, provenance.external) if parts else [],
        provenance=provenance,
    )
    return f"{main} on {class_counts(proteins)} proteins:\n{verdict}"


def _part(name: str, results: Path) -> PaperPart:
    table, figure = (results / "paper" / f"{name}.{suffix}" for suffix in ("tsv", "svg"))
    svg = figure.read_text() if figure.exists() else ""
    return PaperPart(name, PARTS[name], read_evaluation_table(table), svg)
