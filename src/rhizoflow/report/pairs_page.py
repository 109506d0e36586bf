"""results/ppi/report.html, made from the files beside it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import METRICS, metrics_by_fit
from rhizoflow.evaluation.pairs.experiments import DEGREE_ONLY
from rhizoflow.evaluation.pairs.folds import BOTH_NEW, EXTERNAL
from rhizoflow.evaluation.predictions import read_tables, select
from rhizoflow.interactions.dataset.records import GIVEN
from rhizoflow.io.files.atomic import read_json
from rhizoflow.papers.pair_parts import PAIR_PARTS, is_headline
from rhizoflow.papers.pair_tables import quoted_methods
from rhizoflow.report.figures import curves_figure
from rhizoflow.report.layout import FunnelStep, MetricRow, by_row, class_counts, funnel, paper_part
from rhizoflow.report.pages import write_page
from rhizoflow.report.provenance import Provenance


class DatasetSection(NamedTuple):
    name: str
    verdict: str
    rows: list[MetricRow]
    curves: str  # SVG
    funnel: list[FunnelStep]
    sampled: dict[str, int]  # negatives, by method


class FoldsOfDataset(NamedTuple):
    dataset: str
    rows: list[MetricRow]
    curves: str


def write_pair_report(results: Path, parts: Sequence[str] = ()) -> str:
    """Returns its summary."""
    pairs, predictions, metrics = read_tables(results, "dataset/pairs", "predictions", "metrics")
    datasets = [
        _dataset(name, rows, select(predictions, dataset=name), select(metrics, dataset=name))
        for name, rows in pairs.groupby("dataset", sort=False)
    ]
    write_page(
        results / "report.html",
        "pairs.html",
        metric_names=METRICS,
        datasets=datasets,
        parts=[paper_part(results / "papers", name, PAIR_PARTS[name]) for name in parts],
        folds={name: list(_folds(name, predictions)) for name in parts if is_headline(name)},
        quoted=by_row(quoted_methods().rename(columns={"published": "mean"}).assign(sd=None)),
        provenance=read_json(results / "provenance.json", Provenance),
    )
    return "\n".join(
        f"{dataset.name}, with {class_counts(select(pairs, dataset=dataset.name))} pairs:\n"
        f"{dataset.verdict}"
        for dataset in datasets
    )


def _dataset(
    name: str, pairs: pd.DataFrame, predictions: pd.DataFrame, metrics: pd.DataFrame
) -> DatasetSection:
    main = metrics["experiment"].iloc[0]
    compared = metrics[metrics["experiment"].isin([main, DEGREE_ONLY])]
    by_evaluation = select(predictions, experiment=main).groupby("evaluation")
    given = select(pairs, origin=GIVEN)
    return DatasetSection(
        name=name,
        verdict=_verdict(select(compared, metric="auroc"), main),
        rows=by_row(compared.sort_values("evaluation", kind="stable")),
        curves=curves_figure(dict(list(by_evaluation))),
        funnel=funnel(given, given["split"].unique()),
        sampled=pairs["origin"].value_counts().drop(GIVEN).to_dict(),
    )


def _verdict(aurocs: pd.DataFrame, main: str) -> str:
    auroc = aurocs.dropna(subset="mean").set_index(["experiment", "evaluation"])["mean"]
    if (main, EXTERNAL) in auroc:
        return f"Trained on another dataset, the model has an AUROC of {auroc[main, EXTERNAL]:.2f}."
    if (main, CV) not in auroc:
        return "These pairs lack one of the classes, so they have no AUROC."
    familiar = (
        f"Among proteins that it has seen, the model has an AUROC of {auroc[main, CV]:.2f}, where "
        f"counting their partners reaches {auroc[DEGREE_ONLY, CV]:.2f}"
    )
    if (main, BOTH_NEW) not in auroc:
        return f"{familiar}; there are too few pairs to test it on two new proteins."
    return f"{familiar}; with two proteins of new families, expect {auroc[main, BOTH_NEW]:.2f}."


def _folds(name: str, predictions: pd.DataFrame) -> Iterator[FoldsOfDataset]:
    for dataset, rows in select(predictions, experiment=name, evaluation=CV).groupby(
        "dataset", sort=False
    ):
        by_fit = metrics_by_fit(rows).melt("fold", METRICS, "metric", "mean").assign(sd=None)
        curves = curves_figure({f"fold {number}": fold for number, fold in rows.groupby("fold")})
        yield FoldsOfDataset(dataset, by_row(by_fit), curves)
