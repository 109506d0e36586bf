import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhizoflow.errors import UserError
from rhizoflow.io.fasta import read_fasta
from rhizoflow.io.sequences import AMINO_ACIDS, clean, sequence_key

CLEAN = ">a first\nMKVLAAGIWHE\n>b\nMSTNPKPQRDF\n"


def read(tmp_path, content, name="proteins.fasta"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_fasta(tmp_path / name))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace(">b", "\ufeff>b"),
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("first", "protéine").encode("cp1252"),
        "; a comment\n\n> a\nmkvl\n\naagiwhe*\n\n  >b\t\n1 MSTNP\xa0KPQRDF 9",
        ">a\nMK--VL..AAGIWHE*-\n>b\nMSTNPKPQRDF.\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    records = read(tmp_path, content)
    assert [(r.id, r.sequence, r.problem) for r in records] == [
        ("a", "MKVLAAGIWHE", ""),
        ("b", "MSTNPKPQRDF", ""),
    ]


def test_a_browser_may_have_unpacked_a_gz_and_kept_its_name(tmp_path):
    assert len(read(tmp_path, CLEAN, "proteins.fasta.gz")) == 2


def test_rare_letters_become_x():
    assert clean("MuoBZJxK") == "MXXXXXXK"


def test_the_key_never_changes_because_every_store_depends_on_it():
    assert sequence_key("MKV") == "06101e170c22fd1e3eb5769d9ec67e9b"


@settings(derandomize=True, max_examples=100)
@given(st.text(AMINO_ACIDS, min_size=1), st.data())
def test_layout_never_changes_a_sequence(sequence, data):
    noise = st.text(" \t\r\n-.0123456789", max_size=2)
    dressed = "".join(
        data.draw(st.sampled_from([a, a.lower()])) + data.draw(noise) for a in sequence
    )
    assert clean(dressed + "*") == sequence


def test_a_bad_record_costs_only_itself(tmp_path):
    dna = "ACGT" * 10
    records = read(tmp_path, f">empty\n>stop\nMK*V\n>odd\nMK?V\n>dna\n{dna}\n>good\nMKVLAAGIWHE\n")
    assert [record.problem for record in records] == [
        "empty sequence",
        "stop codon at position 3",
        "character '?' at position 3",
        "looks like DNA or RNA",
        "",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "empty"),
        ("<!DOCTYPE html><html>", "HTML"),
        ('{"messages": ["Bad request"]}', "JSON"),
        (">x\n" + "ACGU" * 20, "DNA or RNA"),
        (">x one\nMKV\n>x two\nMKL\n", "ID x names two different sequences"),
        ("MKVLA\n>x\nMKV\n", "starts with 'MKVLA'"),
        (">x\nMKV>y\nMKL\n", "middle of a line, in record x"),
        pytest.param(">chr1\n" + "ACGT" * 300_000, "chr1 is past the limit", id="chromosome"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
    ],
)
def test_an_ambiguous_file_is_refused_by_name_and_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=f"proteins.fasta.*{cause}"):
        read(tmp_path, content)


REAL = "MSTVGELACSYAVMILEDEGIAITADKIATLVKAAGVSIESYWPMLFAKM"


@pytest.mark.parametrize(
    ("sequence", "problem"),
    [
        ("Sequence unavailable", "no sequence, but 'Sequence unavailable'"),
        ("No protein product.", "no sequence, but 'No protein product.'"),
        (REAL[:10], "shorter than 11 residues"),
        ("M" + "Q" * 59, "one repeated residue (Q)"),
        (REAL + "X" * 51, "mostly unknown residues (X)"),
        ("ATGGCGTTCAGCATCGRTCGATCGGCTAGCYAGCATCGA", "looks like DNA or RNA"),
        ("auggcguucagcaucg", "looks like DNA or RNA"),
        (f"{REAL}.{REAL}", "stop codon at position 51"),
        (REAL[:11], ""),
        (f"{REAL}.", ""),
        (f"{REAL}UOBZJ".lower(), ""),
        ("MGGYGGGSGGGYGGGRGGGYGGGSGGGYGGGRGGG", ""),
    ],
)
def test_what_is_not_a_protein_has_its_reason(tmp_path, sequence, problem):
    assert read(tmp_path, f">odd\n{sequence}\n>real\n{REAL}W\n")[0].problem == problem


def test_a_dot_is_a_gap_only_in_an_alignment(tmp_path):
    def first(*rows):
        return read(tmp_path, "".join(f">{n}\n{row}\n" for n, row in enumerate(rows)))[0]

    assert first(f"{REAL}.{REAL}", f"{REAL}{REAL[2:]}...").sequence == REAL * 2
    assert first(f"{REAL}.{REAL}", f"{REAL}W{REAL}").problem == "stop codon at position 51"


def test_records_that_straddle_blocks_are_whole(tmp_path, monkeypatch):
    whole = read(tmp_path, CLEAN * 3)
    monkeypatch.setattr("rhizoflow.io.fasta.BLOCK", 3)
    assert read(tmp_path, CLEAN * 3) == whole
