"""What is particular to the results of experiments on single proteins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rhizoflow.dataset.proteins import BETWEEN, Dataset
from rhizoflow.dataset.splits import Item, balance
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import CV, TEST
from rhizoflow.evaluation.predictions import TEST_BALANCED, TEST_BETWEEN, TEST_IMBALANCED, select
from rhizoflow.evaluation.study import Study
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.source import FeatureSource
from rhizoflow.models.folder import TrainingProtein
from rhizoflow.models.neighbours import ProteinMap, map_proteins, mapped_features

_FEWEST_NEGATIVES_OF_A_SPECIES = 200  # with fewer, its own threshold would be needlessly strict


@dataclass
class ProteinStudy(Study[ProteinMap]):
    dataset: Dataset
    features: FeatureSource

    def _identify(self, experiment: Experiment) -> pd.DataFrame:
        return self._proteins

    @cached_property
    def _proteins(self) -> pd.DataFrame:
        rows = [
            (key, protein.id, protein.species, protein.group, protein.status == BETWEEN)
            for key, protein in self.dataset.in_use.items()
        ]
        return pd.DataFrame(rows, columns=["key", "id", "species", "group", "is_between"])

    def _arrange(self, scored: pd.DataFrame) -> pd.DataFrame:
        """One fit scores the whole test split, which is then three evaluations."""
        salt = f"{self.experiments[0].protocol.seed}/balanced-test"
        balanced = {item.key for item in balance(self.dataset.items("test"), salt)}
        is_test, is_between = scored["evaluation"] == TEST, scored["is_between"]
        table = pd.concat(
            [
                scored[~is_test],
                scored[is_test & scored["key"].isin(balanced)].assign(evaluation=TEST_BALANCED),
                scored[is_test & ~is_between].assign(evaluation=TEST_IMBALANCED),
                scored[is_between].assign(evaluation=TEST_BETWEEN, label=pd.NA),
            ],
            ignore_index=True,
        )
        fit = ["experiment", "evaluation", "resample", "fold"]
        table = table[[*fit, "id", "label", "probability", "species", "group"]]
        return table.astype({"label": "Int64"})

    def _held_out(self, predictions: pd.DataFrame) -> pd.DataFrame:
        return select(predictions, evaluation=CV)

    def _strata(self, negatives: pd.DataFrame) -> list[pd.DataFrame]:
        # One score a protein: those from other resamples would feign a larger sample.
        distinct = negatives.drop_duplicates(["species", "id"])
        by_species = [rows for _, rows in distinct.groupby("species")]
        large = [rows for rows in by_species if len(rows) >= _FEWEST_NEGATIVES_OF_A_SPECIES]
        return [distinct, *large]

    def _prevalence(self, learnt: Sequence[Item]) -> float:
        return self.dataset.prevalence

    def _describe_training(
        self, learnt: Sequence[Item]
    ) -> tuple[list[TrainingProtein], ProteinMap]:
        in_use = self.dataset.in_use
        training = [
            TrainingProtein(key, in_use[key].id, label, in_use[key].species)
            for key, label, _ in learnt
        ]
        keys = [item.key for item in learnt]
        mapped = mapped_features(self.experiments[0].model)
        descriptors = describe_proteins(self.features, mapped, keys)
        return training, map_proteins(np.stack([descriptors[key] for key in keys]))
