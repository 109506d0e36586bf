"""The table of every held-out prediction, from which all results derive."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rhizoflow.dataset.proteins import BETWEEN, Dataset
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import TEST, Fit
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.io.results import read_results
from rhizoflow.io.store import Store

TEST_BALANCED = "test-balanced"
TEST_IMBALANCED = "test-imbalanced"
TEST_BETWEEN = "test-between-classes"


def gather_predictions(
    experiments: Sequence[Experiment], keys: Mapping[str, FitKeys], dataset: Dataset, store: Store
) -> pd.DataFrame:
    folds = ProteinFolds(dataset)
    about = pd.DataFrame(
        [(p.key, p.id, p.species, p.group, p.status == BETWEEN) for p in dataset.in_use.values()],
        columns=["key", "id", "species", "group", "is_between"],
    )
    scored = pd.concat(
        table
        for one in experiments
        for table in scored_fits(one, folds.of(one), keys[one.name], store)
    ).merge(about, on="key")
    is_test, is_between = scored["evaluation"] == TEST, scored.pop("is_between")
    balanced = {item.key for item in folds.balanced_test(experiments[0].protocol.seed)}
    table = pd.concat(
        [
            scored[~is_test],
            scored[is_test & scored["key"].isin(balanced)].assign(evaluation=TEST_BALANCED),
            scored[is_test & ~is_between].assign(evaluation=TEST_IMBALANCED),
            scored[is_between].assign(evaluation=TEST_BETWEEN, label=pd.NA),
        ],
        ignore_index=True,
    )
    first = ["experiment", "evaluation", "resample", "fold", "id", "label", "probability"]
    return table[[*first, "species", "group"]].astype({"label": "Int64"})


def scored_fits(
    experiment: Experiment, fits: Sequence[Fit], keys: FitKeys, store: Store
) -> Iterator[pd.DataFrame]:
    keyed = [(keys.of_predictions(fit), fit) for fit in fits if fit.scored]
    entries = dict(store.shelf(keys.predictions).read(key for key, _ in keyed))
    for key, fit in keyed:
        yield pd.DataFrame(
            {
                "experiment": experiment.name,
                "evaluation": fit.parts or fit.evaluation,
                "resample": fit.resample,
                "fold": fit.fold,
                "key": [item.key for item in fit.scored],
                "label": [item.label for item in fit.scored],
                "probability": entries[key]["values"].astype(np.float64),
            }
        )


def read_predictions(path: Path) -> pd.DataFrame:
    return read_results(path, ("experiment", "id", "species", "group"))


def select(table: pd.DataFrame, **values: object) -> pd.DataFrame:
    """The rows that have these values in these columns."""
    return table[np.logical_and.reduce([table[name] == value for name, value in values.items()])]
