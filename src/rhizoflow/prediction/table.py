"""A prediction as a table, and as a few sentences."""

import pandas as pd

from rhizoflow.prediction.result import Prediction


def score_table(prediction: Prediction) -> pd.DataFrame:
    """A row for every query, in the order of the input."""
    rows = prediction.candidates
    table = pd.DataFrame(
        {
            "id": [row.id for row in rows],
            "probability": pd.Series([row.probability for row in rows], dtype=float),
            "call": pd.array([row.is_called for row in rows], "boolean").astype("Int64"),
            "rank": pd.array([row.rank for row in rows], "Int64"),
            "length": pd.array(
                [len(row.isoform.sequence) if row.isoform else None for row in rows], "Int64"
            ),
            "note": [row.note for row in rows],
            "trained_as": [row.annotation.trained_as if row.annotation else "" for row in rows],
        }
    )
    if prediction.is_of_listed_genes:
        table["protein"] = [row.isoform.id if row.isoform else "" for row in rows]
    return table


def summary(prediction: Prediction) -> str:
    annotations = [row.annotation for row in prediction.candidates if row.annotation]
    scored, rate = len(annotations), prediction.calibration.false_positive_rate
    called = sum(bool(row.is_called) for row in prediction.candidates)
    sentences = [
        f"Scored {scored:,} of {len(prediction.candidates):,} and called {called:,}.",
        f"If none were a true positive, about {rate * scored:,.0f} ({rate:.1%}) would be called "
        "by chance.",
    ]
    if seen := sum(bool(annotation.trained_as) for annotation in annotations):
        sentences.append(f"{seen:,} were in the training set, so their scores are not predictions.")
    return " ".join(sentences)
