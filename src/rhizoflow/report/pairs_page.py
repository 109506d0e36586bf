"""results/ppi/report.html, made from the files beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from rhizoflow.dataset.pairs.records import GIVEN
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import METRICS, metrics_by_fit
from rhizoflow.evaluation.pairs.experiments import DEGREE_ONLY, MAIN, PAIR_PARTS, is_headline
from rhizoflow.evaluation.pairs.folds import BOTH_NEW, EXTERNAL
from rhizoflow.evaluation.pairs.results import TEXT_COLUMNS
from rhizoflow.evaluation.predictions import select
from rhizoflow.io.files import read_json
from rhizoflow.io.results import read_results
from rhizoflow.papers.pair_tables import quoted_methods
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import by_row, funnel
from rhizoflow.report.pages import write_page


def write_pair_report(results: Path, parts: Sequence[str] = ()) -> None:
    def table(name: str) -> pd.DataFrame:
        return read_results(results / f"{name}.tsv", TEXT_COLUMNS)

    pairs, predictions, metrics = table("dataset/pairs"), table("predictions"), table("metrics")
    datasets = [
        _dataset(name, own, select(predictions, dataset=name), select(metrics, dataset=name))
        for name, own in pairs.groupby("dataset", sort=False)
    ]
    write_page(
        results / "report.html",
        "pairs.html",
        metric_names=METRICS,
        datasets=datasets,
        parts=[_part(name, table(f"papers/{name}"), predictions) for name in parts],
        quoted=by_row(quoted_methods().rename(columns={"published": "mean"}).assign(sd=None)),
        provenance=read_json(results / "provenance.json"),
    )


def _dataset(
    name: str, pairs: pd.DataFrame, predictions: pd.DataFrame, metrics: pd.DataFrame
) -> dict[str, Any]:
    own = metrics[metrics["experiment"].isin([MAIN, DEGREE_ONLY])]
    main = select(predictions, experiment=MAIN)
    given = select(pairs, origin=GIVEN)
    return {
        "name": name,
        "verdict": _verdict(select(own, metric="auroc")),
        "rows": by_row(own.sort_values("evaluation", kind="stable")),
        "curves": curves_figure(dict(list(main.groupby("evaluation")))),
        "funnel": funnel(given, given["split"].unique()),
        "sampled": pairs["origin"].value_counts().drop(GIVEN).to_dict(),
    }


def _verdict(aurocs: pd.DataFrame) -> str:
    auroc = aurocs.dropna(subset="mean").set_index(["experiment", "evaluation"])["mean"]
    if (MAIN, EXTERNAL) in auroc:
        return f"Trained on another dataset, the model has an AUROC of {auroc[MAIN, EXTERNAL]:.2f}."
    if (MAIN, CV) not in auroc:
        return "These pairs lack one of the classes, so they have no AUROC."
    familiar = (
        f"Among proteins that it has seen, the model has an AUROC of {auroc[MAIN, CV]:.2f}, where "
        f"counting their partners reaches {auroc[DEGREE_ONLY, CV]:.2f}"
    )
    if (MAIN, BOTH_NEW) not in auroc:
        return f"{familiar}; there are too few pairs to test it on two new proteins."
    return f"{familiar}; with two proteins of new families, expect {auroc[MAIN, BOTH_NEW]:.2f}."


def _part(name: str, table: pd.DataFrame, predictions: pd.DataFrame) -> dict[str, Any]:
    folds = []
    own = select(predictions, experiment=name, evaluation=CV)
    for dataset, rows in own.groupby("dataset", sort=False) if is_headline(name) else ():
        by_fit = metrics_by_fit(rows).melt("fold", METRICS, "metric", "mean").assign(sd=None)
        curves = curves_figure({f"fold {n}": fold for n, fold in rows.groupby("fold")})
        folds.append({"dataset": dataset, "rows": by_row(by_fit), "curves": curves})
    return {"name": name, "title": PAIR_PARTS[name], "rows": by_row(table), "folds": folds}
