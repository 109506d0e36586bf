"""The table of every held-out prediction, from which all results derive."""

from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.io.tables.results import read_results

TEST_BALANCED = "test-balanced"
TEST_IMBALANCED = "test-imbalanced"
TEST_BETWEEN = "test-between-classes"

_TEXT_COLUMNS = (
    *("dataset", "experiment", "evaluation", "split", "species", "group", "group_1", "group_2"),
    *("id", "protein_a", "protein_b", "stars", "go_terms", "source"),
    *("gene", "family", "basis"),
)


def read_evaluation_table(path: Path) -> pd.DataFrame:
    """The predictions, or any other table of a run."""
    return read_results(path, _TEXT_COLUMNS)


def read_tables(results: Path, *names: str) -> list[pd.DataFrame]:
    return [read_evaluation_table(results / f"{name}.tsv") for name in names]


def select(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows that have these values in these columns."""
    return table[np.logical_and.reduce([table[name] == value for name, value in values.items()])]
