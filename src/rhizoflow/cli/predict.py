"""The files that `rhizoflow predict` and `predict-pairs` write."""

import logging
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from rhizoflow.errors import UserError
from rhizoflow.io.results import write_table
from rhizoflow.io.store import Store
from rhizoflow.models.calibration import Calibration
from rhizoflow.prediction.pipeline import Pipeline, Request
from rhizoflow.prediction.table import score_table, summary
from rhizoflow.report.shortlist_page import write_shortlist

log = logging.getLogger(__name__)


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Find out now, not after hours, that a result has nowhere to go."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise UserError(f"{path} is named twice. Writing it would destroy the other file.")
        if path.exists() and not path.is_file():
            raise UserError(f"{path} is not a plain file. Give the name of the file to write.")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise UserError(f"{path}: no permission to write in its folder.")
        taken.add(path.resolve())


@contextmanager
def resumable(output: Path, kept: Path | None = None) -> Iterator[Store]:
    """A store beside the output, which stays only until the output is written."""
    unfinished = output.with_name(f"{output.name}.rhizoflow-partial")
    yield Store(kept or unfinished)
    if unfinished.exists():
        shutil.rmtree(unfinished)


def write_prediction(request: Request, output: Path, report: Path | None) -> None:
    with resumable(output) as store:
        prediction = Pipeline(request, store).run()
        write_table(output, score_table(prediction))
        if report:
            write_shortlist(report, prediction)
    log.info(f"{summary(prediction)} Wrote {output}.")


def write_pairs(table: pd.DataFrame, calibration: Calibration, output: Path) -> None:
    write_table(output, table)
    log.info(
        f"Scored {table['probability'].count():,} of {len(table):,} rows. Probabilities assume "
        f"that {calibration.prevalence:.1%} of pairs interact; among all pairs of "
        f"a proteome far fewer do, so use them to rank. Wrote {output}."
    )
