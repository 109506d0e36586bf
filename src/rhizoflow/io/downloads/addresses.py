"""Addresses: a local path, or a URL that is downloaded once, checked, and shared.

Either may end in `#sha256=DIGEST`, `#member=FILE` (one file of an archive), or both with `&`.
"""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from rhizoflow.errors import UserError
from rhizoflow.io.files.archives import extract, is_archive, members, open_bytes
from rhizoflow.io.files.atomic import digest, file_digest, replacing
from rhizoflow.io.files.pipes import BLOCK
from rhizoflow.io.files.text import check_is_data

log = logging.getLogger(__name__)

# What UniProt appends to a reply that fails half-way. The status stays 200.
STREAM_ERROR = "Error encountered when streaming data"


class Address(NamedTuple):
    place: str
    sha256: str = ""
    member: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        place, *options = re.split(r"#(?=(?:sha256|member)=)", text, maxsplit=1)
        given = dict(parse_qsl("".join(options).replace("+", "%2B")))  # a plus is not a space
        return cls(place, given.get("sha256", "").lower(), given.get("member", ""))

    @property
    def local_path(self) -> Path | None:
        if self.place.startswith("file://"):
            return Path(unquote(urlsplit(self.place).path))
        return None if re.match(r"\w+://", self.place) else Path(self.place).expanduser()

    @property
    def file_name(self) -> str:
        return Path(urlsplit(self.place).path).name or "download"


class NotDownloaded(Exception):
    """From `Downloads` that are offline."""


@dataclass
class Downloads:
    folder: Path
    used: dict[str, dict[str, str]] = field(default_factory=dict)  # by address, for provenance
    is_offline: bool = False

    def lacks(self, address: Address) -> bool:
        return not address.local_path and not self._path_of(address).exists()

    def require_online(self) -> None:
        if self.is_offline:
            raise NotDownloaded

    def fetch(self, text: str) -> Path:
        address = Address.parse(text)
        path = address.local_path or self._downloaded(address)
        if not path.is_file():  # the workflow must find it again on the next run
            cause = "this is a folder or a pipe, not a file" if path.exists() else "no such file"
            raise UserError(f"{path}: {cause}.")
        checksum = file_digest(path)
        if address.sha256 not in ("", checksum):
            raise UserError(f"{path}: its SHA-256 is not the one that the config gives.")
        self.used[text] = {"sha256": checksum}
        if not address.member:
            return path
        member = self.folder / digest([checksum, address.member])[:16] / Path(address.member).name
        if not member.is_file():
            extract(path, address.member, member)
        return member

    def _path_of(self, address: Address) -> Path:
        return self.folder / digest([address.place, address.sha256])[:16] / address.file_name

    def _downloaded(self, address: Address) -> Path:
        path = self._path_of(address)
        if self.lacks(address):
            _require_http(address.place)
            self.require_online()
            log.info(f"Downloading {address.place}")
            _download(address, path)
        return path


def _require_http(url: str) -> None:
    scheme, _, rest = url.partition("://")
    if scheme.lower() == "ftp":
        raise UserError(
            f"{url}: FTP is not supported. UniProt, Ensembl and NCBI serve the same files over "
            f"HTTPS, so try https://{rest}, or download the file and give its path."
        )
    if scheme.lower() not in ("http", "https"):
        raise UserError(f"{url}: an address must be a path, or start with https:// or http://.")


def _download(address: Address, path: Path) -> None:
    # Only here, since requests is slow to import and most commands download nothing.
    from rhizoflow.io.downloads.web import BadReply, transfer, with_retries

    def attempt() -> None:
        with replacing(path) as scratch:
            transfer(address.place, scratch)
            if fault := _fault_in(scratch, address):
                raise BadReply(fault)

    with_retries(address.place, attempt)


def _fault_in(path: Path, address: Address) -> str:
    """Why a downloaded file must not be kept, or the empty string."""
    if address.sha256:
        is_right = file_digest(path) == address.sha256
        return "" if is_right else "its SHA-256 is not the one that the config gives"
    try:
        with open_bytes(path) as stream:
            start = ending = stream.read(BLOCK)
            while block := stream.read(BLOCK):  # gzip checks its length and checksum at the end
                ending = (ending + block)[-1000:]
        if address.member or address.file_name.endswith(".xlsx") or is_archive(start):
            list(members(path))  # an archive that is cut short cannot be listed
        else:
            check_is_data(path)
    except UserError as error:
        return str(error).removeprefix(f"{path}: ").rstrip(".")
    return "the server failed half-way" if STREAM_ERROR.encode() in ending else ""
