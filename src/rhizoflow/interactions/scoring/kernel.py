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
from rhizoflow.interactions.scoring.scorer import PairScorer, Panel
from rhizoflow.io.store.shelves import Entry, Store
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel, TrainingPairs

_PROTEINS_AT_ONCE = 2000


class KernelScorer(PairScorer):
    def __init__(
        self,
        exported: ExportedModel[TrainingPairs],
        store: Store,
        feature_paths: FeaturePaths,
        allowance: Allowance,
    ) -> None:
        super().__init__(exported, allowance.threads)
        compute = allowance.compute(exported.extraction.suits_bfloat16)
        self._model = PairKernel(exported.spec, compute)
        self._store, self._feature_paths, self._precision = (
            store,
            feature_paths,
            allowance.precision,
        )

    def panel(self, proteins: Sequence[Isoform]) -> Panel:
        sequences = {protein.key: protein.sequence for protein in proteins}
        described = self._model.describe(self._embed(sequences), sorted(sequences))
        partners = [Partner(protein.key, described[protein.key]) for protein in proteins]
        return _KernelPanel(self._model, self.fitted, partners)

    def _embed(self, sequences: dict[str, str]) -> StoredFeatures:
        (weights,) = self._feature_paths.weights(self.exported.extraction).values()
        features = self._model.features
        recipes = {
            feature: language_recipe(feature, weights, self._precision, self._store)
            for feature in features
        }
        maker = LanguageMaker(weights, features, self._model.compute)
        make_into_store(maker, sequences, self._store, recipes)
        locations = {feature.name: Location(recipe) for feature, recipe in recipes.items()}
        return StoredFeatures(sequences, self._store, locations)


class _KernelPanel(Panel):
    def __init__(self, model: PairKernel, fitted: Entry, proteins: Sequence[Partner]) -> None:
        self._model, self._fitted, self._proteins = model, fitted, proteins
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

    def _factors(self, proteins: Sequence[Partner]) -> np.ndarray:
        return self._model.factors(self._fitted, np.stack([protein.values for protein in proteins]))
