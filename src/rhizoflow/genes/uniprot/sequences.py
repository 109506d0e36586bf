"""Sequences from UniProt. Answers are kept with the downloads, so a later run needs no network."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import AliasPath, BaseModel, Field, ValidationError

from rhizoflow.errors import UserError
from rhizoflow.genes.identifiers import accession_in
from rhizoflow.genes.uniprot.api import UniProtApi
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.downloads.web import BadReply
from rhizoflow.io.files.atomic import digest, file_digest, read_json, write_json, write_text
from rhizoflow.progress import track

log = logging.getLogger(__name__)

ACCESSIONS_A_REQUEST = 100
_FASTA_ENTRY = re.compile(r">\S.*\n[A-Z\s]+")


class Answer(NamedTuple):
    sequence: str  # empty if there is none to be had
    note: str = ""


class _KeptAnswer(NamedTuple):
    sequence: str
    note: str
    release: str


class _Entry(BaseModel):
    """What is read of a UniProtKB or UniParc entry. An inactive one has a fate."""

    accession: str = Field("", validation_alias="primaryAccession")
    sequence: str = Field("", validation_alias=AliasPath("sequence", "value"))
    fate: str = Field("", validation_alias=AliasPath("inactiveReason", "inactiveReasonType"))
    successors: list[str] = Field(
        [], validation_alias=AliasPath("inactiveReason", "mergeDemergeTo")
    )
    archived_as: str = Field("", validation_alias=AliasPath("extraAttributes", "uniParcId"))


class UniProt:
    def __init__(self, api: str, downloads: Downloads) -> None:
        self._api = UniProtApi(api)
        self._downloads = downloads
        self._folder = downloads.folder / f"uniprot-{digest(self._api.url)[:8]}"

    def search(self, query: str) -> Path:
        """A FASTA file of every entry that matches."""
        path = self._folder / f"query-{digest(query)[:16]}.fasta"
        about = path.with_suffix(".json")
        if not (path.exists() and about.exists()):
            self._downloads.require_online()
            log.info(f"Asking UniProt for {query}")
            entries = self._api.search(query, _split_fasta, format="fasta")
            if not entries:
                raise UserError(f"No UniProt entry matches the query {query}.")
            write_text(path, "\n".join(entries) + "\n")
            write_json(about, {"release": self._api.release, "sha256": file_digest(path)})
        self._downloads.used[f"UniProt query {query}"] = read_json(about, dict[str, str])
        return path

    def look_up(self, accessions: Sequence[str]) -> dict[str, Answer]:
        kept = {
            accession: answer
            for path in sorted(self._folder.glob("accessions-*.json"))
            for accession, answer in read_json(path, dict[str, _KeptAnswer]).items()
        }
        new = sorted(set(accessions) - kept.keys())
        if new:
            self._downloads.require_online()
        starts = range(0, len(new), ACCESSIONS_A_REQUEST)
        for start in track(starts, len(starts), "UniProt requests"):
            batch = new[start : start + ACCESSIONS_A_REQUEST]
            answers = {
                accession: _KeptAnswer(*answer, self._api.release)
                for accession, answer in self._ask(batch).items()
            }
            write_json(self._folder / f"accessions-{digest(batch)[:16]}.json", answers, None)
            kept |= answers
        releases = ", ".join(sorted({kept[accession].release for accession in accessions}))
        self._downloads.used["UniProt accessions"] = {"release": releases}
        return {name: Answer(kept[name].sequence, kept[name].note) for name in accessions}

    def _ask(self, accessions: list[str]) -> dict[str, Answer]:
        entries = self._api.get(
            "uniprotkb/accessions", _split_fasta, accessions=",".join(accessions), format="fasta"
        )
        found = {}
        for entry in entries or []:
            header, *lines = entry.splitlines()
            found[accession_in(header[1:].split()[0])] = Answer("".join(lines))
        # A FASTA reply silently omits inactive entries.
        return {name: found[name] if name in found else self._follow(name) for name in accessions}

    def _follow(self, accession: str) -> Answer:
        entry = self._api.get(f"uniprotkb/{accession}.json", _parse_entry)
        if entry is None:
            return Answer("", "not in UniProt")
        if not entry.fate:  # a merged entry has redirected to its successor
            note = "" if entry.accession == accession else f"merged into {entry.accession}"
            return Answer(entry.sequence, note)
        if entry.successors:
            sequences = {self._follow(successor).sequence for successor in entry.successors}
            note = f"{entry.fate.lower()} into {', '.join(entry.successors)}"
            if len(sequences) > 1:
                return Answer("", f"{note}, which differ")
            return Answer(sequences.pop(), note)
        if entry.archived_as:
            archived = self._api.get(f"uniparc/{entry.archived_as}.json", _parse_entry)
            if archived:
                return Answer(archived.sequence, f"deleted; UniParc's {entry.archived_as}")
        return Answer("", "deleted from UniProt")


def _split_fasta(text: str) -> list[str]:
    entries = [entry.strip() for entry in re.split(r"\n(?=>)", text) if entry.strip()]
    if not all(map(_FASTA_ENTRY.fullmatch, entries)):
        raise BadReply("the reply is not FASTA")
    return entries


def _parse_entry(text: str) -> _Entry:
    try:
        entry = _Entry.model_validate_json(text)
    except ValidationError:
        raise BadReply("the reply is not JSON") from None
    if not (entry.sequence or entry.fate):
        raise BadReply("the reply is not a UniProt entry")
    return entry
