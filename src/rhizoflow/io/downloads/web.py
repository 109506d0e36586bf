"""Asking a web service, and asking again when it fails."""

import time
from collections.abc import Callable
from typing import TypeVar

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import MaxRetryError

from rhizoflow import __version__
from rhizoflow.errors import UserError

T = TypeVar("T")

ATTEMPTS = 4
BACKOFF_SECONDS = 1.0
TIMEOUT_SECONDS = 60  # of silence
_GLANCE_SECONDS = 3
_USER_AGENT = f"rhizoflow/{__version__}"


class BadReply(UserError):
    """A reply that is cut short or is not what was asked for. Asking again may help."""


class Unavailable(UserError):
    """Asking again has not helped."""

    def __init__(self, url: str, cause: str) -> None:
        super().__init__(
            f"Could not download {url} ({cause}). Try again where there is internet, "
            "or give a local file in its place."
        )
        self.cause = cause


def open_session() -> requests.Session:
    retry = Retry(
        total=ATTEMPTS,
        backoff_factor=BACKOFF_SECONDS,
        status_forcelist=(429, 500, 502, 503, 504),
        raise_on_status=False,
    )
    session = requests.Session()
    session.headers["User-Agent"] = _USER_AGENT
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def stated_size(url: str) -> int | None:
    """In bytes, if the server says so at once."""
    headers = {"User-Agent": _USER_AGENT, "Accept-Encoding": "identity"}
    try:
        reply = requests.head(url, headers=headers, timeout=_GLANCE_SECONDS, allow_redirects=True)
        return int(reply.headers["Content-Length"]) if reply.ok else None
    except (requests.RequestException, KeyError, ValueError):
        return None


def broke_off(error: requests.RequestException) -> bool:
    """Whether a reply had begun, and then stalled or ended early."""
    if isinstance(error, requests.ConnectionError):
        return not any(isinstance(reason, MaxRetryError) for reason in error.args)
    return isinstance(
        error, requests.exceptions.ChunkedEncodingError | requests.exceptions.ContentDecodingError
    )


def with_retries(url: str, attempt: Callable[[], T]) -> T:
    """The session retries refusals. This also retries a body that goes wrong half-way."""
    for attempts_made in range(ATTEMPTS):
        time.sleep(BACKOFF_SECONDS * attempts_made)
        try:
            return attempt()
        except BadReply as error:
            cause = str(error)
        except requests.RequestException as error:
            if not broke_off(error):
                status = getattr(error.response, "status_code", None)
                cause = f"HTTP status {status}" if status else type(error).__name__
                break
            cause = "the reply stalled or was cut short"
    raise Unavailable(url, cause)
