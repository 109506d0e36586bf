"""What identifies a fit in the store, so that none is trained twice."""

from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.fits import Fit
from rhizoflow.features.source import Feature, Location
from rhizoflow.io.files.atomic import digest
from rhizoflow.io.sequences import proteins_in
from rhizoflow.io.store.shelves import Recipe
from rhizoflow.models.spec import ModelSpec


class FitKeys:
    """Weights are keyed by the training data, and predictions by the scored proteins too."""

    def __init__(
        self, experiment: Experiment, locations: Mapping[str, Location], precision: str
    ) -> None:
        self._locations = locations
        settings = self._identify(experiment.model) | {"seed": experiment.protocol.seed}
        if experiment.model.registration.neural:
            settings["precision"] = precision
        self.predictions = Recipe("fits", settings, experiment.name)
        self.weights = Recipe("weights", settings, experiment.name)
        used = (locations.get(feature.name) for feature in experiment.model.features)
        self._external = [
            location.external_keys for location in used if location and location.external
        ]

    def of_weights(self, fit: Fit) -> str:
        keys = (item.key for item in fit.learnt)
        return digest([fit.training_digest, self._external_entries(keys)])

    def of_predictions(self, fit: Fit) -> str:
        external = self._external_entries(item.key for item in fit.scored)
        return digest([self.of_weights(fit), fit.scored_digest, external])

    def _external_entries(self, keys: Iterable[str]) -> list[str | None]:
        if not self._external:
            return []
        proteins = (protein for key in keys for protein in proteins_in(key))
        return [entry_keys.get(key) for key in proteins for entry_keys in self._external]

    def _identify(self, spec: ModelSpec) -> dict[str, JsonValue]:
        """With features named by their recipes, so a language model can move or be renamed."""
        settings = dict(spec.settings)
        if members := spec.members:
            settings["members"] = [self._identify(member) for member in members]
        return {
            "model": spec.name,
            "version": spec.registration.version,
            "settings": settings,
            "features": [self._recipe_names(feature) for feature in spec.features],
        }

    def _recipe_names(self, feature: Feature) -> list[JsonValue]:
        if feature.kind == "blosum62":
            return [feature.kind]
        location = self._locations[feature.name]
        return [recipe.name for recipe in (location.computed, location.external) if recipe]
