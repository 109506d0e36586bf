"""Figures as SVG text."""

import io
from collections.abc import Mapping

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from rhizoflow.evaluation.metrics import METRICS, counts_by_score

_STYLE = mpl.RcParams(
    {
        "svg.hashsalt": "rhizoflow",  # the same figure gives the same bytes
        "text.parse_math": False,
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.use": True,
        # Okabe and Ito's colours, which stay apart for colour-blind readers.
        "axes.prop_cycle": "cycler(color=['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#555555'])",
    }
)
_GRID = np.linspace(0, 1, 201)
_FIGURE5_METRICS = ("accuracy", "f1", "mcc", "auroc")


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
def curves_figure(predictions: Mapping[str, pd.DataFrame]) -> str:
    figure = Figure(figsize=(9, 3.9))
    roc, precision_recall = figure.subplots(1, 2)
    for name, rows in predictions.items():
        true_rate, precision = _mean_curves(rows)
        (line,) = roc.plot([0, *_GRID], [0, *true_rate], label=name)
        precision_recall.plot(_GRID, precision)
        precision_recall.axhline(rows["label"].mean(), color=line.get_color(), ls=":", lw=0.8)
    roc.plot([0, 1], [0, 1], ":", color="grey", lw=0.8)
    roc.set(title="ROC", xlabel="False-positive rate", ylabel="True-positive rate", ylim=(0, 1.02))
    precision_recall.set(
        title="Precision-recall", xlabel="Recall", ylabel="Precision", ylim=(0, 1.02)
    )
    roc.legend(loc="lower right")
    return _svg(figure)


@mpl.rc_context(_STYLE)
def part_figure(name: str, table: pd.DataFrame) -> str:
    figure = Figure(figsize=(9, 3.4))
    axes = figure.subplots()
    if name == "figure5":
        for metric in _FIGURE5_METRICS:
            rows = table[table["metric"] == metric].sort_values("neighbours")
            axes.errorbar(
                rows["neighbours"], rows["mean"], rows["sd"], marker="o", capsize=2, label=metric
            )
        axes.set(xlabel="K", xticks=table["neighbours"].unique())
    else:
        table = table.copy()
        experiments = table.groupby("experiment", sort=False)
        width = 0.8 / len(experiments)
        for number, (experiment, rows) in enumerate(experiments):
            places = np.arange(len(METRICS)) + (number + 0.5) * width - 0.4
            axes.bar(places, rows["mean"], width, yerr=rows["sd"], capsize=2, label=experiment)
            table.loc[rows.index, "place"] = places
        if table["published"].notna().any():
            axes.plot("place", "published", "kD", data=table, mfc="white")
        axes.set_xticks(range(len(METRICS)), METRICS)
    axes.set_ylabel("Mean and SD over fits")
    figure.legend(loc="outside upper center", ncols=5)
    return _svg(figure)
