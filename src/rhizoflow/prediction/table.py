"""From the windows' stored scores to a row for every query."""

from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.features.recipes import VERSIONS
from rhizoflow.io.store import Recipe, Shelf
from rhizoflow.models.folder import ExportedModel, model_identity
from rhizoflow.prediction.queries import Queries

_TRAINED_AS = {1: "positive", 0: "negative", None: ""}


def score_recipe(model: Path, precision: str, imports: object = None) -> Recipe:
    settings = {"model": model_identity(model), "precision": precision, "versions": VERSIONS}
    return Recipe("scores", settings | {"imports": imports}, model.name)


def score_table(queries: Queries, model: ExportedModel, scores: Shelf) -> pd.DataFrame:
    """In the order of the input. A long protein's log-odds is the mean of its windows'."""
    stored = {key: entry["values"].tolist() for key, entry in scores.read(queries.window_keys)}
    rows = queries.rows
    trained_as = [_TRAINED_AS[label] for label in model.training_labels([row.key for row in rows])]
    raw, notes = np.full(len(rows), np.nan), []
    for number, (row, seen) in enumerate(zip(rows, trained_as, strict=True)):
        own = [stored[key] for key in row.windows]
        if own:
            raw[number] = sum(score for score, _ in own) / len(own)
        remarks = (
            row.problem,
            f"scored in {len(own)} windows" if len(own) > 1 else "",
            "no PSI-BLAST hit" if any(lacks_hits for _, lacks_hits in own) else "",
            f"in the training set as a {seen}" if seen else "",
        )
        notes.append("; ".join(filter(None, remarks)))
    ranked = pd.Series(raw)
    table = pd.DataFrame(
        {
            "id": [row.id for row in rows],
            "probability": model.calibration.probability(raw),
            "call": (ranked > model.calibration.threshold).astype("Int64").mask(ranked.isna()),
            "rank": ranked.rank(method="min", ascending=False).astype("Int64"),
            "length": pd.array([row.length if row.protein else None for row in rows], "Int64"),
            "note": notes,
            "trained_as": trained_as,
        }
    )
    return table.assign(protein=[row.protein for row in rows]) if queries.genes else table


def summary(table: pd.DataFrame, model: ExportedModel) -> str:
    scored, rate = table["probability"].count(), model.calibration.false_positive_rate
    sentences = [
        f"Scored {scored:,} of {len(table):,} and called {table['call'].sum():,}.",
        f"If none were a true positive, about {rate * scored:,.0f} ({rate:.1%}) would be called "
        "by chance.",
    ]
    if seen := (table["trained_as"] != "").sum():
        sentences.append(f"{seen:,} were in the training set, so their scores are not predictions.")
    return " ".join(sentences)
