"""The one exception for mistakes that a user can put right."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rhizoflow.locations import IS_COMPLETE

log = logging.getLogger(__name__)

MISTAKE_PREFIX = "rhizoflow: error: "
MISTAKE_EXIT_CODE = 2
RUN_AGAIN = "Run again to compute what is lost."


class UserError(Exception):
    """Shown as one line, without a traceback. The message names the file, record and cause."""


class LostEntries(UserError):
    """The store lacks what it had, or had it damaged. `rhizoflow run` then plans again."""

    def __init__(self, folder: object, lost: str) -> None:
        super().__init__(f"{folder} has lost {lost}. {RUN_AGAIN}")


class NeedsCompletePackage(UserError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} needs the complete package, and rhizoflow-predict has only the predictors. "
            "In a clone of Rhizoflow, run `pip uninstall rhizoflow-predict`, then `pip install .`"
        )


@contextmanager
def naming_the_missing_package() -> Iterator[None]:
    """The light package has all the source, but not the libraries that some models import."""
    try:
        yield
    except ModuleNotFoundError as missing:
        if IS_COMPLETE:
            raise
        raise NeedsCompletePackage(f"This uses {missing.name}, so it") from None


@contextmanager
def exit_on_mistake() -> Iterator[None]:
    """Turn a `UserError`, or a file that the system refuses, into one line and exit code 2."""
    try:
        with naming_the_missing_package():
            yield
    except (UserError, OSError) as mistake:
        log.error(MISTAKE_PREFIX + " ".join(str(mistake).splitlines()))
        raise SystemExit(MISTAKE_EXIT_CODE) from None


def some_of(names: Iterable[object], limit: int = 5) -> str:
    """A list short enough for a message."""
    listed = [str(name)[:60] for name in names]
    rest = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + rest
