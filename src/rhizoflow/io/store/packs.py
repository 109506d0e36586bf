"""A pack: one immutable file of a store, which holds the entries of up to a few hundred keys.

Its name is `UNIQUE.CRC32.safetensors`, so the checksum covers its header too. Release 0.1.0 left
the checksum out. Such a pack is taken on trust until it is sealed with a `UNIQUE.crc32` beside it.
"""

import json
import os
import time
import uuid
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from rhizoflow.io.files.atomic import file_checksum, write_bytes, write_text

PACK_ENTRIES = 256
PACK_BYTES = 128_000_000
PACK_SECONDS = 150  # the most finished work that a crash can lose


@dataclass(eq=False)
class Pack:
    path: Path
    made_with: dict[str, str]  # the programs, device and precision
    fields: dict[str, list[str]]  # by key

    @property
    def _seal(self) -> Path:
        return self.path.with_suffix(".crc32")

    def _stated_checksum(self) -> str:
        if in_name := self.path.stem.partition(".")[2]:
            return in_name
        return self._seal.read_text(errors="replace") if self._seal.exists() else ""

    def seal(self) -> None:
        if not self._stated_checksum() and os.access(self.path.parent, os.W_OK):
            write_text(self._seal, file_checksum(self.path))

    @cached_property
    def is_intact(self) -> bool:
        """This reads the whole file."""
        checksum = self._stated_checksum()
        try:
            return not checksum or checksum == file_checksum(self.path)
        except FileNotFoundError:
            return False

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._seal.unlink(missing_ok=True)

    def read(self, keys: Iterable[str]) -> Iterator[tuple[str, dict[str, np.ndarray]]]:
        with safe_open(self.path, framework="np") as opened:
            for key in keys:
                yield key, {name: opened.get_tensor(f"{key}/{name}") for name in self.fields[key]}


def packs_in(folder: Path) -> Iterator[Pack]:
    """From their headers alone, which is quick."""
    for path in sorted(folder.glob("*.safetensors")):
        try:
            with safe_open(path, framework="np") as opened:
                names = opened.keys()
                made_with = json.loads((opened.metadata() or {})["made_with"])
        except (SafetensorError, FileNotFoundError, KeyError, ValueError):
            continue  # cut short, damaged or just removed: its entries count as missing
        fields = defaultdict(list)
        for name in names:
            key, _, field = name.partition("/")
            fields[key].append(field)
        yield Pack(path, made_with, dict(fields))


class PackWriter:
    """Collects entries and writes a pack whenever enough of them, or enough time, has gone by."""

    def __init__(self, create_folder: Callable[[], Path], made_with: Mapping[str, str]) -> None:
        self._create_folder = create_folder
        self._metadata = {"made_with": json.dumps(made_with, sort_keys=True)}
        self._start_pack()

    def _start_pack(self) -> None:
        self._tensors: dict[str, np.ndarray] = {}
        self._entries = self._bytes = 0
        self._started = time.monotonic()

    def add(self, key: str, entry: Mapping[str, np.ndarray]) -> None:
        tensors = {f"{key}/{name}": np.asarray(values, order="C") for name, values in entry.items()}
        self._tensors.update(tensors)  # in one step, so that a signal never leaves half an entry
        self._bytes += sum(values.nbytes for values in tensors.values())
        self._entries += 1
        if (
            self._entries >= PACK_ENTRIES
            or self._bytes >= PACK_BYTES
            or time.monotonic() - self._started >= PACK_SECONDS
        ):
            self.flush()

    def flush(self) -> None:
        if self._tensors:
            content = save(self._tensors, self._metadata)
            name = f"{uuid.uuid4().hex}.{zlib.crc32(content):08x}.safetensors"
            # Python does the writing, so the pack follows the umask and a full disk is an OSError.
            write_bytes(self._create_folder() / name, content)
        self._start_pack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.flush()  # after an error too: what was finished is worth keeping
