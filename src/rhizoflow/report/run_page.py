"""results/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from rhizoflow.evaluation.audit import ALL_SPECIES, verdict
from rhizoflow.evaluation.experiments import COMPOSITION_ONLY
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import METRICS
from rhizoflow.evaluation.predictions import (
    TEST_BALANCED,
    TEST_IMBALANCED,
    read_predictions,
    select,
)
from rhizoflow.io.files import read_json
from rhizoflow.io.results import read_results
from rhizoflow.models.folder import read_description
from rhizoflow.papers.hypergraph_root.departures import departures
from rhizoflow.papers.hypergraph_root.experiments import PARTS
from rhizoflow.papers.published import published
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import by_row, funnel
from rhizoflow.report.pages import write_page

_TEXT_COLUMNS = ("id", "experiment", "species", "split", "stars", "go_terms")


def write_report(results: Path, parts: Sequence[str] = ()) -> None:
    def table(name: str) -> pd.DataFrame:
        return read_results(results / f"{name}.tsv", _TEXT_COLUMNS)

    provenance = read_json(results / "provenance.json")
    config = provenance["config"]
    main = config["model"]["name"]
    proteins, metrics, audit = table("dataset/proteins"), table("metrics"), table("audit")
    predictions = read_predictions(results / "predictions.tsv")
    curves = {
        name: select(predictions, experiment=main, evaluation=name)
        for name in (CV, TEST_BALANCED, TEST_IMBALANCED)
    }
    curves["cv, composition only"] = select(predictions, experiment=COMPOSITION_ONLY, evaluation=CV)
    overall = audit[audit["species"] == ALL_SPECIES]
    compared = [entry["label"] for entry in config["compare"]]
    write_page(
        results / "report.html",
        "report.html",
        main=main,
        verdict=verdict(audit, main),
        metric_names=METRICS,
        headline=select(overall, experiment=main, metric="auroc").to_dict("records"),
        metrics=by_row(metrics[metrics["experiment"] == main]),
        compared=by_row(metrics[metrics["experiment"].isin(compared)]),
        curves=curves_figure(curves),
        controls=by_row(select(overall, evaluation=CV)),
        species=by_row(select(audit.drop(overall.index), experiment=main)),
        calls=table("calls").to_dict("records"),
        calibration=read_description(results / "model")["calibration"],
        funnel=funnel(proteins, ["train", "test"]),
        without_hits=select(table("dataset/pssm_hits"), has_hits=0)["label"]
        .value_counts()
        .to_dict(),
        parts=[_part(name, table(f"paper/{name}"), results) for name in parts],
        departures=list(departures(provenance, proteins)) if parts else [],
        provenance=provenance,
    )


def _part(name: str, table: pd.DataFrame, results: Path) -> dict[str, Any]:
    figure = results / "paper" / f"{name}.svg"
    part = {
        "name": name,
        "title": PARTS[name],
        "figure": figure.read_text() if figure.exists() else "",
    }
    if name == "table7":
        count = published()["case study", TEST_IMBALANCED, "proteins"]
        return part | {"proteins": table.to_dict("records"), "published": int(count)}
    return part | {"rows": by_row(table), "has_tests": "p_paired" in table}
