"""A dataset as the table that users see. It stands apart so that planning needs no pandas."""

import pandas as pd

from rhizoflow.dataset.proteins import Dataset


def protein_table(dataset: Dataset) -> pd.DataFrame:
    table = pd.DataFrame(map(vars, dataset.proteins))
    lengths = table.pop("sequence").str.len()
    table.insert(4, "length", lengths.where(lengths > 0).astype("Int64"))
    return table.astype({"label": "Int64"})
