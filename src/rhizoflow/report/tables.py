"""The reports' tables, as text. One macro lays them all out, for a screen, a phone and paper."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from rhizoflow.evaluation.metrics import METRICS
from rhizoflow.report.pages import number
from rhizoflow.wording import percent

_NAMING_COLUMNS = ("dataset", "experiment", "evaluation", "species", "fold")
_HEADINGS = {"f1": "F1", "mcc": "MCC", "auroc": "AUROC", "auprc": "AUPRC", "n": "fits"}


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small type below it


class Row(NamedTuple):
    cells: Sequence[Cell]
    style: str = ""  # a class of the stylesheet


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Row]
    names: int = 1  # how many of the first columns hold words, not figures


def text_table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> Table:
    return Table(headings, [Row([Cell(text) for text in row]) for row in rows], len(headings))


def count(value: float) -> Cell:
    return Cell(number(value, ",.0f"))


def rate(share: float, total: float) -> Cell:
    """A share never stands without what it is a share of."""
    if pd.isna(share) or not total:
        return Cell("")
    return Cell(percent(share), f"{share * total:,.0f} of {total:,.0f}")


def interval(low: float, high: float, pattern: str = ".2f") -> str:
    return "" if pd.isna(low) else f"{low:{pattern}} to {high:{pattern}}"


def metric_table(
    figures: pd.DataFrame,
    naming: Sequence[str],
    metrics: Sequence[str] = METRICS,
    details: Mapping[str, str] | None = None,
) -> Table:
    """From a long table, which has a row a metric. `details` explains the first column's names.

    Columns of leads and of t-tests, and rows of published figures, appear if the table has them.
    """
    extras = {
        heading: make
        for heading, (column, make) in _BESIDE_AUROC.items()
        if column in figures and figures[column].notna().any()
    }
    rows = []
    keys = [name for name in _NAMING_COLUMNS if name in figures]
    for _, group in figures.groupby(keys, sort=False):
        about, by_metric = group.bfill().iloc[0], group.set_index("metric")
        auroc = by_metric.reindex(["auroc"]).iloc[0]
        name, *others = (str(about[column]) for column in naming)
        cells = [Cell(name, (details or {}).get(name, "")), *map(Cell, others)]
        shown = by_metric.reindex(metrics)
        cells += [_figure(figure) for _, figure in shown.iterrows()]
        rows.append(Row(cells + [make(auroc) for make in extras.values()]))
        if group.filter(["published", "published_p_paired"]).notna().any(axis=None):
            rows.append(_published(about, shown, len(naming), list(extras)))
    headings = [_HEADINGS.get(name, name) for name in (*naming, *metrics, *extras)]
    return Table(headings, rows, len(naming))


def _figure(figure: pd.Series) -> Cell:
    text = number(figure["mean"]) + number(figure.get("stars"), "")
    if "low" in figure:
        return Cell(text, interval(figure["low"], figure["high"]))
    deviation = number(figure.get("sd"))
    return Cell(text, deviation and f"± {deviation}")


def _lead(auroc: pd.Series) -> Cell:
    return Cell(
        number(auroc["lead"], "+.3f"), interval(auroc["lead_low"], auroc["lead_high"], "+.3f")
    )


_PAIRED = "p, paired"
_BESIDE_AUROC = {  # by heading: the column that it needs, and its cell
    "the model's lead in AUROC": ("lead", _lead),
    _PAIRED: ("p_paired", lambda auroc: Cell(number(auroc["p_paired"], ".2g"))),
    "p, corrected": ("p_corrected", lambda auroc: Cell(number(auroc["p_corrected"], ".2g"))),
}


def _published(about: pd.Series, shown: pd.DataFrame, names: int, extras: list[str]) -> Row:
    title = f"published on {about['published_on']}" if "published_on" in about else "published"
    has_difference = shown["difference"].notna().any()
    cells = [Cell(title, "below: ours minus published" if has_difference else "")]
    cells += [Cell("")] * (names - 1)
    for published, difference in zip(shown["published"], shown["difference"], strict=True):
        cells.append(Cell(number(published, ".4g"), number(difference, "+.3f")))
    p_value = number(about.get("published_p_paired"), ".2g")
    return Row(cells + [Cell(p_value if name == _PAIRED else "") for name in extras], "published")
