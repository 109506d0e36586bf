"""Features computed elsewhere, in the formats that Hypergraph-Root's authors published."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from rhizoflow.errors import UserError, some_of
from rhizoflow.features.graphs import summarise_contacts
from rhizoflow.features.making import Maker
from rhizoflow.features.pssm.ascii import read_pssm
from rhizoflow.features.pssm.search import Pssm
from rhizoflow.features.source import Feature
from rhizoflow.genes.identifiers import accession_in
from rhizoflow.io.files.text import check_input, open_text
from rhizoflow.io.store.shelves import Entry

FILE_NAMES = {
    "pssm": ("{}_pssm.txt", "{}.pssm"),
    "embedding": ("{}", "{}.csv"),
    "contacts": ("{}.npy",),
}


class ImportMaker(Maker):
    """Reads one feature from the user's files, which are given by key."""

    def __init__(self, feature: Feature, files: Mapping[str, Path], width: int | None) -> None:
        self.label = f"Importing {feature.kind} files"
        self._feature, self._files, self._width = feature, files, width

    def make(self, sequences: Mapping[str, str]) -> Iterator[dict[Feature, Entry]]:
        for key, sequence in sequences.items():
            entry = read_imported(self._feature.kind, self._files[key], sequence, self._width)
            yield {self._feature: entry}


def find_files(kind: str, folder: Path, ids: Iterable[str], allow_missing: bool) -> dict[str, Path]:
    """Each ID's file. IDs are looked up in the folder's listing, never used as paths."""
    listing = {path.name.removesuffix(".gz"): path for path in folder.iterdir() if path.is_file()}
    found, missing = {}, []
    for name in ids:
        candidates = (
            form.format(stem) for stem in (name, accession_in(name)) for form in FILE_NAMES[kind]
        )
        if path := next(filter(None, map(listing.get, candidates)), None):
            found[name] = path
        else:
            missing.append(name)
    if missing and not (allow_missing and found):
        raise UserError(
            f"{folder} has no {FILE_NAMES[kind][0].format('ID')} file for {some_of(missing)}. "
            "With `imports.compute_missing: true`, those that a folder lacks are computed."
        )
    return found


def read_imported(kind: str, path: Path, sequence: str, width: int | None = None) -> Entry:
    """The store's entry for a file, checked against the sequence and the embeddings' width."""
    length = len(sequence)
    if kind != "contacts":
        check_input(path)
    if kind == "pssm":
        described, scores = read_pssm(path)
        if described != sequence:
            pairs = zip(described + " ", sequence + "  ", strict=False)
            first = next(n for n, (a, b) in enumerate(pairs, start=1) if a != b)
            raise UserError(f"{path} is of another sequence: they differ at position {first}.")
        return Pssm(scores, has_hits=True).entry
    values = _read_array(kind, path)
    expected = (length, length if kind == "contacts" else width or values.shape[-1])
    if values.shape != expected:
        raise UserError(
            f"{path} has the shape {values.shape}, where its sequence of {length} residues "
            f"needs {expected}."
        )
    if kind == "embedding":
        if not (np.abs(values) <= np.finfo(np.float16).max).all():
            raise UserError(f"{path} has values that are missing or too large for an embedding.")
        return {"values": values.astype(np.float16)}
    if not ((values >= 0) & (values <= 1)).all():
        raise UserError(f"{path} has values that are not probabilities.")
    return summarise_contacts(values)


def _read_array(kind: str, path: Path) -> np.ndarray:
    try:
        if kind == "contacts":
            return np.asarray(np.lib.format.open_memmap(path, mode="r"), dtype=np.float32)
        with open_text(path) as text:
            return np.loadtxt(text, delimiter=",", dtype=np.float32, ndmin=2, quotechar='"')
    except ValueError as error:
        raise UserError(f"{path} is not a plain array of numbers ({error}).") from error
