"""The files that `rhizoflow predict` writes."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from rhizoflow.errors import UserError
from rhizoflow.io.store import Store
from rhizoflow.io.tables import write_table
from rhizoflow.prediction.api import Prediction
from rhizoflow.prediction.table import summary
from rhizoflow.progress import say
from rhizoflow.report.shortlist_page import write_shortlist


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


def write_prediction(prediction: Prediction, output: Path, report: Path | None) -> None:
    unfinished = output.with_name(f"{output.name}.rhizoflow-partial")
    table = prediction.run(Store(unfinished))
    write_table(output, table)
    if report:
        write_shortlist(report, prediction, table)
    shutil.rmtree(unfinished)
    say(f"{summary(table, prediction.model)} Wrote {output}.")
