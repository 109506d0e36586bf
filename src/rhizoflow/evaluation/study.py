"""From stored fits to a table of predictions and an exported model, for proteins or for pairs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np
import pandas as pd

from rhizoflow.dataset.splits import Item
from rhizoflow.evaluation.calibration import fit_calibration
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import Folds
from rhizoflow.evaluation.keys import FitKeys
from rhizoflow.evaluation.predictions import select
from rhizoflow.features.extraction import Extraction
from rhizoflow.io.store.shelves import Store
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel, Overview, TrainingProtein


@dataclass
class Study(ABC, Generic[Overview]):
    """Finished experiments on one kind of example. A subclass says what is particular to it."""

    experiments: Sequence[Experiment]  # the exported one first
    folds: Folds
    keys_of: Callable[[Experiment], FitKeys]
    store: Store

    def gather_predictions(self) -> pd.DataFrame:
        """A row for every held-out prediction."""
        tables = []
        for experiment in self.experiments:
            if fits := list(self._scored_fits(experiment)):
                tables.append(pd.concat(fits).merge(self._identify(experiment), on="key"))
        return self._arrange(pd.concat(tables, ignore_index=True))

    def export_model(
        self, predictions: pd.DataFrame, extraction: Extraction
    ) -> ExportedModel[Overview]:
        """The main experiment's fits, calibrated on its held-out predictions."""
        main = self.experiments[0]
        assert main.export is not None
        fits, keys = self.folds.exported(main), self.keys_of(main)
        weights = self.store.shelf(keys.weights)
        members = [weights.entry(key) for key in dict.fromkeys(map(keys.of_weights, fits))]
        learnt = sorted({item for fit in fits for item in fit.learnt})

        held_out = self._held_out(select(predictions, experiment=main.name))
        held_out = held_out.assign(score=log_odds(held_out["probability"].to_numpy()))
        strata = self._strata(held_out[held_out["label"] == 0])
        calibration = fit_calibration(
            held_out["score"].to_numpy(),
            held_out["label"].to_numpy(int),
            [stratum["score"].to_numpy() for stratum in strata],
            main.export.prevalence or self._prevalence(learnt),
        )
        training, overview = self._describe_training(learnt)
        return ExportedModel(main.model, members, calibration, extraction, training, overview)

    def _scored_fits(self, experiment: Experiment) -> Iterator[pd.DataFrame]:
        keys = self.keys_of(experiment)
        fits = [fit for fit in self.folds.of(experiment) if fit.scored]
        entries = dict(self.store.shelf(keys.predictions).read(map(keys.of_predictions, fits)))
        for fit in fits:
            yield pd.DataFrame(
                {
                    "experiment": experiment.name,
                    "evaluation": fit.parts or fit.evaluation,
                    "resample": fit.resample,
                    "fold": fit.fold,
                    "key": [item.key for item in fit.scored],
                    "label": [item.label for item in fit.scored],
                    "probability": entries[keys.of_predictions(fit)]["values"].astype(np.float64),
                }
            )

    @abstractmethod
    def _identify(self, experiment: Experiment) -> pd.DataFrame:
        """Each example's `key`, with the columns that name it to a user."""

    @abstractmethod
    def _arrange(self, scored: pd.DataFrame) -> pd.DataFrame:
        """The rows and columns of predictions.tsv."""

    @abstractmethod
    def _held_out(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Those that are most like what the exported model will be asked."""

    def _strata(self, negatives: pd.DataFrame) -> list[pd.DataFrame]:
        """Sets of held-out negatives, in each of which few may be called."""
        return [negatives]

    @abstractmethod
    def _prevalence(self, learnt: Sequence[Item]) -> float: ...

    @abstractmethod
    def _describe_training(
        self, learnt: Sequence[Item]
    ) -> tuple[list[TrainingProtein], Overview]: ...
