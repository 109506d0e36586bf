"""The files that `rhizoflow predict` and `predict-pairs` write."""

import gc
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from rhizoflow.cli.resuming import resumable
from rhizoflow.io.outputs import PAGE, Output, check_outputs
from rhizoflow.io.tables.results import write_table
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.prediction.request import PairRequest, Request
from rhizoflow.prediction.summary import closing_lines
from rhizoflow.prediction.table import SCORES, score_table

log = logging.getLogger(__name__)


def write_prediction(options: Mapping[str, object], output: Path, report: Path | None) -> None:
    request = Request.from_options({**options, "for_page": bool(report)})
    table, page = Output(output, SCORES), Output(report, PAGE) if report else None
    check_outputs([table, page], request.inputs)
    with resumable(table) as store:
        with _without_collector():
            pipeline = Pipeline(request, store)
        prediction = pipeline.run()
        with table.staged() as table_path:  # so a failure leaves the earlier table with its page
            write_table(table_path, score_table(prediction))
            if page:
                from rhizoflow.report.shortlist.page import write_shortlist  # slow to import

                with page.staged() as page_path:
                    write_shortlist(page_path, prediction)
    written = f"{table} and {page}" if page else table
    log.info("\n".join([*closing_lines(prediction), f"Wrote {written}."]))


@contextmanager
def _without_collector() -> Iterator[None]:
    """A proteome is millions of objects that last. Searching them for cycles only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def write_pairs(options: Mapping[str, object], output: Path, store: Path | None) -> None:
    from rhizoflow.prediction.partners import PAIRS, pair_table  # slow to import

    request, table = PairRequest.from_options(options), Output(output, PAIRS)
    check_outputs([table], request.inputs)
    with resumable(table, store) as working_store:
        rows, prevalence = pair_table(request, working_store)
        with table.staged() as path:
            write_table(path, rows)
    log.info(
        f"Scored {rows['probability'].count():,} of {len(rows):,} rows. Probabilities assume "
        f"that {prevalence:.1%} of pairs interact; among all pairs of "
        f"a proteome far fewer do, so use them to rank. Wrote {table}."
    )
