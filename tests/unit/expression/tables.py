"""Simulated tables whose right labels are known."""

from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.config.dataset import SpeciesConfig
from rhizoflow.expression.labels import agreed_labels, read_tables
from rhizoflow.expression.table import finder_of
from rhizoflow.io.downloads.addresses import Downloads

COUNT = 400
ORGANS = ["leaf", "stem", "pod", "root"]


def noise(seed, spread, columns=None, count=COUNT):
    return np.random.default_rng(seed).lognormal(0, spread, (count, columns) if columns else count)


def simulated(headings=ORGANS, count=COUNT):
    """Organs that agree on most genes, as real ones do. A tenth of the genes prefer the last."""
    values = 8 * noise(1, 1.6, 1, count) * noise(2, 0.8, len(headings), count)
    values[::10, -1] *= 20
    values[5::40, :-1] = 0
    genes = pd.Index([f"AT1G{number:05}" for number in range(1, count + 1)], name="gene")
    return pd.DataFrame(values.round(2), genes, headings)


def replicated(table, style):
    """Two columns for each, whose mean it is."""
    error = np.clip(noise(4, 0.1, table.shape[1], len(table)) - 1, -0.5, 0.5)
    first, second = table * (1 + error), table * (1 - error)
    first.columns = [style.format(name, 1, "A", "I") for name in table]
    second.columns = [style.format(name, 2, "B", "II") for name in table]
    return pd.concat([first, second], axis=1)


def labels_of(table, targets=("root",)):
    """The rule, written out."""
    root, other = table[list(targets)].max(axis=1), table.drop(columns=list(targets)).max(axis=1)
    positive, negative = (root >= 5) & (root >= 4 * other), (other >= 5) & (root <= other)
    assert positive.sum() > 5
    labels = np.where(positive, 1, np.where(negative, 0, None))
    return dict(zip(table.index, labels.tolist(), strict=True))


def settings_for(table, tissues="root", **keys):
    table.to_csv("table.tsv", sep="\t")
    return SpeciesConfig(expression={"file": "table.tsv", **keys}, tissues=tissues)


def read(table, tissues="root", **keys):
    """As a run reads it, in the working folder."""
    settings = settings_for(table, tissues, **keys)
    return read_tables(settings, Downloads(Path()), finder_of(table.index))[0]


def labelled(table, tissues="root", **keys):
    return agreed_labels([read(table, tissues, **keys)])


def written_sheet(name="table.samples.tsv"):
    return pd.read_csv(name, sep="\t", keep_default_na=False).set_index("sample")
