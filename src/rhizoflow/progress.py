"""Progress as plain lines, which stay readable in a log and when jobs run side by side."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import accumulate
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 15


@contextmanager
def messages_to(handler: logging.Handler, source: str = "rhizoflow") -> Iterator[None]:
    """Send a logger's messages to `handler`, for the length of a command or a job."""
    logger = logging.getLogger(source)
    earlier_level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(earlier_level)


def track(results: Iterable[T], total: int, what: str, costs: Sequence[int] = ()) -> Iterator[T]:
    """Pass `results` through, reporting the count and the time left.

    Results that come in order of size need their `costs`, or the estimate would be far too low.
    """
    spent = list(accumulate(costs)) or range(1, total + 1)
    started = first = reported = time.monotonic()
    for done, result in enumerate(results, start=1):
        now, progress = time.monotonic(), {"share_done": spent[done - 1] / spent[-1]}
        if done == total:
            took = timedelta(seconds=round(now - started))
            log.info(f"{what}: {total:,} done in {took}", extra=progress)
        elif done == 1:  # it also paid for setting up, so the rate is taken from here on
            first = reported = now
        elif now - reported > SECONDS_BETWEEN_LINES:
            rate = (spent[done - 1] - spent[0]) / (now - first)
            left = timedelta(seconds=round((spent[-1] - spent[done - 1]) / rate))
            log.info(f"{what}: {done:,} of {total:,}, about {left} left", extra=progress)
            reported = now
        yield result
