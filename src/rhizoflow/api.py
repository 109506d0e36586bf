"""Prediction from Python."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from rhizoflow.features.paths import FeaturePaths
from rhizoflow.genes.proteome import Proteome, read_proteome
from rhizoflow.hardware import Allowance, available_cores
from rhizoflow.interactions.scoring.edges import rank_partners
from rhizoflow.interactions.scoring.pairs import score_pairs
from rhizoflow.interactions.scoring.scorer import PairScorer, open_pair_scorer
from rhizoflow.io.files.pipes import forget_pipes
from rhizoflow.io.outputs import PAGE, Output, check_outputs
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import SHIPPED_MODEL, SHIPPED_PAIR_MODEL
from rhizoflow.prediction.pipeline import Pipeline, Request
from rhizoflow.prediction.table import score_table

PathLike = Path | str


def predict(
    proteins: PathLike,
    model: PathLike | None = None,
    genes: PathLike | None = None,
    *,
    region: PathLike | Sequence[PathLike] = (),
    gff: PathLike | None = None,
    names: PathLike | Sequence[PathLike] = (),
    expression: PathLike | None = None,
    partners: int = 0,
    report: PathLike | None = None,
    store: PathLike | None = None,
    feature_paths: FeaturePaths | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """The table of `rhizoflow predict`, whose options these are.

    Without `model`, the shipped one is used. With a `store` folder, a language model's scores are
    kept there, and a later call computes only what is new.
    """
    page = Output(Path(report), PAGE) if report else None
    check_outputs([page], inputs=[])
    request = Request(
        proteins=Path(proteins),
        model=Path(model or SHIPPED_MODEL),
        gff=Path(gff) if gff else None,
        names=[Path(table) for table in _one_or_more(names)],
        genes=Path(genes) if genes else None,
        regions=_one_or_more(region),
        expression=Path(expression) if expression else None,
        partners=partners,
        for_page=bool(report),
        feature_paths=feature_paths or FeaturePaths(),
        allowance=Allowance(threads or available_cores(), precision),
    )
    with _library_call(store) as working_store:
        prediction = Pipeline(request, working_store).run()
    if page:
        from rhizoflow.report.shortlist.page import write_shortlist  # slow to import

        with page.staged() as path:
            write_shortlist(path, prediction)
    return score_table(prediction)


def predict_pairs(
    pairs: PathLike,
    proteins: PathLike,
    model: PathLike | None = None,
    *,
    gff: PathLike | None = None,
    names: PathLike | Sequence[PathLike] = (),
    store: PathLike | None = None,
    feature_paths: FeaturePaths | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """A row for every row of a pair table. The keyword options are those of `predict`."""
    with _library_call(store) as working_store:
        scorer = _pair_scorer(model, working_store, feature_paths, threads, precision)
        return score_pairs(scorer, _proteome(proteins, gff, names), Path(pairs))


def predict_partners(
    shortlist: PathLike,
    proteome: PathLike,
    model: PathLike | None = None,
    *,
    candidates: int | None = None,
    top: int = 20,
    gff: PathLike | None = None,
    names: PathLike | Sequence[PathLike] = (),
    store: PathLike | None = None,
    feature_paths: FeaturePaths | None = None,
    threads: int | None = None,
    precision: str = "auto",
) -> pd.DataFrame:
    """An edge from each candidate to each of its `top` likeliest partners."""
    with _library_call(store) as working_store:
        scorer = _pair_scorer(model, working_store, feature_paths, threads, precision)
        genes = _proteome(proteome, gff, names)
        return rank_partners(scorer, genes, Path(shortlist), candidates, top)


def _proteome(
    fasta: PathLike, gff: PathLike | None, names: PathLike | Sequence[PathLike]
) -> Proteome:
    return read_proteome(Path(fasta), Path(gff) if gff else None, map(Path, _one_or_more(names)))


def _pair_scorer(
    model: PathLike | None,
    store: Store,
    feature_paths: FeaturePaths | None,
    threads: int | None,
    precision: str,
) -> PairScorer:
    allowance = Allowance(threads or available_cores(), precision)
    return open_pair_scorer(
        Path(model or SHIPPED_PAIR_MODEL), store, feature_paths or FeaturePaths(), allowance
    )


def _one_or_more(values: PathLike | Sequence[PathLike]) -> Sequence[PathLike]:
    return [values] if isinstance(values, Path | str) else values


@contextmanager
def _library_call(store: PathLike | None) -> Iterator[Store]:
    """The store to work in. A caller who uses torch gets their number of threads back."""
    torch = sys.modules.get("torch")  # imported only for a model that needs it
    callers_threads = torch.get_num_threads() if torch else available_cores()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            yield Store(store or scratch)
    finally:
        forget_pipes()
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(callers_threads)
