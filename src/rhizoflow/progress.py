"""Progress as plain lines, which stay readable in a log and when jobs run side by side."""

import sys
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 15


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def track(results: Iterable[T], total: int, what: str) -> Iterator[T]:
    """Pass `results` through, reporting the count and the time left."""
    started = first = reported = time.monotonic()
    for done, result in enumerate(results, start=1):
        now = time.monotonic()
        if done == total:
            say(f"{what}: {total:,} done in {timedelta(seconds=round(now - started))}")
        elif done == 1:  # it also paid for setting up, so the rate is taken from here on
            first = reported = now
        elif now - reported > SECONDS_BETWEEN_LINES:
            left = timedelta(seconds=round((now - first) / (done - 1) * (total - done)))
            say(f"{what}: {done:,} of {total:,}, about {left} left")
            reported = now
        yield result
