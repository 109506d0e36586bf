"""A user's model at work. Its scores pass through a store, so they can be resumed or sharded."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import JsonValue

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.features.recipes import VERSIONS, versions_of
from rhizoflow.genes.gene import Isoform
from rhizoflow.hardware import Allowance
from rhizoflow.io.files.atomic import signature
from rhizoflow.io.store.shelves import Recipe, Store
from rhizoflow.models.folder import load_protein_model, model_identity
from rhizoflow.prediction.database import database_path
from rhizoflow.prediction.predictor import Predictor, SequenceScores
from rhizoflow.prediction.result import (
    CallRecord,
    Explanation,
    ModelFacts,
    Neighbour,
    SequenceScore,
)

log = logging.getLogger(__name__)

_LONGEST_WITH_CONTACTS = 10_000  # as in training: a contact map is quadratic in length
# Every score's recipe has always had these, so they stay and stored scores keep their names.
_FIRST_VERSIONS = {
    **dict.fromkeys(["pssm-exact", "pssm-fast", "embedding", "pooled", "contacts"], 1),
    **dict.fromkeys(["imported", "network", "domains"], 1),
}


def _keyed_versions(used: dict[str, int]) -> dict[str, JsonValue]:
    """Only a version that the model uses can change its recipe."""
    raised = {name: version for name, version in used.items() if version > 1}
    return {"versions": {**_FIRST_VERSIONS, **raised}}


class ExportedPredictor(Predictor):
    """It runs the model only for what the store lacks."""

    def __init__(
        self, folder: Path, store: Store, feature_paths: FeaturePaths, allowance: Allowance
    ) -> None:
        self.model = load_protein_model(folder)
        self._store, self._feature_paths, self._allowance = store, feature_paths, allowance
        calibration, tested = self.model.calibration, self.model.test_calls
        self.facts = ModelFacts(
            kind=self.model.spec.name,
            tissue=self.model.tissue,
            prevalence=calibration.prevalence,
            calls=CallRecord((tested or calibration).false_positive_rate),
            species=sorted({protein.species for protein in self.model.training} - {""}),
            verdict=self.model.verdict,
            test_calls=tested,
            is_specific=self.model.is_specific,
        )
        imports = {kind: signature(path) for kind, path in feature_paths.imports.items()}
        settings: dict[str, JsonValue] = {
            "model": model_identity(folder),
            "precision": allowance.precision,
            "imports": dict(imports) or None,
        }
        spec = self.model.spec
        used = spec.versions | versions_of(spec.features, self.model.extraction)
        self.scores = Recipe("scores", settings | _keyed_versions(used), folder.name)
        used["embedding"] = VERSIONS["embedding"]  # a pooled model is explained by residue
        self._explanations = Recipe("explanations", settings | _keyed_versions(used), folder.name)

    def problem_with(self, protein: Isoform) -> str:
        if len(protein.sequence) <= _LONGEST_WITH_CONTACTS:
            return ""
        if any(feature.kind == "contacts" for feature in self.model.spec.features):
            return f"longer than this model's limit of {_LONGEST_WITH_CONTACTS:,} residues"
        return ""

    def unscored(self, proteins: Sequence[Isoform]) -> list[Isoform]:
        """If there are any, all that scoring them needs is found, or downloaded, now."""
        missing = self._to_compute(self.scores, proteins)
        if missing:
            extraction, feature_paths = self.model.extraction, self._feature_paths
            feature_paths.check(extraction)
            if extraction.pssm and "pssm" not in feature_paths.imports:
                database_path(extraction.pssm, feature_paths.database)
        return missing

    def score_sequences(self, proteins: Sequence[Isoform], explained: int = 0) -> SequenceScores:
        """The `explained` best are explained in the same pass of the language model."""
        missing = self.unscored(proteins)
        if 0 < len(missing) < len(proteins):
            done = len(proteins) - len(missing)
            log.info(f"Resuming: {done:,} of {len(proteins):,} are scored already")
        self._run(missing, explained)
        sequence_scores, calibration = {}, self.model.calibration
        for key, entry in self._store.shelf(self.scores).read(protein.key for protein in proteins):
            log_odds, lacks_hits = entry["values"].tolist()
            trained_as = self._trained_as(key)
            remarks = ["no PSI-BLAST hit"] if lacks_hits else []
            if trained_as:
                remarks.append(f"in the training set as a {trained_as}")
            probability = float(calibration.probability(np.array(log_odds)))
            is_called = log_odds > calibration.threshold
            sequence_scores[key] = SequenceScore(
                log_odds, probability, is_called, "; ".join(remarks), trained_as
            )
        return SequenceScores(sequence_scores)

    def explain(self, proteins: Sequence[Isoform]) -> dict[str, Explanation]:
        """By key. Only one that an earlier run scored without explaining it is run again."""
        missing = self._to_compute(self._explanations, proteins)
        self._run(missing, explained=len(missing))
        explanations = {}
        keys = [protein.key for protein in proteins]
        for key, entry in self._store.shelf(self._explanations).read(keys):
            nearest = zip(entry["neighbours"].tolist(), entry["similarities"].tolist(), strict=True)
            neighbours = [Neighbour(self.model.training[row], cosine) for row, cosine in nearest]
            explanations[key] = Explanation(entry["contributions"], neighbours)
        return explanations

    def _to_compute(self, recipe: Recipe, proteins: Sequence[Isoform]) -> list[Isoform]:
        missing = set(self._store.shelf(recipe).to_compute(protein.key for protein in proteins))
        return [protein for protein in proteins if protein.key in missing]

    def _run(self, proteins: Sequence[Isoform], explained: int) -> None:
        if not proteins:
            return
        from rhizoflow.prediction.scorer import Scorer  # it imports torch; planning must not

        compute = self._allowance.compute(self.model.extraction.suits_bfloat16)
        scorer = Scorer(self.model, self._feature_paths, compute)
        with (
            self._store.writer(self.scores, compute.describe()) as scores,
            self._store.writer(self._explanations, compute.describe()) as explanations,
        ):
            for key, score, explanation in scorer.score(proteins, explained):
                scores.add(key, score)
                if explanation:
                    explanations.add(key, explanation)

    def _trained_as(self, key: str) -> str:
        row = self.model.training_row(key)
        if row is None:
            return ""
        return "positive" if self.model.training[row].label else "negative"
