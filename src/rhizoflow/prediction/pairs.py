"""Scoring pairs with an exported model. Each protein is embedded once."""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rhizoflow.compute import available_cores, choose_compute
from rhizoflow.dataset.genes import NOT_FOUND, GeneIndex
from rhizoflow.errors import UserError, some_of
from rhizoflow.features.language.extraction import extract_into
from rhizoflow.features.recipes import language_recipe
from rhizoflow.features.source import Location, StoredFeatures
from rhizoflow.io.fasta import Record, read_fasta
from rhizoflow.io.pairs import read_pairs
from rhizoflow.io.sequences import pair_key
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_PAIR_MODEL
from rhizoflow.models.calibration import log_odds
from rhizoflow.models.folder import ExportedModel
from rhizoflow.models.pairs.kernel import PairKernel
from rhizoflow.prediction.supplies import Supplies


class PairScorer:
    """A model and the proteins of one FASTA file."""

    def __init__(
        self,
        proteins: Path,
        store: Store,
        model: Path | str | None = None,
        supplies: Supplies | None = None,
        threads: int | None = None,
        precision: str = "auto",
    ) -> None:
        self.exported = ExportedModel.load(Path(model or SHIPPED_PAIR_MODEL), of_pairs=True)
        self.fasta, self.records = proteins, {record.id: record for record in read_fasta(proteins)}
        self.key_of = {name: record.key for name, record in self.records.items()}
        self.index = GeneIndex(self.records.values())
        self.compute = choose_compute(threads or available_cores(), precision)
        self.model = PairKernel(self.exported.spec, self.compute)
        (self.fitted,) = self.exported.members
        self._store, self._supplies, self._precision = store, supplies or Supplies(), precision
        keys = list(self.key_of.values())
        self._training_row = dict(zip(keys, self.exported.rows_of(keys), strict=True))
        pairs = self.exported.atlas["pairs"].tolist()
        self._trained_as = {frozenset(ends): label for *ends, label in pairs}

    def find(self, names: Iterable[str]) -> Record | None:
        return self.records.get(self.index.find_any(names).protein)

    def embed(self, ids: Collection[str]) -> StoredFeatures:
        sequences = {self.key_of[name]: self.records[name].sequence for name in ids}
        (weights,) = self._supplies.weights(self.exported.extraction).values()
        recipes = {f: language_recipe(f, weights, self._precision) for f in self.model.features}
        extract_into(self._store, recipes, weights, sequences, self.compute)
        locations = {feature.name: Location(recipe) for feature, recipe in recipes.items()}
        return StoredFeatures(sequences, self._store, locations)

    def familiarity(self, first: str, second: str) -> tuple[int, str]:
        """How many of two records the model was trained on, and what to note of their pair."""
        keys = self.key_of[first], self.key_of[second]
        rows = [self._training_row[key] for key in keys]
        label = self._trained_as.get(frozenset(rows))
        remarks = (
            "self pair" if keys[0] == keys[1] else "",
            "" if label is None else f"in the training set as a {('negative', 'positive')[label]}",
        )
        return sum(row is not None for row in rows), "; ".join(filter(None, remarks))


def score_pairs(scorer: PairScorer, path: Path) -> pd.DataFrame:
    """A row for every input row, in order."""
    find, keys, used = cache(scorer.find), [], set()
    rows: list[tuple[Any, ...]] = []
    for row in read_pairs(path, labelled=False):
        shown, records = ["".join(names[:1]) for names in row.names], list(map(find, row.names))
        problems = [
            f"{name}: {record.problem if record else NOT_FOUND}" if name else "an ID is missing"
            for name, record in zip(shown, records, strict=True)
            if not record or record.problem
        ]
        if problems:
            rows.append((*shown, "; ".join(dict.fromkeys(problems)), None))
            keys.append("")
            continue
        ids = [record.id for record in records if record]
        seen, note = scorer.familiarity(*ids)
        rows.append((*shown, note, seen))
        keys.append(pair_key(*(scorer.key_of[name] for name in ids)))
        used.update(ids)
    if not used:
        raise UserError(
            f"{path}: none of its pairs can be scored ({some_of((row[2] for row in rows), 2)}). "
            f"The IDs in {scorer.fasta} look like {some_of(scorer.records, 3)}."
        )
    distinct = sorted(set(keys) - {""})  # so A-B and B-A get the very same number
    inputs = list(scorer.model.load(scorer.embed(used), distinct).values())
    raw = log_odds(scorer.model.score(scorer.fitted, inputs))
    probability = dict(zip(distinct, scorer.exported.calibration.probability(raw), strict=True))
    table = pd.DataFrame(rows, columns=["protein_a", "protein_b", "note", "seen_in_training"])
    table.insert(2, "probability", [probability.get(key, np.nan) for key in keys])
    return table.astype({"seen_in_training": "Int64"})
