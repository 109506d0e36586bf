import gzip
import hashlib
import io
import tarfile

import pytest

from rhizoflow.errors import UserError
from rhizoflow.io import downloads as downloads_module
from rhizoflow.io.downloads import Downloads
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.uniprot import Answer, UniProt
from tests.server import Server

CONTENT = gzip.compress(b">a\nMKVLAAGIW\n" * 50)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(downloads_module, "BACKOFF_SECONDS", 0)
    with Server() as server:
        server.files["db.fasta.gz"] = CONTENT
        server.entries = {f"P1000{n}": "MKV" + "L" * n for n in range(7)}
        server.page_size = 3
        yield server


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("fault", [429, 503, "truncate", "truncate silently", "html"])
def test_a_download_outlasts_a_passing_fault(server, tmp_path, fault):
    server.faults = [fault, fault]
    assert Downloads(tmp_path).fetch(f"{server.url}/db.fasta.gz").read_bytes() == CONTENT


@pytest.mark.parametrize("fault", [404, 503, "truncate", "truncate silently", "html"])
def test_a_lasting_fault_leaves_nothing_behind(server, tmp_path, fault):
    server.faults = [fault] * 20
    with pytest.raises(UserError, match=f"Could not download {server.url}/db.fasta.gz"):
        Downloads(tmp_path).fetch(f"{server.url}/db.fasta.gz")
    assert files_in(tmp_path) == []


def test_projects_share_one_checked_download(server, tmp_path):
    checksum = hashlib.sha256(CONTENT).hexdigest()
    address = f"{server.url}/db.fasta.gz#sha256={checksum}"
    first, second = Downloads(tmp_path), Downloads(tmp_path)
    assert first.fetch(address) == second.fetch(address)
    assert len(server.requests) == 1
    assert second.used == {address: {"sha256": checksum}}
    with pytest.raises(UserError, match="SHA-256"):
        first.fetch(f"{server.url}/db.fasta.gz#sha256=00")
    assert len(files_in(tmp_path)) == 1


def test_one_member_of_an_archive_is_taken_and_stays_in_the_cache(server, tmp_path):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for name in ("../other.txt", "../../db.fasta.gz"):
            entry = tarfile.TarInfo(name)
            entry.size = len(CONTENT)
            tar.addfile(entry, io.BytesIO(CONTENT))
    server.files["release.tar.gz"] = archive.getvalue()
    cache = tmp_path / "deep" / "cache"
    path = Downloads(cache).fetch(f"{server.url}/release.tar.gz#member=db.fasta.gz")
    assert path.read_bytes() == CONTENT
    assert len(files_in(tmp_path)) == len(files_in(cache)) == 2


@pytest.mark.parametrize(
    "faults", [[], [None, 429, 500], [None, "truncate"], ["html"], [None, "omit"]]
)
def test_a_query_gets_every_page_once(server, tmp_path, faults):
    server.faults = list(faults)
    downloads = Downloads(tmp_path)
    records = read_fasta(UniProt(server.url, downloads).search("reviewed:true"))
    assert [record.sequence for record in records] == list(server.entries.values())
    assert downloads.used["UniProt query reviewed:true"]["release"] == "2026_04"


def test_a_query_that_stays_short_or_is_wrong_is_not_saved(server, tmp_path):
    uniprot = UniProt(server.url, Downloads(tmp_path))
    with pytest.raises(UserError, match="not a valid search field"):
        uniprot.search("bad:1")
    server.faults = ["omit"] * 20
    with pytest.raises(UserError, match="4 of 7 entries came"):
        uniprot.search("reviewed:true")
    assert files_in(tmp_path) == []


def test_merged_demerged_and_deleted_accessions(server, tmp_path):
    def inactive(how, *successors):
        return {"inactiveReason": {"inactiveReasonType": how, "mergeDemergeTo": successors}}

    server.entries["P20000"] = server.entries["P10000"]
    server.merged = {"Q00001": "P10001"}
    server.archive = {"UPI01": "MSTN"}
    server.inactive = {
        "Q00002": inactive("DEMERGED", "P10000", "P20000"),
        "Q00003": inactive("DEMERGED", "P10000", "P10001"),
        "Q00004": inactive("DELETED") | {"extraAttributes": {"uniParcId": "UPI01"}},
        "Q00005": inactive("DELETED"),
    }
    expected = {
        "P10002": Answer("MKVLL"),
        "Q00001": Answer("MKVL", "merged into P10001"),
        "Q00002": Answer("MKV", "demerged into P10000, P20000"),
        "Q00003": Answer("", "demerged into P10000, P10001, which differ"),
        "Q00004": Answer("MSTN", "deleted; UniParc's UPI01"),
        "Q00005": Answer("", "deleted from UniProt"),
        "Q00006": Answer("", "not in UniProt"),
    }
    assert UniProt(server.url, Downloads(tmp_path)).look_up(list(expected)) == expected
    server.requests.clear()
    assert UniProt(server.url, Downloads(tmp_path)).look_up(list(expected)) == expected
    assert server.requests == []
