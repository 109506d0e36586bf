"""The content-addressed store.

A recipe has a folder of immutable packs. Packs get unique names and are renamed into place, so no
writer ever needs a lock.
"""

import logging
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import JsonValue

from rhizoflow.errors import LostEntries, UserError, some_of
from rhizoflow.io.files.atomic import digest, read_json_if_whole, require_writable, write_json
from rhizoflow.io.store.packs import Pack, PackWriter, packs_in

log = logging.getLogger(__name__)

STORE_FORMAT = 1
_AUTO_PRECISIONS = ("float32", "float16", "bfloat16")  # the most exact first

Entry = dict[str, np.ndarray]


@dataclass(frozen=True)
class Recipe:
    """Everything but the input that shapes a value: parameters, identities, algorithm version.

    A `precision` among the settings is the least that is asked for. An entry is filed under the
    one that it was made with.
    """

    kind: str
    settings: dict[str, JsonValue]
    label: str = ""  # for people alone: the same weights under two names are one recipe

    @cached_property
    def name(self) -> str:
        return f"{self.kind}-{digest(self.settings)[:12]}"

    def at_precision(self, precision: str | None) -> "Recipe":
        if not precision or "precision" not in self.settings:
            return self
        return replace(self, settings=self.settings | {"precision": precision})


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

    def __init__(self, folder: Path, packs: Sequence[Pack]) -> None:
        self.folder = folder
        self._list(packs)

    def _list(self, packs: Sequence[Pack]) -> None:
        self._packs = packs
        self._pack_of = {key: pack for pack in reversed(packs) for key in pack.fields}

    def __contains__(self, key: str) -> bool:
        return key in self._pack_of

    def __len__(self) -> int:
        return len(self._pack_of)

    def lacking(self, keys: Iterable[str]) -> list[str]:
        """Quick enough for every run, since it reads no values."""
        return [key for key in keys if key not in self._pack_of]

    def to_compute(self, keys: Iterable[str]) -> list[str]:
        """Those that are lacking or damaged."""
        wanted = list(keys)
        if not all(pack.is_intact for pack in self.packs_of(wanted)):
            # Damage seldom comes alone, and finding all of it now spares further attempts.
            for pack in self._packs:
                if not pack.is_intact:
                    log.warning(f"{pack.path} is damaged. Its entries will be computed again.")
                    pack.discard()
            self._list([pack for pack in self._packs if pack.is_intact])
        return self.lacking(wanted)

    def read(self, keys: Iterable[str]) -> Iterator[tuple[str, Entry]]:
        """Entries pack by pack, not in the order asked, with one pack mapped at a time."""
        wanted = list(dict.fromkeys(keys))
        if missing := self.to_compute(wanted):
            raise LostEntries(self.folder, some_of(missing, 2))
        by_pack = defaultdict(list)
        for key in wanted:
            by_pack[self._pack_of[key]].append(key)
        for pack, pack_keys in by_pack.items():
            yield from pack.read(pack_keys)

    def entry(self, key: str) -> Entry:
        return dict(self.read([key]))[key]

    def packs_of(self, keys: Iterable[str]) -> list[Pack]:
        return list(dict.fromkeys(self._pack_of[key] for key in keys if key in self._pack_of))


class Store:
    def __init__(self, root: Path | str) -> None:
        self.root = Path(root).expanduser()
        if self.root.exists() and not self.root.is_dir():
            raise UserError(f"{self.root} is a file, and a store is a folder.")
        stated = read_json_if_whole(self.root / "store.json", _StoreFile)
        if stated and stated.format > STORE_FORMAT:
            raise UserError(f"{self.root}: this store has a newer format. Upgrade Rhizoflow.")

    def folder(self, recipe: Recipe) -> Path:
        """The recipe's folder, created and described if it is new or its description damaged."""
        folder = self.root / recipe.name
        if not read_json_if_whole(self.root / "store.json", _StoreFile):
            write_json(self.root / "store.json", _StoreFile(STORE_FORMAT))
        if not read_json_if_whole(folder / "recipe.json", Recipe):
            write_json(folder / "recipe.json", recipe)
        return folder

    def shelf(self, recipe: Recipe) -> Shelf:
        """float32 serves every precision. Any other serves its own, and `auto`."""
        folder, asked = self.root / recipe.name, recipe.settings.get("precision")
        if not isinstance(asked, str):
            return Shelf(folder, list(packs_in(folder)))
        serving = dict.fromkeys(_AUTO_PRECISIONS if asked == "auto" else ["float32", asked])
        packs: dict[str, list[Pack]] = defaultdict(list)
        for filed_as in [*serving, "auto"]:  # release 0.1.0 filed both of its precisions as `auto`
            for pack in packs_in(self.root / recipe.at_precision(filed_as).name):
                packs[pack.made_with.get("precision", filed_as)].append(pack)
        return Shelf(folder, [pack for precision in serving for pack in packs[precision]])

    def writer(self, recipe: Recipe, made_with: Mapping[str, str] | None = None) -> PackWriter:
        """Open it before the work: that is when a store which cannot be written is refused."""
        made_with = made_with or {}
        made = recipe.at_precision(made_with.get("precision"))
        require_writable(self.root / made.name)
        return PackWriter(lambda: self.folder(made), made_with)

    def recipes(self) -> dict[str, Recipe | None]:
        """By folder name. A damaged description gives None."""
        descriptions = sorted(self.root.glob("*/recipe.json"))
        return {path.parent.name: read_json_if_whole(path, Recipe) for path in descriptions}

    def holdings(self) -> list[Holding]:
        holdings = []
        for name, recipe in self.recipes().items():
            folder = self.root / name
            entries = len(Shelf(folder, list(packs_in(folder))))
            size = sum(path.stat().st_size for path in folder.rglob("*"))
            holdings.append(Holding(name, recipe.label if recipe else "", entries, size))
        return holdings

    def remove(self, name: str) -> None:
        folder = self.root / name
        if not re.fullmatch(r"[\w-]+", name) or not (folder / "recipe.json").is_file():
            raise UserError(f"{self.root} has no recipe folder named {name!r}.")
        shutil.rmtree(folder)
