"""Prediction from Python. The keywords are the options of the commands."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from rhizoflow.errors import naming_the_missing_package
from rhizoflow.hardware import available_cores
from rhizoflow.io.files.pipes import forget_pipes
from rhizoflow.io.outputs import PAGE, Output, check_outputs
from rhizoflow.io.store.shelves import Store
from rhizoflow.prediction.partners import pair_table
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.prediction.request import PairRequest, Request
from rhizoflow.prediction.table import score_table

PathLike = Path | str
OneOrMore = PathLike | Sequence[PathLike]


def predict(
    proteins: PathLike,
    model: PathLike | None = None,
    genes: PathLike | None = None,
    *,
    region: OneOrMore = (),
    gwas: PathLike | None = None,
    p_value: float | None = None,
    window: int | str | None = None,
    variants: PathLike | None = None,
    gff: PathLike | None = None,
    names: OneOrMore = (),
    expression: PathLike | None = None,
    samples: PathLike | None = None,
    partners: int = 0,
    report: PathLike | None = None,
    store: PathLike | None = None,
    threads: int | None = None,
    precision: str = "auto",
    language_model: OneOrMore = (),
    database: str | None = None,
    import_pssm: PathLike | None = None,
    import_embedding: PathLike | None = None,
    import_contacts: PathLike | None = None,
) -> pd.DataFrame:
    """The table of `rhizoflow predict`.

    Without `model`, the shipped one is used. With a `store` folder, a language model's scores are
    kept there, and a later call computes only what is new.
    """
    request = Request.from_options(locals() | {"for_page": bool(report)})
    page = Output(Path(report), PAGE) if report else None
    check_outputs([page], request.inputs)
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
    names: OneOrMore = (),
    store: PathLike | None = None,
    threads: int | None = None,
    precision: str = "auto",
    language_model: OneOrMore = (),
) -> pd.DataFrame:
    """A row for every row of a pair table. The keyword options are those of `predict`."""
    request = PairRequest.from_options(locals())
    with _library_call(store) as working_store:
        return pair_table(request, working_store).rows


def predict_partners(
    shortlist: PathLike,
    proteome: PathLike,
    model: PathLike | None = None,
    *,
    candidates: int | None = None,
    top: int = 20,
    gff: PathLike | None = None,
    names: OneOrMore = (),
    store: PathLike | None = None,
    threads: int | None = None,
    precision: str = "auto",
    language_model: OneOrMore = (),
) -> pd.DataFrame:
    """An edge from each candidate to each of its `top` likeliest partners."""
    request = PairRequest.from_options(locals() | {"proteins": proteome})
    with _library_call(store) as working_store:
        return pair_table(request, working_store).rows


@contextmanager
def _library_call(store: PathLike | None) -> Iterator[Store]:
    """The store to work in. A caller who uses torch gets their number of threads back."""
    torch = sys.modules.get("torch")  # imported only for a model that needs it
    callers_threads = torch.get_num_threads() if torch else available_cores()
    try:
        with tempfile.TemporaryDirectory() as scratch, naming_the_missing_package():
            yield Store(store or scratch)
    finally:
        forget_pipes()
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(callers_threads)
