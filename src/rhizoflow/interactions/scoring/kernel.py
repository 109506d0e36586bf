"""Scoring with a `pair-kernel` model, which embeds every protein with a language model."""

from collections.abc import Sequence

import numpy as np

from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.making import make_into_store
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.features.recipes import language_recipe
from rhizoflow.features.source import Location, StoredFeatures
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.interactions.models.base import Partner
from rhizoflow.interactions.models.kernel import PairKernel
from rhizoflow.io.store.shelves import Store
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel, TrainingPairs

_PROTEINS_AT_ONCE = 2000


class KernelPanel:
    def __init__(
        self,
        exported: ExportedModel[TrainingPairs],
        proteins: Sequence[Isoform],
        store: Store,
        feature_paths: FeaturePaths,
        allowance: Allowance,
    ) -> None:
        (self._fitted,) = exported.members
        model = PairKernel(exported.spec, allowance.compute(exported.extraction.suits_bfloat16))
        (weights,) = feature_paths.weights(exported.extraction).values()
        recipes = {
            feature: language_recipe(feature, weights, allowance.precision, store)
            for feature in model.features
        }
        sequences = {protein.key: protein.sequence for protein in proteins}
        maker = LanguageMaker(weights, model.features, model.compute)
        make_into_store(maker, sequences, store, recipes)
        locations = {feature.name: Location(recipe) for feature, recipe in recipes.items()}
        described = model.describe(StoredFeatures(sequences, store, locations), sorted(sequences))
        self._model = model
        self._proteins = [Partner(protein.key, described[protein.key]) for protein in proteins]
        self.can_score = np.ones(len(proteins), dtype=bool)

    def of_pairs(self, pairs: np.ndarray) -> np.ndarray:
        inputs = [(self._proteins[first], self._proteins[second]) for first, second in pairs]
        return log_odds(self._model.score(self._fitted, inputs))

    def against_all(self, sources: np.ndarray) -> np.ndarray:
        candidates = [self._proteins[position] for position in sources]
        weighed = self._model.weigh(self._fitted, self._factors(candidates))
        scores = np.empty((len(sources), len(self._proteins)), dtype=np.float32)
        for start in range(0, len(self._proteins), _PROTEINS_AT_ONCE):
            columns = slice(start, start + _PROTEINS_AT_ONCE)
            scores[:, columns] = weighed @ self._factors(self._proteins[columns]).T
        return scores

    def evidence(self, pairs: np.ndarray) -> list[None]:
        return [None] * len(pairs)

    def _factors(self, proteins: Sequence[Partner]) -> np.ndarray:
        return self._model.factors(self._fitted, np.stack([protein.values for protein in proteins]))
