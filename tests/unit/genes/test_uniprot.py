import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.uniprot.sequences import Answer, UniProt
from rhizoflow.io.downloads.addresses import Downloads
from rhizoflow.io.fasta import read_fasta
from tests.unit.io.test_downloads import files_in


@pytest.fixture(autouse=True)
def entries(server):
    server.entries = {f"P1000{number}": "MKV" + "L" * number for number in range(7)}
    server.page_size = 3


@pytest.mark.parametrize(
    "faults",
    [
        [],
        [None, 429, 500],
        [None, "truncate"],
        ["html"],
        [None, "omit"],
        [None, "stall"],
        [None, "error text"],
    ],
)
def test_a_query_gets_every_page_once(server, tmp_path, faults, impatience):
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


def test_a_query_that_also_matches_inactive_entries_finishes(server, tmp_path):
    server.inactive = {"Q00005": {}}
    path = UniProt(server.url, Downloads(tmp_path)).search("accession:Q00005 OR reviewed:true")
    assert len(list(read_fasta(path))) == 7


@pytest.mark.parametrize("fault", ["error text", "html"])
def test_a_servers_error_is_never_a_sequence(server, tmp_path, fault):
    uniprot = UniProt(server.url, Downloads(tmp_path))
    server.faults = [fault] * 20
    with pytest.raises(UserError, match="Could not download"):
        uniprot.look_up(["P10001"])
    assert files_in(tmp_path) == []
    server.merged, server.faults = {"Q00001": "P10002"}, [fault, None, None, fault]
    answers = uniprot.look_up(["P10001", "Q00001"])
    assert [answer.sequence for answer in answers.values()] == ["MKVL", "MKVLL"]
