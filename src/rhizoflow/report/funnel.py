"""What became of the records that were given."""

from collections.abc import Sequence

import pandas as pd

from rhizoflow.dataset.proteins import DECOY, KEPT
from rhizoflow.report.tables import Cell, Row, Table, count

_CLASSES = {1: "positives", 0: "negatives", -1: "unlabelled"}


def class_sizes(records: pd.DataFrame) -> tuple[int, int]:
    """Of the positives and the negatives."""
    return int((records["label"] == 1).sum()), int((records["label"] == 0).sum())


def one_row_a_protein(records: pd.DataFrame) -> pd.DataFrame:
    """A protein that was given twice, or passed over and then drawn as a decoy, has two records.

    It takes the fate of the one that was used, and the label of the first that has one.
    """
    use = records["status"].map({KEPT: 0, DECOY: 1}).sort_values(kind="stable")
    return records.loc[use.index].groupby(["species", "id"], as_index=False, dropna=False).first()


def funnel(records: pd.DataFrame, total: str, splits: Sequence[str] = ()) -> Table:
    """Counts of each class: what was given, what went and why, and where the rest is."""
    records = records.fillna({"label": -1})
    labels = [label for label in _CLASSES if label >= 0 or label in set(records["label"])]

    def step(name: str, rows: pd.DataFrame, style: str = "") -> Row:
        return Row(
            [Cell(name), *(count((rows["label"] == label).sum()) for label in labels)], style
        )

    kept, lost = records[records["status"] == KEPT], records[records["status"] != KEPT]
    reasons = lost["status"].str.replace(r" at position \d+", "", regex=True)
    steps = [
        step(total, records, "total"),
        *(step(reason, lost[reasons == reason], "part") for reason in reasons.value_counts().index),
        step("kept", kept, "total"),
        *(step(f"{name} split", kept[kept["split"] == name], "part") for name in splits),
    ]
    return Table(["", *(_CLASSES[label] for label in labels)], steps)
