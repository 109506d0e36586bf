"""Scoring a FASTA file, from Python or the command line."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import torch

from rhizoflow.compute import available_cores, choose_compute
from rhizoflow.features.imported import find_files
from rhizoflow.io.files import signature
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_MODEL
from rhizoflow.models.folder import ExportedModel
from rhizoflow.prediction.pairs import PairScorer, score_pairs
from rhizoflow.prediction.partners import rank_partners
from rhizoflow.prediction.queries import Queries
from rhizoflow.prediction.scorer import Explanation, Scorer
from rhizoflow.prediction.supplies import Supplies
from rhizoflow.prediction.table import score_recipe, score_table
from rhizoflow.progress import track

log = logging.getLogger(__name__)


class Prediction:
    """Building one checks all its inputs, before any long work."""

    def __init__(
        self,
        proteins: Path,
        model: Path | None = None,
        genes: Path | None = None,
        supplies: Supplies | None = None,
        threads: int | None = None,
        precision: str = "auto",
    ) -> None:
        folder, supplies = model or SHIPPED_MODEL, supplies or Supplies()
        self.model = ExportedModel.load(folder)
        self.queries = Queries(proteins, genes, windowed=not supplies.imports)
        extraction = self.model.extraction
        supplies.check_imports(extraction)
        for kind, own in supplies.imports.items():
            find_files(kind, own, [r.protein for r in self.queries.rows if r.windows], False)
        if "pssm" not in supplies.imports:
            supplies.database_path(extraction)
        compute = choose_compute(threads or available_cores(), precision)
        self._scorer = Scorer(self.model, supplies, supplies.weights(extraction), compute)
        imports = {kind: signature(own) for kind, own in supplies.imports.items()}
        self._recipe = score_recipe(folder, precision, imports or None)

    def run(self, store: Store) -> pd.DataFrame:
        """Only what `store` lacks is scored, so an interrupted run goes on where it stopped."""
        keys = self.queries.window_keys
        missing = store.shelf(self._recipe).lacking(keys)
        if len(missing) < len(keys):
            log.info(f"Resuming: {len(keys) - len(missing):,} of {len(keys):,} are scored already")
        scores = self._scorer.score(self.queries.windows(missing))
        with store.writer(self._recipe) as writer:
            for key, entry in track(scores, len(missing), "Scoring"):
                writer.add(key, entry)
        return score_table(self.queries, self.model, store.shelf(self._recipe))

    def explain(self, rows: list[int]) -> dict[int, list[Explanation]]:
        """For these rows of the table, an explanation of each window."""
        keys = {row: self.queries.rows[row].windows for row in rows}
        windows = list(self.queries.windows({key for own in keys.values() for key in own}))
        explained = {one.window.key: one for one in self._scorer.explain(windows)}
        return {row: [explained[key] for key in own] for row, own in keys.items()}


@contextmanager
def _library_call(store: Path | str | None) -> Iterator[Store]:
    """The store to work in. The caller's setting of torch's threads is put back afterwards."""
    callers_threads = torch.get_num_threads()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield Store(store or scratch)
    finally:
        torch.set_num_threads(callers_threads)


def predict(
    proteins: Path | str,
    model: Path | str | None = None,
    genes: Path | str | None = None,
    *,
    store: Path | str | None = None,
    supplies: Supplies | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """A row for every record of a FASTA file, or for every gene of a list.

    Without `model`, the shipped one is used. With a `store` folder, scores are kept there and
    a later call computes only what is new.
    """
    model_path, genes_path = (Path(path) if path else None for path in (model, genes))
    with _library_call(store) as own:
        job = Prediction(Path(proteins), model_path, genes_path, supplies, threads, precision)
        return job.run(own)


def predict_pairs(
    pairs: Path | str,
    proteins: Path | str,
    model: Path | str | None = None,
    *,
    store: Path | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for every row of a pair table. The keyword options are those of `predict`."""
    with _library_call(store) as own:
        return score_pairs(PairScorer(Path(proteins), own, model, **options), Path(pairs))


def predict_partners(
    shortlist: Path | str,
    proteome: Path | str,
    model: Path | str | None = None,
    *,
    candidates: int | None = None,
    top: int = 20,
    store: Path | str | None = None,
    **options: Any,
) -> pd.DataFrame:
    """An edge from each candidate to each of its `top` likeliest partners."""
    with _library_call(store) as own:
        scorer = PairScorer(Path(proteome), own, model, **options)
        return rank_partners(scorer, Path(shortlist), candidates, top)
