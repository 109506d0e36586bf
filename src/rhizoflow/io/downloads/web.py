"""HTTP: asking again when a service fails, and going on from where a download stopped."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import MaxRetryError

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.io.files.atomic import digest
from rhizoflow.progress import SECONDS_BETWEEN_LINES

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 4
BACKOFF_SECONDS = 1.0
TIMEOUT_SECONDS = 60  # of silence
_USER_AGENT = f"rhizoflow/{__version__}"
_BLOCK = 1 << 16  # a stall loses the block under way
_LEFT_OVER = ".unfinished-"  # followed by the version of the server's file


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


def _broke_off(error: requests.RequestException) -> bool:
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
            if not _broke_off(error):
                status = getattr(error.response, "status_code", None)
                cause = f"HTTP status {status}" if status else type(error).__name__
                break
            cause = "the reply stalled or was cut short"
    raise Unavailable(url, cause)


def transfer(url: str, scratch: Path) -> None:
    """Fill `scratch`. If that fails, the bytes so far are left beside it for the next call."""
    download = _Download(url, scratch)
    try:
        download.finish()
    except BaseException:
        if download.version and download.size:
            scratch.replace(scratch.with_name(_LEFT_OVER + download.version))
        raise


class _Download:
    def __init__(self, url: str, scratch: Path) -> None:
        self._url, self._scratch = url, scratch
        self.version = ""  # of the server's file; without one, the bytes cannot be added to
        for left_over in scratch.parent.glob(f"{_LEFT_OVER}*"):
            # Renaming claims the bytes, so that two commands never append to one file.
            with suppress(FileNotFoundError):
                left_over.replace(scratch)
                self.version = left_over.name.removeprefix(_LEFT_OVER)

    @property
    def size(self) -> int:
        return self._scratch.stat().st_size if self._scratch.exists() else 0

    def finish(self) -> None:
        """A break costs none of the caller's attempts, as long as each try gets further."""
        with open_session() as session:
            while True:
                size_before = self.size
                try:
                    return self._get_the_rest(session)
                except requests.RequestException as error:
                    if not (_broke_off(error) and self.version and self.size > size_before):
                        raise

    def _get_the_rest(self, session: requests.Session) -> None:
        start = self.size if self.version else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        with session.get(self._url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as reply:
            if start and reply.status_code in (206, 416):
                continues = reply.headers.get("Content-Range", "").startswith(f"bytes {start}-")
                if not continues or _version(reply) != self.version:
                    self.version = ""
                    raise BadReply("the file has changed on the server")
                log.info(f"Going on from {start / 1e6:,.1f} MB")
                self._save(reply, "ab")
            else:
                reply.raise_for_status()
                self.version = _version(reply)
                self._save(reply, "wb")

    def _save(self, reply: requests.Response, mode: str) -> None:
        reported = time.monotonic()
        with self._scratch.open(mode) as file:
            for block in reply.iter_content(_BLOCK):
                file.write(block)
                if time.monotonic() - reported > SECONDS_BETWEEN_LINES:
                    log.info(f"Downloaded {file.tell() / 1e6:,.0f} MB")
                    reported = time.monotonic()


def _version(reply: requests.Response) -> str:
    stamp = reply.headers.get("ETag") or reply.headers.get("Last-Modified")
    # A range counts the bytes as sent, and an encoded reply is saved decoded.
    is_encoded = reply.headers.get("Content-Encoding", "identity") != "identity"
    return digest(stamp) if stamp and not is_encoded else ""
