"""An exported pair model at work. Each protein is embedded once."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.making import make_into_store
from rhizoflow.features.recipes import language_recipe
from rhizoflow.features.source import Location, StoredFeatures
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.io.store import Store
from rhizoflow.models.folder import load_pair_model
from rhizoflow.models.pairs.kernel import PairKernel
from rhizoflow.prediction.whereabouts import Whereabouts


class Familiarity(NamedTuple):
    note: str
    seen_in_training: int  # how many of the two sequences


class PairScorer:
    def __init__(
        self, folder: Path, store: Store, whereabouts: Whereabouts, allowance: Allowance
    ) -> None:
        self.exported = load_pair_model(folder)
        self.compute = allowance.compute()
        self.model = PairKernel(self.exported.spec, self.compute)
        (self.fitted,) = self.exported.members
        self._store, self._whereabouts, self._precision = store, whereabouts, allowance.precision
        self._label_by_rows = {
            frozenset((first, second)): label
            for first, second, label in self.exported.overview.pairs.tolist()
        }

    def features_of(self, proteins: Iterable[Isoform]) -> StoredFeatures:
        sequences = {protein.key: protein.sequence for protein in proteins}
        (weights,) = self._whereabouts.weights(self.exported.extraction).values()
        features = self.model.features
        recipes = {
            feature: language_recipe(feature, weights, self._precision, self._store)
            for feature in features
        }
        make_into_store(
            LanguageMaker(weights, features, self.compute), sequences, self._store, recipes
        )
        locations = {feature.name: Location(recipe) for feature, recipe in recipes.items()}
        return StoredFeatures(sequences, self._store, locations)

    def familiarity(self, first: Isoform, second: Isoform) -> Familiarity:
        rows = [self.exported.training_row(protein.key) for protein in (first, second)]
        remarks = ["self pair"] if first.key == second.key else []
        label = self._label_by_rows.get(frozenset(rows))
        if label is not None:
            remarks.append(f"in the training set as a {'positive' if label else 'negative'}")
        return Familiarity("; ".join(remarks), sum(row is not None for row in rows))
