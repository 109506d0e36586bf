"""The files that `rhizoflow predict` and `predict-pairs` write."""

import logging

import pandas as pd

from rhizoflow.cli.resuming import resumable
from rhizoflow.io.outputs import Output
from rhizoflow.io.tables.results import write_table
from rhizoflow.models.calibration import Calibration
from rhizoflow.prediction.pipeline import Pipeline, Request
from rhizoflow.prediction.summary import best_genes, summary
from rhizoflow.prediction.table import score_table

log = logging.getLogger(__name__)


def write_prediction(request: Request, output: Output, report: Output | None) -> None:
    with resumable(output) as store:
        prediction = Pipeline(request, store).run()
        with output.staged() as table:  # so a failure leaves the earlier table with its page
            write_table(table, score_table(prediction))
            if report:
                from rhizoflow.report.shortlist.page import write_shortlist  # slow to import

                with report.staged() as page:
                    write_shortlist(page, prediction)
    written = f"{output} and {report}" if report else output
    log.info("\n".join([summary(prediction), *best_genes(prediction), f"Wrote {written}."]))


def write_pairs(table: pd.DataFrame, calibration: Calibration, output: Output) -> None:
    with output.staged() as path:
        write_table(path, table)
    log.info(
        f"Scored {table['probability'].count():,} of {len(table):,} rows. Probabilities assume "
        f"that {calibration.prevalence:.1%} of pairs interact; among all pairs of "
        f"a proteome far fewer do, so use them to rank. Wrote {output}."
    )
