"""The papers' own figures. They stand beside ours, and are never among our results."""

from functools import cache

import pandas as pd

from rhizoflow.locations import RESOURCES

NAMES = ["experiment", "evaluation", "metric"]


@cache
def published_table() -> pd.DataFrame:
    return pd.read_csv(RESOURCES / "published.tsv", sep="\t").drop(columns="source")


@cache
def published() -> pd.Series:
    """Those on the root dataset, by experiment, evaluation and metric."""
    table = published_table()
    return table[table["dataset"] == "root"].set_index(NAMES)["published"].sort_index()
