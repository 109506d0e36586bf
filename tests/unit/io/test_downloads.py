import gzip
import hashlib
import io
import random
import zipfile

import pytest

from rhizoflow.errors import UserError
from rhizoflow.io.downloads.addresses import Downloads
from tests.unit.io.archives import tarred

CONTENT = gzip.compress(b">a\nMKVLAAGIW\n" * 50)
LARGE = gzip.compress(b">a\n" + random.Random(0).randbytes(3_000_000).hex().encode(), 0)


@pytest.fixture(autouse=True)
def files(server):
    server.files = {"db.fasta.gz": CONTENT, "large.gz": LARGE}


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    "fault", [429, 503, "stall", "silence", "truncate", "truncate silently", "html"]
)
def test_a_download_outlasts_a_passing_fault(server, tmp_path, fault, impatience):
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
    server.files["release.tar.gz"] = tarred({"../other.txt": b"", "../../db.fasta.gz": CONTENT})
    cache = tmp_path / "deep" / "cache"
    path = Downloads(cache).fetch(f"{server.url}/release.tar.gz#member=db.fasta.gz")
    assert path.read_bytes() == CONTENT
    assert len(files_in(tmp_path)) == len(files_in(cache)) == 2


def test_a_member_is_found_by_its_path_and_never_guessed(server, tmp_path):
    files = {"v1/maize/pep.fa": b"maize", "v1/rice/pep.fa": b"rice", "./a+b.fa": b"top"}
    server.files["all.tgz"] = tarred({"v1/a+b.fa": b"inner"} | files)

    def member(name):
        return Downloads(tmp_path).fetch(f"{server.url}/all.tgz#member={name}").read_bytes()

    names = ["v1/maize/pep.fa", "rice/pep.fa", "a+b.fa"]
    assert list(map(member, names)) == [b"maize", b"rice", b"top"]
    with pytest.raises(UserError, match=r"one of v1/maize/pep\.fa, v1/rice/pep\.fa"):
        member("pep.fa")
    with pytest.raises(UserError, match="holds no file named ice/pep"):
        member("ice/pep.fa")


@pytest.mark.parametrize("name", ["all.tgz#member=a.fa", "genes.xlsx"])
@pytest.mark.parametrize("fault", ["html", "truncate silently"])
def test_only_a_whole_archive_is_kept(server, tmp_path, name, fault):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as zipped:
        zipped.writestr("xl/workbook.xml", "<workbook/>")
    server.files = {"all.tgz": tarred({"a.fa": CONTENT}), "genes.xlsx": workbook.getvalue()}
    server.faults = [fault] * 4
    with pytest.raises(UserError, match="cut short or damaged"):
        Downloads(tmp_path).fetch(f"{server.url}/{name}")
    assert files_in(tmp_path) == []
    path = Downloads(tmp_path).fetch(f"{server.url}/{name}")
    assert path.read_bytes() in (CONTENT, workbook.getvalue())


def test_uniprots_error_text_is_not_kept_from_a_plain_address(server, tmp_path):
    server.files["stream"], server.faults = b">a\nMKV\n", ["error text"]
    assert Downloads(tmp_path).fetch(f"{server.url}/stream").read_bytes() == b">a\nMKV\n"


@pytest.mark.parametrize("fault", ["truncate", "stall"])
def test_a_download_goes_on_from_each_break(server, tmp_path, fault, impatience):
    server.sends_etags = server.honours_ranges = True
    server.faults = [fault] * 5  # more than there are attempts
    assert Downloads(tmp_path).fetch(f"{server.url}/large.gz").read_bytes() == LARGE
    assert server.ranges[-1] > 0.9 * len(LARGE)
    assert len(files_in(tmp_path)) == 1


@pytest.mark.parametrize("now", [LARGE, gzip.compress(b">b\n" * 2_000_000, 0), CONTENT], ids=len)
@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_later_command_goes_on_only_with_the_same_file(server, tmp_path, now, honours_ranges):
    server.sends_etags, server.honours_ranges = True, honours_ranges
    server.faults = ["truncate", 404]
    with pytest.raises(UserError, match="404"):
        Downloads(tmp_path).fetch(f"{server.url}/large.gz")
    server.files["large.gz"] = now
    assert Downloads(tmp_path).fetch(f"{server.url}/large.gz").read_bytes() == now
    assert len(server.ranges) == honours_ranges
    assert len(server.requests) == (4 if honours_ranges and now != LARGE else 3)
    assert len(files_in(tmp_path)) == 1


def test_an_ftp_address_gets_its_https_twin(tmp_path):
    with pytest.raises(UserError, match=r"FTP is not supported.*https://127\.0\.0\.1/pep\.fa"):
        Downloads(tmp_path).fetch("ftp://127.0.0.1/pep.fa")
