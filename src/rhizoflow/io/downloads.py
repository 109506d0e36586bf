"""Addresses: a local path, or a URL that is downloaded once, checked, and shared.

Either may end in `#sha256=DIGEST`, `#member=FILE` (one file of a tar archive), or both with `&`.
"""

import logging
import re
import shutil
import tarfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self, TypeVar
from urllib.parse import parse_qsl, unquote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from rhizoflow import __version__
from rhizoflow.errors import UserError
from rhizoflow.io.archives import open_bytes
from rhizoflow.io.files import digest, file_digest, replacing
from rhizoflow.io.text import check_is_data, require_file

log = logging.getLogger(__name__)

T = TypeVar("T")

ATTEMPTS = 4
BACKOFF_SECONDS = 1.0
TIMEOUT_SECONDS = 120
_BLOCK = 1 << 20


class Address(NamedTuple):
    place: str
    sha256: str = ""
    member: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        place, *options = re.split(r"#(?=(?:sha256|member)=)", text, maxsplit=1)
        given = dict(parse_qsl("".join(options)))
        return cls(place, given.get("sha256", "").lower(), given.get("member", ""))

    @property
    def local_path(self) -> Path | None:
        if self.place.startswith("file://"):
            return Path(unquote(urlsplit(self.place).path))
        return None if re.match(r"\w+://", self.place) else Path(self.place).expanduser()


class BadReply(UserError):
    """A reply that is cut short or is not what was asked for. Asking again may help."""


def open_session() -> requests.Session:
    retry = Retry(
        total=ATTEMPTS, backoff_factor=BACKOFF_SECONDS, status_forcelist=(429, 500, 502, 503, 504)
    )
    session = requests.Session()
    session.headers["User-Agent"] = f"rhizoflow/{__version__}"
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def with_retries(url: str, attempt: Callable[[], T]) -> T:
    """The session retries refusals. This also retries a body that goes wrong half-way."""
    for attempts_made in range(ATTEMPTS):
        time.sleep(BACKOFF_SECONDS * attempts_made)
        try:
            return attempt()
        except (BadReply, requests.exceptions.ChunkedEncodingError) as error:
            cause = str(error) if isinstance(error, BadReply) else "the reply was cut short"
        except requests.RequestException as error:
            status = getattr(error.response, "status_code", None)
            cause = f"HTTP status {status}" if status else type(error).__name__
            break
    raise UserError(
        f"Could not download {url} ({cause}). Try again where there is internet, "
        "or give a local file in its place."
    )


@dataclass
class Downloads:
    folder: Path
    used: dict[str, dict[str, str]] = field(default_factory=dict)  # by address, for provenance

    def fetch(self, text: str) -> Path:
        address = Address.parse(text)
        own_folder = self.folder / digest([address.place, address.sha256])[:16]
        path = address.local_path
        if path is None:
            path = own_folder / (Path(urlsplit(address.place).path).name or "download")
            if not path.exists():
                log.info(f"Downloading {address.place}")
                with_retries(address.place, lambda: _download(address, path))
        require_file(path)
        checksum = file_digest(path)
        if address.sha256 not in ("", checksum):
            raise UserError(f"{path}: its SHA-256 is not the one that the config gives.")
        self.used[text] = {"sha256": checksum}
        if address.member:
            return _extract(path, address.member, self.folder / checksum[:16])
        return path


def _download(address: Address, path: Path) -> None:
    headers = {"Accept-Encoding": "identity"}
    with open_session() as session, replacing(path) as scratch:
        reply = session.get(address.place, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
        reply.raise_for_status()
        with scratch.open("wb") as file:
            file.writelines(reply.iter_content(_BLOCK))
        if address.sha256:
            if file_digest(scratch) != address.sha256:
                raise BadReply("its SHA-256 is not the one that the config gives")
            return
        try:
            if not address.member and path.suffix != ".xlsx":
                check_is_data(scratch)
            with open_bytes(scratch) as stream:
                while stream.read(_BLOCK):  # gzip checks its own length and checksum at the end
                    pass
        except UserError as error:
            raise BadReply(str(error).removeprefix(f"{scratch}: ").rstrip(".")) from error


def _extract(archive: Path, member: str, folder: Path) -> Path:
    """Copy out one file. No name inside the archive is ever used as a path."""
    path = folder / Path(member).name
    if path.is_file():
        return path
    try:
        with tarfile.open(archive, "r|*") as entries:
            for entry in entries:
                is_wanted = entry.isfile() and Path(entry.name).name == path.name
                if is_wanted and (content := entries.extractfile(entry)):
                    with replacing(path) as scratch, scratch.open("wb") as file:
                        shutil.copyfileobj(content, file)
                    return path
    except tarfile.TarError as error:
        raise UserError(f"{archive}: not a whole tar archive ({error}).") from error
    raise UserError(f"{archive} holds no file named {member}.")
