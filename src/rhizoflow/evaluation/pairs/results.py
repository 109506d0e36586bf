"""The pair experiments' predictions, their metrics, and the exported model."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rhizoflow.dataset.pairs.records import PairSets
from rhizoflow.dataset.pairs.table import stack_datasets
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.pairs.folds import BOTH_NEW, ONE_NEW, PairFolds
from rhizoflow.evaluation.predictions import scored_fits, select
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store import Store
from rhizoflow.models.calibration import Calibration, log_odds
from rhizoflow.models.folder import ExportedModel, TrainingProtein

TEXT_COLUMNS = ("dataset", "experiment", "evaluation", "protein_a", "protein_b", "split")


def gather_pair_predictions(
    experiments: Sequence[Experiment],
    keys: Callable[[Experiment], FitKeys],
    sets: PairSets,
    folds: PairFolds,
    store: Store,
) -> pd.DataFrame:
    tables = []
    for one in experiments:
        kept = sets.by_name[one.dataset].kept(one.protocol.negatives)
        names = pd.DataFrame(
            [(one.dataset, pair.key, pair.protein_a, pair.protein_b) for pair in kept],
            columns=["dataset", "key", "protein_a", "protein_b"],
        )
        if scored := list(scored_fits(one, folds.of(one), keys(one), store)):
            tables.append(pd.concat(scored).merge(names, on="key"))
    first = ["dataset", "experiment", "evaluation", "resample", "fold"]
    return pd.concat(tables)[[*first, "protein_a", "protein_b", "label", "probability"]]


def pair_metrics(predictions: pd.DataFrame) -> pd.DataFrame:
    datasets = predictions.groupby("dataset", sort=False)
    return stack_datasets({name: summarise(metrics_by_fit(own)) for name, own in datasets})


def export_pair_model(
    experiment: Experiment,
    keys: FitKeys,
    folds: PairFolds,
    predictions: pd.DataFrame,
    store: Store,
    extraction: dict[str, Any],
) -> ExportedModel:
    """Calibrated on pairs with new proteins, which is what it will be asked about."""
    assert experiment.export is not None
    (fit,) = folds.exported(experiment)
    own = select(predictions, dataset=experiment.dataset, experiment=experiment.name)
    held_out = own[own["evaluation"].isin([ONE_NEW, BOTH_NEW])]
    scores, labels = log_odds(held_out["probability"].to_numpy()), held_out["label"].to_numpy(int)
    share = float(np.mean([item.label for item in fit.train]))
    prevalence = experiment.export.get("prevalence", share)

    interacting = {end for item in fit.train if item.label for end in proteins_in(item.key)}
    seen = sorted({end for item in fit.train for end in proteins_in(item.key)})
    row_of = {key: row for row, key in enumerate(seen)}
    pairs = [(*map(row_of.get, proteins_in(item.key)), item.label) for item in fit.train]
    return ExportedModel(
        experiment.model,
        [store.shelf(keys.weights).entry(keys.of_weights(fit))],
        Calibration.fit(scores, labels, [scores[labels == 0]], prevalence),
        extraction,
        [TrainingProtein(key, "", int(key in interacting), "") for key in seen],
        {"pairs": np.array(pairs, dtype=np.int32)},
    )
