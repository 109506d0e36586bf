"""Figures as SVG text. Each is as narrow as a phone, so its text is never scaled down there."""

import io
from collections.abc import Mapping
from itertools import cycle, product
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from rhizoflow.evaluation.metrics import METRICS, counts_by_score

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#555555", "#56b4e9", "#d55e00"]
_DASHES = [(), (5, 2), (1, 2)]  # for when the colours run out
_WIDTH = 3.7  # inches
_STYLE = mpl.RcParams(
    {
        "svg.hashsalt": "rhizoflow",  # the same figure gives the same bytes
        "text.parse_math": False,
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": f"cycler(color={_COLOURS})",
    }
)
_GRID = np.linspace(0, 1, 201)
_FIGURE5_METRICS = ("accuracy", "f1", "mcc", "auroc")


class Line(NamedTuple):
    name: str
    colour: str
    dashes: tuple[int, ...]


class Curves(NamedTuple):
    roc: str
    precision_recall: str
    legend: list[Line]  # the page sets it as text, which can wrap


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _mean_curves(predictions: pd.DataFrame) -> np.ndarray:
    """True-positive rate by false-positive rate, and precision by recall, averaged over fits."""
    curves = []
    for _, fit in predictions.groupby(["resample", "fold"]):
        if fit["label"].nunique() < 2:
            continue
        labels, scores = fit["label"].to_numpy(int), fit["probability"].to_numpy()
        _, positives, negatives = counts_by_score(labels, scores, np.ones((1, len(fit))))
        found, mistaken = positives.cumsum(), negatives.cumsum()
        recall, precision = found / found[-1], found / (found + mistaken)
        true_rate = np.interp(_GRID, [0, *mistaken / mistaken[-1]], [0, *recall])
        curves.append((true_rate, precision[np.searchsorted(recall, np.maximum(_GRID, 1e-9))]))
    return np.asarray(np.mean(curves, axis=0)) if curves else np.full((2, len(_GRID)), np.nan)


@mpl.rc_context(_STYLE)
def curves_figure(predictions: Mapping[str, pd.DataFrame]) -> Curves:
    roc_figure, recall_figure = Figure(figsize=(_WIDTH, 3.2)), Figure(figsize=(_WIDTH, 3.2))
    roc, precision_recall = roc_figure.subplots(), recall_figure.subplots()
    styles = cycle(product(_DASHES, _COLOURS))
    legend = []
    for (name, rows), (dashes, colour) in zip(predictions.items(), styles, strict=False):
        true_rate, precision = _mean_curves(rows)
        roc.plot([0, *_GRID], [0, *true_rate], color=colour, dashes=dashes)
        precision_recall.plot(_GRID, precision, color=colour, dashes=dashes)
        precision_recall.axhline(rows["label"].mean(), color=colour, ls=":", lw=0.8)
        legend.append(Line(name, colour, dashes))
    roc.plot([0, 1], [0, 1], ":", color="grey", lw=0.8)
    found = "Share of positives found"
    roc.set(title="ROC", xlabel="Share of negatives called", ylabel=found, ylim=(0, 1.02))
    precision_recall.set(
        title="Precision and recall",
        xlabel=found,
        ylabel="Share of calls that are right",
        ylim=(0, 1.02),
    )
    return Curves(_svg(roc_figure), _svg(recall_figure), legend)


@mpl.rc_context(_STYLE)
def part_figure(name: str, table: pd.DataFrame) -> str:
    figure = _by_neighbours(table) if name == "figure5" else _by_metric(table.copy())
    figure.legend(loc="outside upper center", ncols=2)
    return _svg(figure)


def _by_neighbours(table: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(_WIDTH, 3.4))
    axes = figure.subplots()
    for metric in _FIGURE5_METRICS:
        rows = table[table["metric"] == metric].sort_values("neighbours")
        axes.errorbar(
            rows["neighbours"], rows["mean"], rows["sd"], marker="o", capsize=2, label=metric
        )
    axes.set(xlabel="K", xticks=table["neighbours"].unique(), ylabel="Mean and SD over fits")
    return figure


def _by_metric(table: pd.DataFrame) -> Figure:
    experiments = table.groupby("experiment", sort=False)
    figure = Figure(figsize=(_WIDTH, 1.8 + 0.8 * len(experiments)))
    axes = figure.subplots()
    thickness = 0.8 / len(experiments)
    for number, (experiment, rows) in enumerate(experiments):
        places = np.arange(len(METRICS)) + (number + 0.5) * thickness - 0.4
        axes.barh(places, rows["mean"], thickness, xerr=rows["sd"], capsize=2, label=experiment)
        table.loc[rows.index, "place"] = places
    if table["published"].notna().any():
        axes.plot(table["published"], table["place"], "kD", mfc="white", label="published")
    axes.set_yticks(range(len(METRICS)), METRICS)
    axes.invert_yaxis()
    axes.set_xlabel("Mean and SD over fits")
    return figure
