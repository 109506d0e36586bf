"""Result tables in the shapes that the pages' macros take."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rhizoflow.dataset.proteins import DECOY, KEPT
from rhizoflow.evaluation.predictions import read_tables

_NAMING_COLUMNS = ("dataset", "experiment", "evaluation", "species", "fold")


class MetricRow(NamedTuple):
    about: pd.Series  # by column: the first value that its metrics have
    cells: dict[str, pd.Series]  # by metric
    has_published: bool


class PaperPart(NamedTuple):
    name: str
    title: str
    table: pd.DataFrame
    rows: list[MetricRow]
    figure: str  # SVG, if the part has one


class FunnelStep(NamedTuple):
    name: str
    counts: list[int]  # positives, negatives and unlabelled
    share: float
    is_loss: bool


def by_row(table: pd.DataFrame) -> list[MetricRow]:
    """A long table, which has a row a metric, with the metrics side by side."""
    rows = []
    for _, metrics in table.groupby(
        [name for name in _NAMING_COLUMNS if name in table], sort=False
    ):
        has_published = "published" in metrics and metrics["published"].notna().any()
        cells = dict(metrics.set_index("metric").iterrows())
        rows.append(MetricRow(metrics.bfill().iloc[0], cells, has_published))
    return rows


def paper_part(folder: Path, name: str, title: str) -> PaperPart:
    (table,), figure = read_tables(folder, name), folder / f"{name}.svg"
    return PaperPart(
        name, title, table, by_row(table), figure.read_text() if figure.exists() else ""
    )


def class_counts(records: pd.DataFrame) -> str:
    labels = records.loc[records["status"] == KEPT, "label"]
    return f"{(labels == 1).sum():,} positive and {(labels == 0).sum():,} negative"


def one_row_a_protein(records: pd.DataFrame) -> pd.DataFrame:
    """A protein that was given twice, or passed over and then drawn as a decoy, has two records.

    It takes the fate of the one that was used, and the label of the first that has one.
    """
    use = records["status"].map({KEPT: 0, DECOY: 1}).sort_values(kind="stable")
    return records.loc[use.index].groupby(["species", "id"], as_index=False, dropna=False).first()


def funnel(
    records: pd.DataFrame, splits: Sequence[str], total: str = "records"
) -> list[FunnelStep]:
    """Counts of each class: what was given, what went and why, and where the rest is."""

    def step(name: str, rows: pd.DataFrame, is_loss: bool = False) -> FunnelStep:
        counts = rows["label"].fillna(-1).value_counts().reindex([1, 0, -1], fill_value=0)
        return FunnelStep(name, counts.tolist(), len(rows) / len(records), is_loss)

    kept, lost = records[records["status"] == KEPT], records[records["status"] != KEPT]
    reasons = lost["status"].str.replace(r" at position \d+", "", regex=True)
    return [
        step(total, records),
        *(step(reason, lost[reasons == reason], True) for reason in reasons.value_counts().index),
        step("kept", kept),
        *(step(f"{name} split", kept[kept["split"] == name]) for name in splits),
    ]
