"""The content-addressed store.

A recipe has a folder of immutable packs, and a pack holds the entries of up to a few hundred
keys. Packs get unique names and are renamed into place, so no writer ever needs a lock.
"""

import json
import re
import shutil
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from pydantic import JsonValue
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from rhizoflow.errors import UserError, some_of
from rhizoflow.io.files import digest, read_json, replacing, write_json

STORE_FORMAT = 1
PACK_ENTRIES = 256
PACK_BYTES = 128_000_000
PACK_SECONDS = 150  # the most finished work that a crash can lose

Entry = dict[str, np.ndarray]


@dataclass(frozen=True)
class Recipe:
    """Everything but the input that shapes a value: parameters, identities, algorithm version."""

    kind: str
    settings: dict[str, JsonValue]
    label: str = ""  # for people alone: the same weights under two names are one recipe

    @cached_property
    def name(self) -> str:
        return f"{self.kind}-{digest(self.settings)[:12]}"


@dataclass(frozen=True)
class _StoreFile:
    """store.json."""

    format: int


class Holding(NamedTuple):
    name: str
    label: str
    entries: int
    size_bytes: int


class Shelf:
    """The entries of one recipe, as they were when first looked at."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._pack_of: dict[str, Path] = {}
        self._fields: dict[str, list[str]] = defaultdict(list)
        self._made_with: dict[Path, str] = {}
        for pack in sorted(folder.glob("*.safetensors")):
            try:
                with safe_open(pack, framework="np") as opened:
                    names = opened.keys()
                    self._made_with[pack] = opened.metadata()["made_with"]
            except (SafetensorError, FileNotFoundError):
                continue  # truncated or just removed: its entries count as missing
            for name in names:
                key, _, field = name.partition("/")
                if self._pack_of.setdefault(key, pack) is pack:
                    self._fields[key].append(field)

    def __contains__(self, key: str) -> bool:
        return key in self._pack_of

    def __len__(self) -> int:
        return len(self._pack_of)

    def lacking(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key not in self._pack_of]

    def read(self, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        """Entries pack by pack, not in the order asked, with one pack mapped at a time."""
        wanted = list(dict.fromkeys(keys))
        if missing := self.lacking(wanted):
            raise UserError(
                f"{self.folder} has lost {some_of(missing, 2)}. Run again to compute what is lost."
            )
        by_pack = defaultdict(list)
        for key in wanted:
            by_pack[self._pack_of[key]].append(key)
        for pack, pack_keys in by_pack.items():
            with safe_open(pack, framework="np") as opened:
                for key in pack_keys:
                    yield key, {f: opened.get_tensor(f"{key}/{f}") for f in self._fields[key]}

    def entry(self, key: str) -> Entry:
        return dict(self.read([key]))[key]

    def made_with(self, keys: Iterable[str]) -> list[dict[str, str]]:
        """The distinct programs, devices and precisions behind these entries."""
        packs = {self._pack_of[key] for key in keys}
        return [json.loads(text) for text in sorted({self._made_with[pack] for pack in packs})]


class PackWriter:
    """Collects entries and writes a pack whenever enough of them, or enough time, has gone by."""

    def __init__(self, store: "Store", recipe: Recipe, made_with: Mapping[str, str]) -> None:
        self._store, self._recipe = store, recipe
        self._metadata = {"made_with": json.dumps(made_with, sort_keys=True)}
        self._start_pack()

    def _start_pack(self) -> None:
        self._tensors: Entry = {}
        self._entries = self._bytes = 0
        self._started = time.monotonic()

    def add(self, key: str, entry: Entry) -> None:
        for field, values in entry.items():
            self._tensors[f"{key}/{field}"] = np.asarray(values, order="C")
            self._bytes += values.nbytes
        self._entries += 1
        if (
            self._entries >= PACK_ENTRIES
            or self._bytes >= PACK_BYTES
            or time.monotonic() - self._started >= PACK_SECONDS
        ):
            self.flush()

    def flush(self) -> None:
        tensors = self._tensors
        self._start_pack()
        if tensors:
            # Python does the writing, so the pack follows the umask and a full disk is an OSError.
            with replacing(
                self._store.folder(self._recipe) / f"{uuid.uuid4().hex}.safetensors"
            ) as scratch:
                scratch.write_bytes(save(tensors, self._metadata))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.flush()  # after an error too: what was finished is worth keeping


class Store:
    def __init__(self, root: Path | str) -> None:
        self.root = Path(root).expanduser()
        self._format_file = self.root / "store.json"
        if (
            self._format_file.exists()
            and read_json(self._format_file, _StoreFile).format > STORE_FORMAT
        ):
            raise UserError(f"{self.root}: this store has a newer format. Upgrade Rhizoflow.")

    def folder(self, recipe: Recipe) -> Path:
        """The recipe's folder, created and described if it is new."""
        if not self._format_file.exists():
            write_json(self._format_file, _StoreFile(STORE_FORMAT))
        description = self.root / recipe.name / "recipe.json"
        if not description.exists():
            write_json(description, recipe)
        return description.parent

    def shelf(self, recipe: Recipe) -> Shelf:
        return Shelf(self.root / recipe.name)

    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        return PackWriter(self, recipe, made_with or {})

    def holdings(self) -> list[Holding]:
        return [
            Holding(
                description.parent.name,
                read_json(description, Recipe).label,
                len(Shelf(description.parent)),
                sum(path.stat().st_size for path in description.parent.rglob("*")),
            )
            for description in sorted(self.root.glob("*/recipe.json"))
        ]

    def remove(self, name: str) -> None:
        folder = self.root / name
        if not re.fullmatch(r"[\w-]+", name) or not (folder / "recipe.json").is_file():
            raise UserError(f"{self.root} has no recipe folder named {name!r}.")
        shutil.rmtree(folder)
