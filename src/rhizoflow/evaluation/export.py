"""The main experiment's fits as a calibrated model."""

from typing import Any

import numpy as np
import pandas as pd

from rhizoflow.dataset.proteins import Dataset
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.predictions import select
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.source import StoredFeatures
from rhizoflow.models.calibration import Calibration, log_odds
from rhizoflow.models.folder import ExportedModel, TrainingProtein
from rhizoflow.models.neighbours import map_proteins, mapped_features

_FEWEST_NEGATIVES_OF_A_SPECIES = 200  # with fewer, its own threshold would be needlessly strict


def calibrate(held_out: pd.DataFrame, prevalence: float) -> Calibration:
    scored = held_out.assign(score=log_odds(held_out["probability"].to_numpy()))
    # One score a protein: those from other resamples would feign a larger sample.
    negatives = scored[scored["label"] == 0].drop_duplicates("id")
    by_species = (own for _, own in negatives.groupby("species"))
    strata = [negatives, *(own for own in by_species if len(own) >= _FEWEST_NEGATIVES_OF_A_SPECIES)]
    return Calibration.fit(
        scored["score"].to_numpy(),
        scored["label"].to_numpy(int),
        [own["score"].to_numpy() for own in strata],
        prevalence,
    )


def export_model(
    experiment: Experiment,
    keys: FitKeys,
    dataset: Dataset,
    predictions: pd.DataFrame,
    source: StoredFeatures,
    extraction: dict[str, Any],
) -> ExportedModel:
    assert experiment.export is not None
    fits = ProteinFolds(dataset).exported(experiment)
    weights = source.store.shelf(keys.weights)
    members = [weights.entry(key) for key in dict.fromkeys(map(keys.of_weights, fits))]
    seen = sorted({item.key for fit in fits for item in (*fit.train, *fit.validation)})
    proteins = map(dataset.in_use.__getitem__, seen)
    descriptors = describe_proteins(source, mapped_features(experiment.model), seen)
    prevalence = experiment.export.get("prevalence", dataset.prevalence)
    return ExportedModel(
        experiment.model,
        members,
        calibrate(select(predictions, experiment=experiment.name, evaluation=CV), prevalence),
        extraction,
        [TrainingProtein(p.key, p.id, p.label or 0, p.species) for p in proteins],
        map_proteins(np.stack([descriptors[key] for key in seen])),
    )
