"""Annotations, headers and tables as particular databases and programs write them."""

import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.causes import why_not_found
from rhizoflow.genes.gene import Location
from rhizoflow.genes.proteome import NO_PROTEIN, NOT_FOUND
from rhizoflow.genes.reference_names import ReferenceName, reference_names
from tests.unit.genes.support import found, proteome_of
from tests.unit.genes.test_annotation import gff


def places(proteome):
    return {name: gene.location[1:3] for name, gene in proteome.genes.items()}


def symbols(proteome):
    return [proteome.genes[isoform.gene].symbol for isoform in proteome.isoforms]


def twice(*features, second=8_000_000):
    """Each is `type attributes`, at 100-900 and again further on."""
    rows = [feature.split(" ", 1) for feature in features]
    starts = (100, second)
    return gff(*(f"{kind} {at} {at + 800} {about}" for at in starts for kind, about in rows))


GTF = 'transcript_id "gB.1"; gene_id "gB";'
TWO_PLACES = {
    "GTF": twice(f"transcript {GTF}", f"exon {GTF}", f"CDS {GTF}"),
    "GTF of exons": twice(f"exon {GTF}"),
    "GFF3": twice("gene ID=gB", "mRNA ID=gB.1;Parent=gB", "CDS Parent=gB.1"),
    "tandem copies": twice("gene ID=gB", "mRNA ID=gB.1;Parent=gB", "CDS Parent=gB.1", second=5000),
    "BED": "Chr1\t99\t900\tgB.1\nChr1\t8000000\t8000800\tgB.1\n",
}


@pytest.mark.parametrize("kind", TWO_PLACES)
def test_one_id_at_two_places_is_not_one_long_gene(tmp_path, caplog, kind):
    assert places(proteome_of(tmp_path, ["gB.1"], TWO_PLACES[kind])) == {"gB": (100, 900)}
    assert "at several places" in caplog.text


@pytest.mark.parametrize("gene_lines", [[], ["gene 100 900 ID=g1", "gene 8000000 8000800 ID=g1"]])
def test_a_transcript_far_from_its_gene_is_another_gene(tmp_path, caplog, gene_lines):
    annotation = gff(
        *gene_lines, "mRNA 100 900 ID=a;Parent=g1", "mRNA 8000000 8000800 ID=b;Parent=g1"
    )
    proteome = proteome_of(tmp_path, ["a", "b"], annotation)
    assert places(proteome) == {"g1": (100, 900), "b": (8_000_000, 8_000_800)}
    assert "has g1 at several places" in caplog.text


def test_headers_that_put_one_gene_at_two_places_are_reported(tmp_path, caplog):
    headers = [f"p{at} pep chromosome:X:1:{at}:{at + 800}:1 gene:g" for at in (100, 8_000_000)]
    assert places(proteome_of(tmp_path, headers)) == {"g": (100, 900)}
    assert "g lie at several places" in caplog.text


def test_a_long_gene_and_a_trans_spliced_one_stay_whole(tmp_path, caplog):
    annotation = gff(
        "gene 1 2000000 ID=long",
        "mRNA 1 2000000 ID=t;Parent=long",
        "CDS 1 90 Parent=t;protein_id=P1",
        "CDS 1999000 2000000 Parent=t;protein_id=P1",
        "gene 100 200 ID=rps12;exception=trans-splicing;part=1",
        "gene 70000 70900 ID=rps12;exception=trans-splicing;part=2",
        "CDS 100 200 ID=cds-P2;Parent=rps12;protein_id=P2",
    )
    proteome = proteome_of(tmp_path, ["P1", "P2"], annotation)
    assert places(proteome) == {"long": (1, 2_000_000), "rps12": (100, 70_900)}
    assert not caplog.text


@pytest.mark.parametrize("transcript", ["unknown_transcript_1", ""])
@pytest.mark.parametrize("kinds", [["CDS"], ["transcript", "exon", "CDS", "CDS"]])
def test_genes_that_share_a_transcript_id_or_have_none_stay_apart(
    tmp_path, caplog, transcript, kinds
):
    features = []
    for number, symbol in enumerate(["psbA", "matK", "rbcL"], start=1):
        about = f'{number}000 {number}900 gene_id "Cp{number}"; transcript_id'
        features.append(f'gene {about} ""; db_xref "GeneID:{number}"; gene "{symbol}";')
        for kind in kinds:
            protein = f' protein_id "YP_{number}.1";' if kind == "CDS" else ""
            features.append(f'{kind} {about} "{transcript}"; gbkey "CDS";{protein}')
    proteome = proteome_of(tmp_path, ["YP_1.1", "YP_2.1", "YP_3.1"], gff(*features))
    assert symbols(proteome) == ["psbA", "matK", "rbcL"]
    assert not caplog.text


def test_gff3_may_share_a_transcript_id_or_put_two_proteins_under_a_gene(tmp_path):
    annotation = gff(
        *("gene 1 90 ID=A", "mRNA 1 90 ID=rna;Parent=A", "CDS 1 90 ID=c;Parent=rna;protein_id=P1"),
        *("gene 101 190 ID=B", "mRNA 101 190 ID=rna;Parent=B"),
        *("CDS 101 190 ID=c;Parent=rna;protein_id=P10", "CDS 101 160 Parent=B;protein_id=P3"),
        "CDS 101 130 Parent=B;protein_id=P4",
    )
    proteome = proteome_of(tmp_path, ["P1", "P10", "P3", "P4"], annotation)
    assert [isoform.gene for isoform in proteome.isoforms] == ["A", "B", "B", "B"]


def test_araports_object_numbers_are_no_symbols(tmp_path):
    annotation = gff(
        "gene 1 90 ID=AT1G00010;Name=AT1G00010;locus_type=protein_coding",
        "mRNA 1 90 ID=AT1G00010.1;Parent=AT1G00010;gene=1234567,UniProt=Q00001",
        "gene 101 190 ID=AT1G00020;Name=AT1G00020;symbol=PIP1%3B2",
        "mRNA 101 190 ID=AT1G00020.1;Parent=AT1G00020;gene=7654321",
    )
    proteome = proteome_of(tmp_path, ["AT1G00010.1", "AT1G00020.1"], annotation)
    assert symbols(proteome) == ["", "PIP1;2"]
    assert found(proteome, "7654321") == NOT_FOUND


def test_rap_dbs_symbols(tmp_path):
    annotation = gff(
        "mRNA 1 90 ID=Os09t0000100-01;Locus_id=Os09g0000100;Note=Pump%2C putative.;"
        "Oryzabase Gene Symbol Synonym(s)=OsDEEP1%2C qDR-9;CGSNL Gene Symbol=DEEP1",
        "mRNA 101 190 ID=Os09t0000200-01;Locus_id=Os09g0000200;CGSNL Gene Symbol=_;"
        "RAP-DB Gene Symbol Synonym(s)=OsB2%2C B2",
    )
    proteome = proteome_of(tmp_path, ["Os09t0000100-01", "Os09t0000200-01"], annotation)
    assert symbols(proteome) == ["DEEP1", "OsB2"]
    assert proteome.genes["Os09g0000100"].description == "Pump, putative."
    assert found(proteome, "qDR-9") == "Os09t0000100-01"


@pytest.mark.parametrize(
    "rest", ["|131.m0{}|protein TBC domain", " protein|TBC domain", "|PACid:{} TBC domain"]
)
@pytest.mark.parametrize(
    "annotation", [None, gff("mRNA 1 9 ID=LOC_Os01g00010.1;Parent=LOC_Os01g00010")]
)
def test_ids_with_pipes_keep_their_gene(tmp_path, rest, annotation):
    headers = [f"LOC_Os01g00010.{number}{rest.format(number)}" for number in (1, 2)]
    proteome = proteome_of(tmp_path, headers, annotation)
    (gene,) = proteome.genes.values()
    assert (gene.id, gene.description) == ("LOC_Os01g00010", "TBC domain")
    assert found(proteome, "LOC_Os01g00010.1") == headers[0].split()[0]


def test_a_species_before_a_pipe_joins_no_genes(tmp_path):
    proteome = proteome_of(tmp_path, ["sp1|AT1G00010.1", "sp1|AT1G00020.1"])
    assert len(proteome.genes) == 2
    assert found(proteome, "AT1G00020") == "sp1|AT1G00020.1"


def test_the_genome_warehouses_headers_and_chromosomes(tmp_path):
    headers = [
        f"GWHP0{n}\tmRNA=GWHT0{n}\tGene=GWHG01\tPosition=GWHA01: 100-200, 700-900: -\tFrame=0\t"
        f"OriID=Ab1G10.{n}\tOriTrascriptID=Ab1G10.{n}\tOriGeneID=Ab1G10\tOriSeqID=Chr4"
        for n in (1, 2)
    ]
    proteome = proteome_of(tmp_path, headers)
    (gene,) = proteome.genes.values()
    assert (gene.id, gene.description, gene.location) == (
        "Ab1G10",
        "",
        Location("Chr4", 100, 900, "-"),
    )
    assert [found(proteome, name) for name in ("GWHG01", "Ab1G10.1")] == ["GWHP02", "GWHP01"]
    annotation = "#OriSeqID=Chr4\tAccession=GWHA01\n" + gff(
        "gene 1 9 ID=Ab1G10", chromosome="GWHA01"
    )
    assert proteome_of(tmp_path, headers, annotation).chromosome_aliases == {"Chr4": "GWHA01"}


def test_mercators_table(tmp_path):
    table = (
        "BINCODE\tNAME\tIDENTIFIER\tDESCRIPTION\tTYPE\n'1'\t'Lipids'\t''\t''\t\n"
        "'1.1'\t'Lipids.uptake'\t'g1.t1'\t'mercator4v6.0: lipid pump & prot-scriber: pump'\tT\n"
        "'50'\t'Other'\t'g2.t1'\t'mercator4v6.0: not classified & prot-scriber: kinase'\tT\n"
    )
    genes = proteome_of(tmp_path, ["G1.t1", "G2.t1"], names=table).genes.values()
    assert [(gene.symbol, gene.description) for gene in genes] == [
        ("", "lipid pump"),
        ("", "kinase"),
    ]


@pytest.mark.parametrize("name", ["transcript:Zm1_T001", "tig1:100-900(+)", "g1,t2"])
def test_an_id_is_found_as_orthofinder_rewrites_it(tmp_path, name):
    rewritten = name.translate(str.maketrans(":,()", "____"))
    assert found(proteome_of(tmp_path, [name, "other"]), rewritten) == name


def test_ncbis_chromosomes_are_told_from_their_scaffolds(tmp_path):
    sequences = {
        "JA1": "1 900 ID=a;chromosome=1;genome=genomic",
        "CM1": "1 90000 ID=b;chromosome=1",
        "CM2": "1 800 ID=c;chromosome=2;genome=chromosome",
        "JA2": "1 9000 ID=d;chromosome=2",
        "JA3": "1 900 ID=e;chromosome=3;map=unlocalized",
        "JA4": "1 900 ID=f;chromosome=Unknown",
    }
    regions = "".join(gff(f"region {text}", chromosome=name) for name, text in sequences.items())
    proteome = proteome_of(tmp_path, ["g"], regions + gff("gene 1 9 ID=g", chromosome="CM1"))
    assert proteome.chromosome_aliases == {"1": "CM1", "2": "CM2"}
    assert proteome.chromosome_lengths["CM1"] == 90_000


def test_only_a_stated_length_is_a_chromosomes(tmp_path):
    comments = "##sequence-region Chr1 1 5000\n##sequence-region Chr2 300 900\n"
    annotation = comments + gff("gene 1 9 ID=g", "region 2000 3000 ID=centromere")
    assert proteome_of(tmp_path, ["g"], annotation).chromosome_lengths == {"Chr1": 5000}


KINDS_OF_GENES = gff(
    *("gene 1 90 ID=g1", "mRNA 1 90 ID=g1.t1;Parent=g1", "CDS 1 90 Parent=g1.t1"),
    *(
        "gene 101 190 ID=g2;Name=ABC2",
        "mRNA 101 190 ID=g2.t1;Parent=g2",
        "CDS 101 190 Parent=g2.t1",
    ),
    *("gene 201 290 ID=g3", "tRNA 201 290 ID=g3.t1;Parent=g3"),
    *("pseudogene 301 390 ID=g4", "CDS 301 390 Parent=g4"),
    *("transposable_element_gene 401 490 ID=g5", "mRNA 401 490 ID=g5.t1;Parent=g5"),
)


@pytest.mark.parametrize(
    "annotation",
    [
        KINDS_OF_GENES,
        "".join(line for line in KINDS_OF_GENES.splitlines(True) if "\tCDS\t" not in line),
        "Chr1 0 90 g1.t1\nChr1 0 90 g1.t2\nChr1 100 150 g2.t1\nChr1 120 190 g2.t2\n",
    ],
    ids=["GFF3", "no CDS", "BED"],
)
def test_coding_genes_without_a_protein_are_known(tmp_path, annotation):
    proteome = proteome_of(tmp_path, ["g1.t1"], annotation)
    (gene,) = proteome.genes_without_protein
    assert (gene.id, gene.location[1:3], gene.isoforms) == ("g2", (101, 190), ())
    assert [found(proteome, name) for name in ("g2", "g9")] == [NO_PROTEIN, NOT_FOUND]
    assert "the FASTA has no protein" in why_not_found(proteome, ["g2"])


def test_a_reference_species_table_names_the_relatives(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    table = "gene\tuniprot\tsymbol\tdescription\nAt1g00010.1\tQ00001\tRH1\tRoot hair one\n"
    proteome = proteome_of(tmp_path, ["Sobic.001G000100.1"], names=table)
    assert symbols(proteome) == [""]
    names = reference_names(["AT1G00010", "AT1G00020"], proteome.names_of_relatives)
    assert names == {"AT1G00010": ReferenceName("RH1", "Root hair one", "Q00001")}


def test_an_annotation_is_not_held_to_the_limit_of_other_inputs(tmp_path, monkeypatch):
    monkeypatch.setattr("rhizoflow.io.files.text.MAX_INPUT_BYTES", 1000)
    annotation = gff(*(f"gene {n}00 {n}90 ID=g{n}" for n in range(1, 5001)))
    assert len(proteome_of(tmp_path, ["g5000"], annotation).genes_without_protein) == 4999
    monkeypatch.setattr("rhizoflow.genes.annotation_files.gff.MAX_FEATURES", 100)
    with pytest.raises(UserError, match="limit of 100 genes and transcripts"):
        proteome_of(tmp_path, ["g1"], annotation)
