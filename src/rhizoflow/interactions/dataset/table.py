"""Pair datasets as the tables that users see."""

import pandas as pd

from rhizoflow.dataset.proteins import Dataset
from rhizoflow.dataset.table import protein_table
from rhizoflow.interactions.dataset.records import PairSets


def stack_datasets(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["dataset"]).reset_index(level="dataset").reset_index(drop=True)


def pair_table(sets: PairSets) -> pd.DataFrame:
    tables = {
        name: pd.DataFrame(map(vars, pair_set.pairs)) for name, pair_set in sets.by_name.items()
    }
    return stack_datasets(tables).astype({"line": "Int64"}).drop(columns="key")


def partner_table(sets: PairSets) -> pd.DataFrame:
    tables = {
        name: protein_table(Dataset(pair_set.proteins)) for name, pair_set in sets.by_name.items()
    }
    return stack_datasets(tables).drop(columns=["label", "split", "species"])
