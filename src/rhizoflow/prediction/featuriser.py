"""New proteins' features, made as the model's were and kept only as long as they are needed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from rhizoflow.compute import Compute
from rhizoflow.features.imported import find_files, read_imported
from rhizoflow.features.language.extraction import Extractor
from rhizoflow.features.language.weights import Weights
from rhizoflow.features.pssm.database import Index, build_index, find_index
from rhizoflow.features.pssm.search import PREFILTER_BATCH_PER_THREAD, compute_pssms
from rhizoflow.features.source import Feature, FeaturesInMemory
from rhizoflow.io.store import Entry, Store
from rhizoflow.locations import cache_folder
from rhizoflow.prediction.queries import Window
from rhizoflow.prediction.supplies import Supplies

T = TypeVar("T")

WINDOWS_AT_ONCE = 64


def in_runs(values: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(values)
    return iter(lambda: list(islice(remaining, size)), [])


class Featuriser:
    def __init__(
        self,
        features: Sequence[Feature],
        extraction: Mapping[str, Any],
        supplies: Supplies,
        weights: Mapping[str, Weights],
        compute: Compute,
    ) -> None:
        self._features, self._extraction = list(dict.fromkeys(features)), extraction
        self._supplies, self._compute = supplies, compute
        computed = [f for f in self._features if f.model and f.kind not in supplies.imports]
        self._extractors = [
            Extractor(weights[name], [f for f in computed if f.model == name], compute)
            for name in dict.fromkeys(feature.model for feature in computed)
        ]

    def stream(self, windows: Iterable[Window]) -> Iterator[FeaturesInMemory]:
        """The features of a few windows at a time, in order."""
        is_fast = (self._extraction["pssm"] or {}).get("engine") == "fast"
        block_size = (
            PREFILTER_BATCH_PER_THREAD * self._compute.threads if is_fast else WINDOWS_AT_ONCE
        )
        for block in in_runs(windows, block_size):
            pssms = self._pssms(block)
            for run in in_runs(block, WINDOWS_AT_ONCE):
                sequences = {window.key: window.sequence for window in run}
                entries = {feature: self._imported(feature, run) for feature in self._features}
                if pssms:
                    entries[Feature("pssm")] = pssms
                for extractor in self._extractors:
                    for key, own in zip(
                        sequences, extractor.extract(sequences.values()), strict=True
                    ):
                        for feature, entry in own.items():
                            entries[feature][key] = entry
                yield FeaturesInMemory(sequences, entries)

    def _pssms(self, block: list[Window]) -> dict[str, Entry]:
        if Feature("pssm") not in self._features or "pssm" in self._supplies.imports:
            return {}
        used, sequences = self._extraction["pssm"], [window.sequence for window in block]
        pssms = compute_pssms(
            sequences, self._index, used["iterations"], used["evalue"], self._compute.threads
        )
        return {window.key: pssm.entry for window, pssm in zip(block, pssms, strict=True)}

    @cached_property
    def _index(self) -> Index:
        """The index that training left, or else one in the user's cache."""
        used = self._extraction["pssm"]
        identity, clustered = used["identity"], used["engine"] == "fast"
        if index := find_index(Store(used["store"]), identity, clustered):
            return index
        database = self._supplies.database_path(self._extraction)
        assert database is not None
        store = Store(cache_folder() / "store")
        return build_index(store, database, identity, clustered, self._compute.threads)

    def _imported(self, feature: Feature, run: list[Window]) -> dict[str, Entry]:
        folder: Path | None = self._supplies.imports.get(feature.kind)
        if folder is None:
            return {}
        files = find_files(feature.kind, folder, [w.protein for w in run], allow_missing=False)
        width = self._extraction["imported_width"]
        return {
            w.key: read_imported(feature.kind, files[w.protein], w.sequence, width) for w in run
        }
