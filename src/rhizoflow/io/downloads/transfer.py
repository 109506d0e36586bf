"""Bringing one file over HTTP, going on from where an earlier try or command stopped."""

import logging
import time
from contextlib import suppress
from pathlib import Path

import requests

from rhizoflow.io.downloads import web
from rhizoflow.io.files.atomic import digest
from rhizoflow.progress import SECONDS_BETWEEN_LINES

log = logging.getLogger(__name__)

_BLOCK = 1 << 16  # a stall loses the block under way
_LEFT_OVER = ".unfinished-"  # followed by the version of the server's file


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
        self.version = (
            ""  # of the file that the bytes are from; without one they cannot be added to
        )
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
        with web.open_session() as session:
            while True:
                size_before = self.size
                try:
                    return self._get_the_rest(session)
                except requests.RequestException as error:
                    if not (web.broke_off(error) and self.version and self.size > size_before):
                        raise

    def _get_the_rest(self, session: requests.Session) -> None:
        start = self.size if self.version else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        timeout = web.TIMEOUT_SECONDS
        with session.get(self._url, headers=headers, stream=True, timeout=timeout) as reply:
            if start and reply.status_code in (206, 416):
                continues = reply.headers.get("Content-Range", "").startswith(f"bytes {start}-")
                if not continues or _version(reply) != self.version:
                    self.version = ""
                    raise web.BadReply("the file has changed on the server")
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
