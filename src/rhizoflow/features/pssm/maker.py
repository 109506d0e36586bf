"""PSSMs as a feature."""

from collections.abc import Iterator, Mapping

from rhizoflow.features.extraction import DatabaseUsed
from rhizoflow.features.making import Maker
from rhizoflow.features.pssm.database import Index
from rhizoflow.features.pssm.search import compute_pssms
from rhizoflow.features.source import PSSM, Feature
from rhizoflow.io import programs
from rhizoflow.io.store.shelves import Entry


class PssmMaker(Maker):
    label = "PSSMs"

    def __init__(self, index: Index, search: DatabaseUsed, threads: int) -> None:
        self._index, self._search, self._threads = index, search, threads

    def make(self, sequences: Mapping[str, str]) -> Iterator[dict[Feature, Entry]]:
        search = self._search
        for pssm in compute_pssms(
            list(sequences.values()), self._index, search.iterations, search.evalue, self._threads
        ):
            yield {PSSM: pssm.entry}

    def made_with(self) -> dict[str, str]:
        return {"psiblast": programs.version("psiblast")}
