"""What is particular to the results of experiments on pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rhizoflow.dataset.splits import Item
from rhizoflow.errors import UserError
from rhizoflow.evaluation.audit import audit_table
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.metrics import metrics_by_fit, summarise
from rhizoflow.evaluation.pairs.experiments import PAIR_KERNEL, PairExperiment
from rhizoflow.evaluation.pairs.folds import BOTH_NEW, ONE_NEW
from rhizoflow.evaluation.predictions import select
from rhizoflow.evaluation.study import Study
from rhizoflow.interactions.dataset.records import PairSets
from rhizoflow.interactions.dataset.table import stack_datasets
from rhizoflow.interactions.models.relatives.model import UNSCORED
from rhizoflow.io.sequences import proteins_in
from rhizoflow.models.folder import TrainingPairs, TrainingProtein


@dataclass
class PairStudy(Study[TrainingPairs]):
    sets: PairSets

    def _identify(self, experiment: Experiment) -> pd.DataFrame:
        assert isinstance(experiment, PairExperiment)
        pair_set = self.sets.by_name[experiment.dataset]
        rows = []
        for pair in pair_set.kept(experiment.protocol.negatives):
            groups = sorted(pair_set.in_use[key].group for key in proteins_in(pair.key))
            rows.append((experiment.dataset, pair.key, pair.protein_a, pair.protein_b, *groups))
        return pd.DataFrame(
            rows, columns=["dataset", "key", "protein_a", "protein_b", "group_1", "group_2"]
        )

    def _arrange(self, scored: pd.DataFrame) -> pd.DataFrame:
        fit = ["dataset", "experiment", "evaluation", "resample", "fold"]
        return scored[
            [*fit, "protein_a", "protein_b", "label", "probability", "group_1", "group_2"]
        ]

    def _held_out(self, predictions: pd.DataFrame) -> pd.DataFrame:
        main = self._main
        rows = select(predictions, dataset=main.dataset)
        if not main.model.registration.scores_from_sequence:
            return rows[rows["evaluation"].isin([ONE_NEW, BOTH_NEW])]
        # It scores only relatives of its training proteins, near ones and far ones.
        rows = rows[rows["evaluation"].isin([CV, ONE_NEW, BOTH_NEW])]
        rows = rows[rows["probability"] > UNSCORED]
        if rows["label"].nunique() < 2:
            raise UserError(
                f"{main.dataset}: too few held-out proteins have an interacting relative to "
                f"calibrate {main.name}. Add pairs, or set `ppi.model: {PAIR_KERNEL}`."
            )
        return rows

    @property
    def _main(self) -> PairExperiment:
        main = self.experiments[0]
        assert isinstance(main, PairExperiment)
        return main

    def _prevalence(self, learnt: Sequence[Item]) -> float:
        return float(np.mean([item.label for item in learnt]))

    def _describe_training(
        self, learnt: Sequence[Item]
    ) -> tuple[list[TrainingProtein], TrainingPairs]:
        """A training protein's label says whether it has a known partner."""
        keys = sorted({key for item in learnt for key in proteins_in(item.key)})
        interacting = {key for item in learnt if item.label for key in proteins_in(item.key)}
        proteins = self.sets.by_name[self._main.dataset].in_use
        training = [
            TrainingProtein(key, proteins[key].id, int(key in interacting), "") for key in keys
        ]
        row_of = {key: row for row, key in enumerate(keys)}
        rows = []
        for item in learnt:
            first, second = proteins_in(item.key)
            rows.append((row_of[first], row_of[second], item.label))
        return training, TrainingPairs(np.array(rows, dtype=np.min_scalar_type(len(keys))))


def pair_metrics(predictions: pd.DataFrame) -> pd.DataFrame:
    datasets = predictions.groupby("dataset", sort=False)
    return stack_datasets({name: summarise(metrics_by_fit(rows)) for name, rows in datasets})


def pair_audit(predictions: pd.DataFrame, main: str, seed: int) -> pd.DataFrame:
    """The proteins' audit, of each dataset's pairs."""
    pairs = predictions.assign(
        species="", id=predictions.groupby(["protein_a", "protein_b"]).ngroup()
    )
    datasets = pairs.groupby("dataset", sort=False)
    audit = stack_datasets({name: audit_table(rows, main, seed) for name, rows in datasets})
    return audit.drop(columns="species").rename(columns={"proteins": "pairs"})
