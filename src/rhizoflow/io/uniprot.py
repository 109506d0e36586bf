"""UniProt's REST service. Answers are kept with the downloads, so a later run needs no network."""

import io
import logging
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import requests
from Bio.SeqIO.FastaIO import SimpleFastaParser

from rhizoflow.errors import UserError
from rhizoflow.io.accessions import accession_in
from rhizoflow.io.downloads import TIMEOUT_SECONDS, BadReply, Downloads, open_session, with_retries
from rhizoflow.io.files import digest, file_digest, read_json, replacing, write_json
from rhizoflow.progress import track

log = logging.getLogger(__name__)

PAGE_SIZE = 500
ACCESSIONS_A_REQUEST = 100


class Answer(NamedTuple):
    sequence: str  # empty if there is none to be had
    note: str = ""


class UniProt:
    def __init__(self, api: str, downloads: Downloads) -> None:
        self._api = api.rstrip("/")
        self._downloads = downloads
        self._folder = downloads.folder / f"uniprot-{digest(self._api)[:8]}"
        self._session = open_session()
        self._release = "unknown"

    def search(self, query: str) -> Path:
        """A FASTA file of every entry that matches."""
        path = self._folder / f"query-{digest(query)[:16]}.fasta"
        about = path.with_suffix(".json")
        if not (path.exists() and about.exists()):
            log.info(f"Asking UniProt for {query}")
            with_retries(f"UniProt's entries for {query}", lambda: self._save_pages(query, path))
            write_json(about, {"release": self._release, "sha256": file_digest(path)})
        self._downloads.used[f"UniProt query {query}"] = read_json(about, dict[str, str])
        return path

    def look_up(self, accessions: Sequence[str]) -> dict[str, Answer]:
        known: dict[str, list[str]] = {}  # sequence, note, release
        for path in sorted(self._folder.glob("accessions-*.json")):
            known |= read_json(path, dict[str, list[str]])
        new = sorted(set(accessions) - known.keys())
        starts = range(0, len(new), ACCESSIONS_A_REQUEST)
        for start in track(starts, len(starts), "UniProt requests"):
            batch = new[start : start + ACCESSIONS_A_REQUEST]
            answers = {name: [*a, self._release] for name, a in self._ask(batch).items()}
            write_json(self._folder / f"accessions-{digest(batch)[:16]}.json", answers, None)
            known |= answers
        releases = ", ".join(sorted({known[accession][2] for accession in accessions}))
        self._downloads.used["UniProt accessions"] = {"release": releases}
        return {accession: Answer(*known[accession][:2]) for accession in accessions}

    def _get(self, url: str, kind: str, **parameters: str | int) -> requests.Response:
        """A reply in that format, or one that says the request is bad or finds nothing."""

        def attempt() -> requests.Response:
            reply = self._session.get(url, params=parameters, timeout=TIMEOUT_SECONDS)
            if reply.status_code not in (400, 404):
                reply.raise_for_status()
                if reply.text[:1] not in {"fasta": (">", ""), "json": ("{",)}[kind]:
                    raise BadReply(f"the reply is not {kind.upper()}")
            self._release = reply.headers.get("x-uniprot-release", self._release)
            return reply

        return with_retries(url, attempt)

    def _save_pages(self, query: str, path: Path) -> None:
        url = f"{self._api}/uniprotkb/search"
        reply = self._get(url, "fasta", query=query, format="fasta", size=PAGE_SIZE)
        if not reply.ok:
            raise UserError(f"UniProt rejects the query {query}: {reply.text[:300]}")
        expected, received = int(reply.headers.get("x-total-results", 0)), 0
        with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
            for page in count(1):
                received += len(_sequences(reply))
                file.write(reply.text.rstrip() + "\n")
                if "next" not in reply.links:
                    break
                if page % 10 == 0:
                    log.info(f"UniProt: {received:,} of {expected:,} entries")
                reply = self._get(reply.links["next"]["url"], "fasta")
            if received != expected:
                raise BadReply(f"{received:,} of {expected:,} entries came")
            if not received:
                raise UserError(f"No UniProt entry matches the query {query}.")

    def _ask(self, accessions: list[str]) -> dict[str, Answer]:
        url = f"{self._api}/uniprotkb/accessions"
        reply = self._get(url, "fasta", accessions=",".join(accessions), format="fasta")
        found = _sequences(reply)
        # A FASTA reply silently omits inactive entries.
        return {a: Answer(found[a]) if a in found else self._follow(a) for a in accessions}

    def _follow(self, accession: str) -> Answer:
        reply = self._get(f"{self._api}/uniprotkb/{accession}.json", "json")
        if not reply.ok:
            return Answer("", "not in UniProt")
        entry = reply.json()
        if entry.get("entryType") != "Inactive":  # a merged entry has redirected to its successor
            current = entry["primaryAccession"]
            note = "" if current == accession else f"merged into {current}"
            return Answer(entry["sequence"]["value"], note)
        if successors := entry["inactiveReason"].get("mergeDemergeTo"):
            answers = {self._follow(successor).sequence for successor in successors}
            how = entry["inactiveReason"]["inactiveReasonType"].lower()
            note = f"{how} into {', '.join(successors)}"
            return (
                Answer(answers.pop(), note)
                if len(answers) == 1
                else Answer("", f"{note}, which differ")
            )
        if archived := entry.get("extraAttributes", {}).get("uniParcId"):
            reply = self._get(f"{self._api}/uniparc/{archived}.json", "json")
            if reply.ok:
                return Answer(reply.json()["sequence"]["value"], f"deleted; UniParc's {archived}")
        return Answer("", "deleted from UniProt")


def _sequences(reply: requests.Response) -> dict[str, str]:
    records = SimpleFastaParser(io.StringIO(reply.text if reply.ok else ""))
    return {accession_in(title.split()[0]): sequence for title, sequence in records}
