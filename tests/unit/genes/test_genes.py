import pytest

from rhizoflow.genes.lists import read_ids
from rhizoflow.genes.proteome import Proteome
from rhizoflow.genes.spellings import gene_of
from rhizoflow.io.fasta import Record, read_fasta


@pytest.mark.parametrize(
    "spellings",
    [
        "GRMZM2G127789 grmzm2g127789_T01 4577.GRMZM2G127789_P02 ZEAMMB73_GRMZM2G127789",
        "AC148152.3_FG001 AC1481523_FG001 AC148152.3_FGT001 4577.AC148152.3_FGP001",
        "Zm00001eb000010 Zm00001eb000010_P001 gene:Zm00001eb000010",
        "SORBI_3001G000200 Sobic.001G000200 Sobic.001G000200.2.p Sobic.001G000200.v3.1",
        "GLYMA19G31450 Glyma19g31450.1 3847.GLYMA19G31450.2",
        "GLYMA_19G131400 Glyma.19G131400.1.p Glyma.19G131400.Wm82.a2.v1",
        "AT1G01010 At1g01010.2",
        "TraesCS1A02G000100 TraesCS1A02G000100.2 TraesCS1A02G000100.1.cds1",
        "Pp3c1_100 Pp3c1_100V3.1 Pp3c1_100V3.2.p",
        "evm.TU.chr1.12 evm.model.chr1.12",
        "P12345 sp|P12345|NAME_ARATH",
    ],
)
def test_spellings_of_one_gene(spellings):
    assert len({gene_of(name) for name in spellings.split()}) == 1


def test_different_genes_stay_apart():
    names = ["contig7.1", "contig7.2", "Glyma19g31450", "Glyma.19G031450", "AC148152.3_FG001"]
    assert len({gene_of(name) for name in [*names, "AC148152.3_FG002"]}) == 6


def index(*records):
    return Proteome(Record(name, about, "M" * length, "") for name, about, length in records)


def test_a_gene_gets_its_longest_protein_and_a_transcript_its_own():
    genes = index(
        ("EER1", "pep gene:SORBI_3001G000200 transcript:T1", 50),
        ("EER3", "pep gene:SORBI_3001G000200 transcript:T3", 80),
        ("EER2", "pep gene:SORBI_3001G000200 transcript:T2", 80),
    )
    found = [
        getattr(genes.find(name).isoform, "id", "")
        for name in ("Sobic.001G000200", "T1", "eer3", "other")
    ]
    assert found == ["EER2", "EER1", "EER3", ""]


def test_string_aliases_map_unless_they_are_ambiguous(tmp_path):
    genes = index(("4577.GRMZM2G000001_P01", "", 50), ("4577.GRMZM2G000002_P01", "", 50))
    (tmp_path / "aliases").write_text(
        "#string_protein_id\talias\tsource\n"
        "4577.GRMZM2G000001_P01\tZEAMMB73_Zm00001d000001\tUniProt\n"
        "4577.GRMZM2G000001_P01\tZm00001d000001\tEnsembl\n"
        "4577.GRMZM2G000001_P01\trtcs1\tUniProt\n"
        "4577.GRMZM2G000002_P01\trtcs1\tUniProt\n"
    )
    genes.add_string_aliases(tmp_path / "aliases", ["Zm00001d000001", "RTCS1"])
    assert genes.find("Zm00001d000001").isoform.id == "4577.GRMZM2G000001_P01"
    assert genes.find("RTCS1").problem == "an alias of 2 genes"


def test_the_papers_lists_map_to_its_265_maize_sequences(data):
    proteome = {record.id: record for record in read_fasta(data / "root/maize_proteome.fasta.gz")}
    genes = Proteome(proteome.values())
    names = [name for path in (data / "root/paper_ids").iterdir() for name in read_ids(path)]
    mapped = {n: p.sequence for n in names if (p := genes.find(n).isoform)}
    positives = read_fasta(data / "root/positives.fasta")
    assert len(names) == 9785
    assert len(mapped) == 265
    assert mapped == {r.id: r.sequence for r in positives if r.id.startswith(("GRMZM", "AC"))}
