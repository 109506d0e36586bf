"""However a file is packed and named, its content is what is read."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pandas as pd
import pytest

from rhizoflow.errors import UserError
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.files import pipes
from rhizoflow.io.files.archives import Content
from rhizoflow.io.files.text import open_text
from rhizoflow.io.tables.results import write_table
from rhizoflow.io.tables.rows import read_rows

FASTA = b">a\nMKVLAAGIWQRSTDE\n>b\nMSDNELKRAFEEFDKDGDG\n"


def tar(content, name="d/inner", form=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=form) as archive:
        for member_name, data in {"d/._inner": b"\0\5", "README": b"Hello", name: content}.items():
            member = tarfile.TarInfo(member_name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def zipped(content, name="inner"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


PACKINGS = {
    "d.tar": tar,
    "d.tar.gz": lambda content, name: gzip.compress(tar(content, name)),
    "d.tgz": lambda content, name: gzip.compress(tar(content, name, tarfile.GNU_FORMAT)),
    "d.tar.bz2": lambda content, name: bz2.compress(tar(content, name)),
    "d.tar.xz": lambda content, name: lzma.compress(tar(content, name)),
    "unpacked-by-the-browser.tar.gz": tar,
    "gzipped-member.tar.gz": lambda content, name: gzip.compress(
        tar(gzip.compress(content), f"{name}.gz")
    ),
    "misnamed-member.zip": lambda content, name: zipped(content, f"{name}.gz"),
    "d.zip.gz": lambda content, name: gzip.compress(zipped(content, name)),
    "tar-inside.zip": lambda content, name: zipped(gzip.compress(tar(content, name)), "d.tar.gz"),
    "once.gz": lambda content, _: gzip.compress(content),
    "twice.gz": lambda content, _: gzip.compress(gzip.compress(content)),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_proteins_tables_and_workbooks_come_out_of_every_packing(tmp_path, name):
    def packed(content, inner):
        (tmp_path / inner).mkdir()
        (path := tmp_path / inner / name).write_bytes(PACKINGS[name](content, inner))
        return path

    assert [record.id for record in read_fasta(packed(FASTA, "p.faa"))] == ["a", "b"]
    assert len(read_fasta(packed(FASTA.decode().encode("utf-16"), "windows.faa"))) == 2
    write_table(tmp_path / "a.xlsx", pd.DataFrame({"gene": ["AT1G01010"]}))
    tables = {"t.tsv": b"gene\nAT1G01010\n", "t.xlsx": (tmp_path / "a.xlsx").read_bytes()}
    for inner, table in tables.items():
        assert [row.cells for row in read_rows(packed(table, inner))] == [["gene"], ["AT1G01010"]]


def test_a_tar_whose_checksum_is_wrong_is_refused(tmp_path):
    whole = gzip.compress(tar(FASTA) + bytes(200_000), 0)
    (tmp_path / "d.tar.gz").write_bytes(whole.replace(b"MKVL", b"MKVV"))
    with pytest.raises(UserError, match="damaged"):
        read_fasta(tmp_path / "d.tar.gz")


def test_endless_packing_is_refused(tmp_path):
    content = FASTA
    for _ in range(9):
        content = gzip.compress(content)
    (tmp_path / "p.gz").write_bytes(content)
    with pytest.raises(UserError, match="Unpack it first"):
        read_fasta(tmp_path / "p.gz")


def test_only_a_streamed_table_may_be_very_large(tmp_path, monkeypatch):
    monkeypatch.setattr(pipes, "MAX_INPUT_BYTES", 100)
    (path := tmp_path / "gwas.zip").write_bytes(zipped(b"S1_100\t0.5\n" * 50))
    with open_text(path, Content.LARGE_TABLE) as text:
        assert len(text.readlines()) == 50
    with pytest.raises(UserError, match="past the limit"):
        read_rows(path)
