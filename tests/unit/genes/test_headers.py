"""What a gene is without an annotation: by the headers' tags, or else by the IDs."""

import pytest

from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.gene import Location
from rhizoflow.genes.proteome import NOT_FOUND, Proteome, read_proteome
from rhizoflow.io.fasta import Record
from tests.unit.genes.support import found, protein, proteome_of


@pytest.mark.parametrize(
    ("gene", "header"),
    [
        ("Os02g0123400", "Os02t0123400-0{}"),
        ("LOC_Os02g12340", "LOC_Os02g12340.{}"),
        ("HORVU.MOREX.r3.1HG0000010", "HORVU.MOREX.r3.1HG0000010.{}"),
        ("TraesCS2B02G000900LC", "TraesCS2B02G000900LC.{}"),
        ("Gh_D05G0123", "Gh_D05G0123.{}"),
        ("Gohir.A01G000100", "Gohir.A01G000100.{}.p"),
        ("ATMG00010", "ATMG00010.{}"),
        ("Solyc01g005000", "mRNA:Solyc01g005000.3.{}"),
        ("Zm00001eb000020", "Zm00001eb000020_P00{}"),
        ("Cre01.g000017", "Cre01.g000017.t{}.2"),
        ("g7", "g7.t{}"),
        ("FUN_000007", "FUN_000007-T{} FUN_000007"),
        ("augustus-s1-gene-0.4", "augustus-s1-gene-0.4-mRNA-{} protein AED:0.10"),
        ("TRINITY_DN5_c0_g2", "TRINITY_DN5_c0_g2_i{}.p1"),
        ("TRINITY_DN5_c0_g2", "x{0}.p1 GENE.TRINITY_DN5_c0_g2_i{0}~~TRINITY_DN5_c0_g2_i{0}.p1"),
        ("MSTRG.4", "MSTRG.4.{0}.p1 MSTRG.4~~MSTRG.4.{0}.p1 ORF type:complete"),
        ("Q9XYZ1", "sp|Q9XYZ1-{}|ABC_ARATH"),
        ("ABC1", "tr|A0A000000{}|X_ARATH Thing OS=Arabidopsis thaliana OX=3702 GN=ABC1 PE=4 SV=1"),
        ("LOC42", "XP_00000{}.1 ABC1 [organism=Zea mays] [GeneID=42] [isoform=X1]"),
        ("e_gw.1.5", "10{0} pacid=20{0} transcript=10{0} locus=e_gw.1.5 annot-version=v2.0"),
        ("GWHGAAAA01", "GWHPAAAA0{0} mRNA=GWHTAAAA0{0} Gene=GWHGAAAA01 Frame=0"),
    ],
)
def test_isoforms_are_one_gene_with_its_longest_protein(tmp_path, gene, header):
    proteome = proteome_of(tmp_path, [header.format(1), header.format(2)])
    first, second = proteome.by_id
    assert list(proteome.genes) == [gene]
    assert [found(proteome, name) for name in (gene, gene.lower(), first)] == [
        second,
        second,
        first,
    ]


@pytest.mark.parametrize("name", ["Bv{}.{}", "chr1-g{}-{}", "locus{}_iso{}", "MSTRG.{}.{}.p1"])
def test_the_sequences_tell_whether_a_number_counts_isoforms_or_genes(name):
    def genes(sequence_of):
        return Proteome(
            Record(name.format(stem, number), "", sequence_of(stem, number), "")
            for stem in range(4)
            for number in (1, 2)
        ).genes

    assert len(genes(lambda stem, number: protein(stem, 200)[: 100 * number])) == 4
    assert len(genes(lambda stem, number: protein(f"{stem}/{number}"))) == 8


def test_a_missing_isoform_finds_its_gene_but_a_missing_gene_not_its_neighbour(tmp_path):
    assert found(proteome_of(tmp_path, ["Bv1.1", "Bv2.1"]), "Bv2.3") == "Bv2.1"
    assert (
        found(proteome_of(tmp_path, ["contig00007.1", "contig00007.2"]), "contig00007.3")
        == NOT_FOUND
    )


@pytest.mark.parametrize(
    "header",
    [
        "P1 pep chromosome:V1:2:100:900:-1 gene:G1 gene_symbol:ABC1 "
        "description:Pump, putative [Source:UniProtKB/TrEMBL;Acc:A0A000]",
        "G1.t1 | Symbols: ABC1, XYZ | Pump, putative | 2:100-900 REVERSE LENGTH=80",
        "lcl|2_prot_NP_1.1_1 [gene=ABC1] [locus_tag=G1] [protein=Pump, putative] "
        "[location=complement(join(100..200,700..900))]",
        "G1.t1 locus=2:100:900:- symbol=ABC1 Pump, putative",
    ],
    ids=["Ensembl", "TAIR", "NCBI", "BGI"],
)
def test_headers_name_describe_and_place_a_gene(tmp_path, header):
    proteome = proteome_of(tmp_path, [header])
    gene = proteome.genes["G1"]
    assert (gene.symbol, gene.description) == ("ABC1", "Pump, putative")
    assert gene.location == Location("2", 100, 900, "-")
    assert proteome.gene_named("abc1") == "G1"


@pytest.mark.parametrize(
    "header",
    ["p{0} [gene=ASG1] [locus_tag=G{0}]", "sp|P0000{0}|X Thing OS=Zea mays OX=4577 GN=ASG1 PE=1"],
)
def test_a_symbol_of_two_loci_is_reported(tmp_path, header):
    proteome = proteome_of(tmp_path, [header.format(1), header.format(2)])
    assert len(proteome.genes) == 2
    assert proteome.find("ASG1").problem != NOT_FOUND
    assert found(proteome, "ASG1").startswith("ambiguous: a name of 2 genes")


@pytest.mark.parametrize(
    "headers", [["pr1a", "PR1a"], ["pr1a gene_symbol:s1a", "PR1a gene_symbol:S1a"]]
)
def test_exact_case_wins_and_any_other_is_ambiguous(tmp_path, headers):
    proteome = proteome_of(tmp_path, headers)
    lower, upper = (header.split(":")[-1] for header in headers)
    assert (found(proteome, lower), found(proteome, upper)) == ("pr1a", "PR1a")
    assert found(proteome, upper.upper()).startswith("ambiguous")


@pytest.mark.parametrize(
    ("record", "name"),
    [
        ("AT1G01010.1", "gene-AT1G01010"),
        ("AT1G01010.1", "transcript:AT1G01010.1"),
        ("AT1G01010.1", "MSTRG.12|AT1G01010"),
        ("mRNA:Solyc01g005000.3.1", "Solyc01g005000.3"),
        ("gi|123|ref|NP_000123.2|", "NP_000123"),
        ("jgi|Chlre4|1234|model_a", "model_a"),
    ],
)
def test_a_prefix_hides_no_gene(tmp_path, record, name):
    assert found(proteome_of(tmp_path, [record, "other"]), name) == record


def test_refseq_headers_are_said_to_hide_their_genes(tmp_path, caplog):
    headers = [f"XP_00000{number}.1 pump isoform X{number} [Zea mays]" for number in (1, 2)]
    proteome = proteome_of(tmp_path, headers)
    assert [gene.description for gene in proteome.genes.values()] == [
        "pump isoform X1",
        "pump isoform X2",
    ]
    assert "--gff" in caplog.text
    assert "--gff" in why_not_found(proteome, ["LOC100191", "LOC100192"])


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("GRMZM2G000001 GRMZM2G000002", "annotation version"),
        ("Zm00001d000001 Zm00001d000002", "annotation version"),
        ("Zm00001eb999990", "complete, and of the same annotation version"),
        ("AT1G01010 AT1G01020", "same species"),
        ("SHR WOX5 PIP1;2", "symbols"),
        ("1 2 0.35", "numbers"),
        ("Chr1 Chr2:100-200", "--region"),
        ("P12345 A0A1D6EEN1", "UniProt"),
    ],
)
def test_the_annotation_version_is_blamed_only_when_it_is_likely(tmp_path, names, cause):
    message = why_not_found(proteome_of(tmp_path, ["Zm00001eb000010_P001"]), names.split())
    assert cause in message
    assert ("version" in message) == ("version" in cause)


@pytest.mark.parametrize(
    ("name", "genes", "placed"),
    [("ensembl_pep.fa", 10, 10), ("tair_pep.fa", 93, 93), ("transdecoder.pep", 93, 0)],
)
def test_real_headers(data, name, genes, placed):
    locations = [gene.location for gene in read_proteome(data / "formats" / name).genes.values()]
    assert (len(locations), len(list(filter(None, locations)))) == (genes, placed)
