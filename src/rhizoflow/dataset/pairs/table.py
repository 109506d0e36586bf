"""Pair datasets as the tables that users see."""

import pandas as pd

from rhizoflow.dataset.pairs.records import Pair, PairSets
from rhizoflow.dataset.proteins import Dataset
from rhizoflow.dataset.table import protein_table


def _stack(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["dataset"]).reset_index(level="dataset")


def pair_table(sets: PairSets) -> pd.DataFrame:
    tables = {
        name: pd.DataFrame(map(Pair.as_row, own.pairs), columns=Pair.__slots__)
        for name, own in sets.by_name.items()
    }
    return _stack(tables).astype({"line": "Int64"}).drop(columns="key")


def partner_table(sets: PairSets) -> pd.DataFrame:
    tables = {name: protein_table(Dataset(own.proteins)) for name, own in sets.by_name.items()}
    return _stack(tables).drop(columns=["label", "split", "species"])
