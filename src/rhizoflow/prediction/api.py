"""Prediction from Python."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from rhizoflow.genes.proteome import read_proteome
from rhizoflow.hardware import Allowance, available_cores
from rhizoflow.io.store import Store
from rhizoflow.locations import SHIPPED_MODEL, SHIPPED_PAIR_MODEL
from rhizoflow.prediction.pair_scorer import PairScorer
from rhizoflow.prediction.pairs import score_pairs
from rhizoflow.prediction.partners import rank_partners
from rhizoflow.prediction.pipeline import Pipeline, Request
from rhizoflow.prediction.table import score_table
from rhizoflow.prediction.whereabouts import Whereabouts

PathLike = Path | str


def predict(
    proteins: PathLike,
    model: PathLike | None = None,
    genes: PathLike | None = None,
    *,
    store: PathLike | None = None,
    whereabouts: Whereabouts | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """A row for every record of a FASTA file, or for every gene of a list.

    Without `model`, the shipped one is used. With a `store` folder, scores are kept there and
    a later call computes only what is new.
    """
    request = Request(
        proteins=Path(proteins),
        model=Path(model or SHIPPED_MODEL),
        genes=Path(genes) if genes else None,
        whereabouts=whereabouts or Whereabouts(),
        allowance=Allowance(threads or available_cores(), precision),
    )
    with _library_call(store) as working_store:
        return score_table(Pipeline(request, working_store).run())


def predict_pairs(
    pairs: PathLike,
    proteins: PathLike,
    model: PathLike | None = None,
    *,
    store: PathLike | None = None,
    whereabouts: Whereabouts | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """A row for every row of a pair table. The keyword options are those of `predict`."""
    with _library_call(store) as working_store:
        scorer = _pair_scorer(model, working_store, whereabouts, threads, precision)
        return score_pairs(scorer, read_proteome(Path(proteins)), Path(pairs))


def predict_partners(
    shortlist: PathLike,
    proteome: PathLike,
    model: PathLike | None = None,
    *,
    candidates: int | None = None,
    top: int = 20,
    store: PathLike | None = None,
    whereabouts: Whereabouts | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """An edge from each candidate to each of its `top` likeliest partners."""
    with _library_call(store) as working_store:
        scorer = _pair_scorer(model, working_store, whereabouts, threads, precision)
        return rank_partners(
            scorer, read_proteome(Path(proteome)), Path(shortlist), candidates, top
        )


def _pair_scorer(
    model: PathLike | None,
    store: Store,
    whereabouts: Whereabouts | None,
    threads: int | None,
    precision: str,
) -> PairScorer:
    allowance = Allowance(threads or available_cores(), precision)
    return PairScorer(
        Path(model or SHIPPED_PAIR_MODEL), store, whereabouts or Whereabouts(), allowance
    )


@contextmanager
def _library_call(store: PathLike | None) -> Iterator[Store]:
    """The store to work in. A caller who uses torch gets their number of threads back."""
    torch = sys.modules.get("torch")  # imported only for a model that needs it
    callers_threads = torch.get_num_threads() if torch else available_cores()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield Store(store or scratch)
    finally:
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(callers_threads)
