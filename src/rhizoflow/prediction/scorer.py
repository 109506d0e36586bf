"""The one loop that scores proteins with an exported model."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from rhizoflow.compute import Compute
from rhizoflow.features.descriptors import describe_proteins
from rhizoflow.features.imported import ImportMaker, find_files
from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.making import Maker, make_in_memory
from rhizoflow.features.paths import FeaturePaths
from rhizoflow.features.pssm.maker import PssmMaker
from rhizoflow.features.source import PSSM, Feature, FeaturesInMemory
from rhizoflow.genes.gene import Isoform
from rhizoflow.io.store.shelves import Entry
from rhizoflow.models.base import build_exportable
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel
from rhizoflow.models.neighbours import ProteinMap, mapped_features
from rhizoflow.prediction.database import database_index
from rhizoflow.progress import track

NEIGHBOURS_SHOWN = 3


class Scored(NamedTuple):
    """As the store keeps it."""

    key: str
    score: Entry  # the raw log-odds, and whether PSI-BLAST found nothing
    explanation: Entry | None


class Scorer:
    def __init__(
        self, exported: ExportedModel[ProteinMap], paths: FeaturePaths, compute: Compute
    ) -> None:
        self._exported, self._paths, self._compute = exported, paths, compute
        self._model = build_exportable(exported.spec, compute)

    def score(self, proteins: Sequence[Isoform], explained: int = 0) -> Iterator[Scored]:
        """In order. A protein is also explained if it is among the `explained` best so far."""
        features = self._model.features + (self._model.explaining_features if explained else ())
        sequences = {protein.key: protein.sequence for protein in proteins}
        batches = make_in_memory(self._makers(features, proteins), sequences)
        with threadpool_limits(1):
            yield from track(self._score_batches(batches, explained), len(sequences), "Scoring")

    def _makers(self, features: Iterable[Feature], proteins: Sequence[Isoform]) -> list[Maker]:
        """They give new proteins their features, as the model's were made in training."""
        extraction, threads = self._exported.extraction, self._compute.threads
        makers: list[Maker] = []
        by_language_model = defaultdict(list)
        for feature in dict.fromkeys(features):
            if folder := self._paths.imports.get(feature.kind):
                ids = [protein.id for protein in proteins]
                files = find_files(feature.kind, folder, ids, allow_missing=False)
                by_key = {protein.key: files[protein.id] for protein in proteins}
                makers.append(ImportMaker(feature, by_key, extraction.imported_width))
            elif feature == PSSM:
                assert extraction.pssm is not None
                index = database_index(extraction.pssm, self._paths.database, threads)
                makers.append(PssmMaker(index, extraction.pssm, threads))
            elif feature.model:
                by_language_model[feature.model].append(feature)
        weights = self._paths.weights(extraction, download=False)
        for name, of_one_pass in by_language_model.items():
            makers.append(LanguageMaker(weights[name], of_one_pass, self._compute))
        return makers

    def _score_batches(
        self, batches: Iterable[FeaturesInMemory], explained: int
    ) -> Iterator[Scored]:
        best: list[float] = []
        for batch in batches:
            scores = self._log_odds(batch)
            best = heapq.nlargest(explained, [*best, *scores])
            for key, score in zip(batch.sequences, scores, strict=True):
                lacks_hits = PSSM in batch.entries and not batch.entry(PSSM, key)["has_hits"]
                explanation = self._explain(batch, key) if score in best else None
                yield Scored(key, {"values": np.array([score, lacks_hits])}, explanation)

    def _log_odds(self, batch: FeaturesInMemory) -> np.ndarray:
        loaded = self._model.load(batch, list(batch.sequences))
        inputs = [loaded[key] for key in batch.sequences]
        by_member = [self._model.score(fitted, inputs) for fitted in self._exported.members]
        return np.asarray(log_odds(np.stack(by_member)).mean(axis=0))

    def _explain(self, batch: FeaturesInMemory, key: str) -> Entry:
        exported = self._exported
        by_member = [self._model.explain(fitted, batch, key) for fitted in exported.members]
        descriptor = describe_proteins(batch, mapped_features(exported.spec), [key])[key]
        rows, similarities = exported.overview.nearest(descriptor, NEIGHBOURS_SHOWN)
        contributions = np.mean(by_member, axis=0)
        return {"contributions": contributions, "neighbours": rows, "similarities": similarities}
