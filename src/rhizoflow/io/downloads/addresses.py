"""Addresses: a local path, or a URL that is downloaded once, checked, and shared.

Either may end in `#sha256=DIGEST`, `#member=FILE` (one file of a tar archive), or both with `&`.
"""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from rhizoflow.errors import UserError
from rhizoflow.io.downloads.archives import extract, is_archive, is_whole_archive
from rhizoflow.io.files.archives import open_bytes
from rhizoflow.io.files.atomic import digest, file_digest, replacing
from rhizoflow.io.files.text import check_is_data, require_file

log = logging.getLogger(__name__)

# What UniProt appends to a reply that fails half-way. The status stays 200.
STREAM_ERROR = "Error encountered when streaming data"
_BLOCK = 1 << 20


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

    @property
    def names_an_archive(self) -> bool:
        return bool(self.member) or self.file_name.endswith(".xlsx")


class NotDownloaded(Exception):
    """From `Downloads` that are offline."""


@dataclass
class Downloads:
    folder: Path
    used: dict[str, dict[str, str]] = field(default_factory=dict)  # by address, for provenance
    is_offline: bool = False

    def lacks(self, address: Address) -> bool:
        if address.local_path:
            return False
        path = self._path_of(address)
        # Version 0.1.0 could keep a server's error page in place of an archive.
        return not path.exists() or (address.names_an_archive and not is_archive(path))

    def require_online(self) -> None:
        if self.is_offline:
            raise NotDownloaded

    def fetch(self, text: str) -> Path:
        address = Address.parse(text)
        path = address.local_path or self._downloaded(address)
        require_file(path)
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
    from rhizoflow.io.downloads.transfer import transfer
    from rhizoflow.io.downloads.web import BadReply, with_retries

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
    if address.names_an_archive or is_archive(path):
        return "" if is_whole_archive(path) else "the reply is not a whole archive or workbook"
    ending = b""
    try:
        check_is_data(path)
        with open_bytes(path) as stream:
            while block := stream.read(_BLOCK):  # gzip checks its length and checksum at the end
                ending = (ending + block)[-1000:]
    except UserError as error:
        return str(error).removeprefix(f"{path}: ").rstrip(".")
    return "the server failed half-way" if STREAM_ERROR.encode() in ending else ""
