"""Requests to UniProt's REST service. Only whole, well-formed replies get through."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import requests

from rhizoflow.errors import UserError
from rhizoflow.io.downloads import web
from rhizoflow.io.downloads.addresses import STREAM_ERROR

log = logging.getLogger(__name__)

T = TypeVar("T")

PAGE_SIZE = 500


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

        def read_page(url: str, parameters: dict[str, str]) -> tuple[list[str], requests.Response]:
            reply = self._request(url, parameters)
            if reply.status_code == 400:
                raise UserError(f"UniProt rejects the query {query}: {reply.text[:300]}")
            reply.raise_for_status()
            return split(reply.text), reply

        def read_all_pages() -> list[str]:
            url = f"{self.url}/uniprotkb/search"
            entries, reply = web.with_retries(url, partial(read_page, url, parameters))
            total = int(reply.headers.get("x-total-results", 0))
            while url := reply.links.get("next", {}).get("url", ""):
                page, reply = web.with_retries(url, partial(read_page, url, {}))
                entries += page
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
