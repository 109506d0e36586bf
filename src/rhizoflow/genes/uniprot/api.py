"""Requests to UniProt's REST service. Only whole, well-formed replies get through."""

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import requests

from rhizoflow.errors import UserError
from rhizoflow.io.downloads import web
from rhizoflow.io.downloads.addresses import STREAM_ERROR

log = logging.getLogger(__name__)

T = TypeVar("T")

PAGE_SIZE = 500


class _Page(NamedTuple):
    entries: list[str]
    total: int
    next_url: str


class UniProtApi:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.release = "unknown"  # as the last reply gave it
        self._session = web.open_session()

    def get(self, path: str, parse: Callable[[str], T], **parameters: str) -> T | None:
        """None if the request is bad or finds nothing. `parse` raises `BadReply` to ask again."""
        url = f"{self.url}/{path}"

        def attempt() -> T | None:
            reply = self._request(url, parameters)
            return parse(reply.text) if reply.ok else None

        return web.with_retries(url, attempt)

    def search(self, query: str, split: Callable[[str], list[str]], **parameters: str) -> list[str]:
        """Every entry that matches. `split` cuts a page into entries, or raises `BadReply`."""
        # Inactive entries are counted in the total, but have no sequence and are not sent.
        parameters |= {"query": f"({query}) AND active:true", "size": str(PAGE_SIZE)}

        def read_page(url: str, parameters: dict[str, str]) -> _Page:
            def attempt() -> _Page:
                reply = self._request(url, parameters)
                if reply.status_code == 400:
                    raise UserError(f"UniProt rejects the query {query}: {reply.text[:300]}")
                reply.raise_for_status()
                total = int(reply.headers.get("x-total-results", 0))
                return _Page(split(reply.text), total, reply.links.get("next", {}).get("url", ""))

            return web.with_retries(url, attempt)

        def read_all_pages() -> list[str]:
            entries, total, next_url = read_page(f"{self.url}/uniprotkb/search", parameters)
            while next_url:
                page = read_page(next_url, {})
                entries, next_url = entries + page.entries, page.next_url
                if len(entries) % (10 * PAGE_SIZE) == 0:
                    log.info(f"UniProt: {len(entries):,} of {total:,} entries")
            if len(entries) != total:
                raise web.BadReply(f"{len(entries):,} of {total:,} entries came")
            return entries

        return web.with_retries(f"UniProt's entries for {query}", read_all_pages)

    def _request(self, url: str, parameters: dict[str, str]) -> requests.Response:
        reply = self._session.get(url, params=parameters, timeout=web.TIMEOUT_SECONDS)
        if reply.status_code not in (400, 404):
            reply.raise_for_status()
        reply.encoding = "utf-8"
        if STREAM_ERROR in reply.text:
            raise web.BadReply("the server failed half-way")
        self.release = reply.headers.get("x-uniprot-release", self.release)
        return reply
