"""Result tables in the shapes that the pages' macros take."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from rhizoflow.dataset.proteins import KEPT


def by_row(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A long table as rows whose `cells` are by metric."""
    known = ("dataset", "experiment", "evaluation", "species", "fold")
    rows = []
    for _, own in table.groupby([name for name in known if name in table], sort=False):
        has_published = "published" in own and own["published"].notna().any()
        rows.append(
            own.bfill().iloc[0].to_dict()
            | {"cells": own.set_index("metric").to_dict("index"), "has_published": has_published}
        )
    return rows


def funnel(records: pd.DataFrame, splits: Sequence[str]) -> list[dict[str, Any]]:
    """Counts of each class: what was given, what went and why, and where the rest is."""

    def step(name: str, rows: pd.DataFrame, is_loss: bool = False) -> dict[str, Any]:
        counts = rows["label"].fillna(-1).value_counts().reindex([1, 0, -1], fill_value=0)
        return {
            "name": name,
            "counts": counts.tolist(),
            "share": len(rows) / len(records),
            "is_loss": is_loss,
        }

    kept = records[records["status"] == KEPT]
    reasons = records["status"].drop(kept.index).str.replace(r" at position \d+", "", regex=True)
    return [
        step("records", records),
        *(
            step(name, records.loc[reasons.index[reasons == name]], True)
            for name in reasons.value_counts().index
        ),
        step("kept", kept),
        *(step(f"{name} split", kept[kept["split"] == name]) for name in splits),
    ]
