"""Pipes, archives and encodings, which every reader gets from `open_text`."""

import gzip
import io
import os
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.lists import read_ids
from rhizoflow.genes.proteome import read_proteome
from rhizoflow.interactions.files.pairs import read_pairs
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.files import pipes
from rhizoflow.io.tables.rows import read_rows
from rhizoflow.locations import EXAMPLE_PROTEINS
from tests.unit.io.archives import tarred

FASTA = b">p1\nMKVLAAGIWDERTYHNPQSCF\n"
GFF = b"c\t.\tgene\t1\t90\t.\t+\t.\tID=g9\nc\t.\tmRNA\t1\t90\t.\t+\t.\tID=p1;Parent=g9\n"
NCBI = {
    "README.md": b"# NCBI Datasets\n",
    "md5sum.txt": b"0123 protein.faa\n",
    "data/dataset_catalog.json": b'{"a": 1}',
    "data/cds.fna": b">p1\nATGGCGTACGATCGATCGTAGC\n",
    "data/genomic.gff": GFF,
    "data/protein.faa.gz": gzip.compress(FASTA),
    "__MACOSX/._protein.faa": b"\0\5",
}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        (tmp_path / "input").write_bytes(content)
        return tmp_path / "input"

    return saved


@pytest.fixture
def piped():
    descriptors = []

    def piped(content):
        reading, writing = os.pipe()
        os.write(writing, content)
        os.close(writing)
        descriptors.append(reading)
        return Path(f"/dev/fd/{reading}")

    yield piped
    pipes.forget_pipes()
    for descriptor in descriptors:
        os.close(descriptor)


@pytest.mark.posix
def test_every_kind_of_input_can_come_from_a_pipe(piped):
    assert list(read_proteome(piped(gzip.compress(FASTA)), piped(GFF)).genes) == ["g9"]
    assert read_ids(piped(b"gene\nAT1G01010\n")) == ["AT1G01010"]
    assert read_pairs(piped(b"A10\tB20\n"))[0].names == (("A10",), ("B20",))
    workbook = io.BytesIO()
    pd.DataFrame({"gene": ["AT1G01010"]}).to_excel(workbook, index=False)
    assert read_ids(piped(workbook.getvalue())) == ["AT1G01010"]


@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_standard_input_is_read_anew_by_each_piece_of_work(monkeypatch, name):
    for gene in ("AT1G01010", "AT1G01020"):
        monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=io.BytesIO(gene.encode())))
        assert read_ids(Path(name)) == read_ids(Path(name)) == [gene]
        pipes.forget_pipes()


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_each_reader_takes_its_own_file_of_an_archive(saved, pack):
    path = saved(pack(NCBI))
    assert list(read_proteome(path, gff=path).genes) == ["g9"]
    assert read_ids(saved(pack({"README": b"Hello", "x/list.txt": b"AT1G01010"}))) == ["AT1G01010"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"a.faa": FASTA, "b.faa": FASTA}, r"archive with 2 protein FASTA files \(a.faa, b.faa\)"),
        ({"README.md": b"Hello"}, "archive with no protein FASTA"),
        ({"cds.fna": b">x\n" + b"ATGGCC" * 20}, "DNA"),
    ],
)
def test_an_archive_without_one_fitting_file_is_refused(saved, pack, members, cause):
    with pytest.raises(UserError, match=cause):
        read_fasta(saved(pack(members)))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_that_is_cut_short_or_too_large_is_refused(saved, monkeypatch, pack):
    content = pack({"big.faa": FASTA + os.urandom(9000).hex().encode()})
    with pytest.raises(UserError, match="cut short"):
        read_fasta(saved(content[:-3000]))
    monkeypatch.setattr(pipes, "MAX_INPUT_BYTES", 5000)
    with pytest.raises(UserError, match="past the limit"):
        read_fasta(saved(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("about", ["protéine", "Größe 5 µm", "“x” ± é", "\xa0x"])
def test_excels_encodings_give_the_same_cells(saved, encoding, about):
    rows = read_rows(saved(f"gene\tabout\r\nAT1G01010\xa0\t{about}\r\n".encode(encoding)))
    assert [row.cells for row in rows] == [["gene", "about"], ["AT1G01010", about.strip()]]


def test_a_few_chinese_characters_among_sequences_stay_what_they_are(saved):
    proteins = gzip.decompress(EXAMPLE_PROTEINS.read_bytes()).decode().splitlines()[:6]
    proteins[2] += " 竟葫夹帘"
    assert read_fasta(saved("\n".join(proteins).encode()))[1].description.endswith("竟葫夹帘")


def test_a_space_that_does_not_break_is_a_space(saved):
    assert read_rows(saved("gene\xa0ID\nAT1G01010\n".encode()))[0].cells == ["gene ID"]


def test_an_accent_far_down_a_file_is_decoded(saved):
    text = ("# " + "x" * 999 + "\n") * 1100 + "AT1G01010\tprotéine\n"
    assert read_rows(saved(text.encode("cp1252")))[0].cells == ["AT1G01010", "protéine"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "Save it as plain UTF-8, or as .xlsx"),
        (zipped({"mimetype": b"x", "content.xml": b"<a/>"}), "office format"),
    ],
    ids=["pdf", "xls", "ods"],
)
def test_other_formats_are_named(saved, content, cause):
    with pytest.raises(UserError, match=cause):
        read_ids(saved(content))
