"""GFF3, GTF and BED."""

import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.annotation import read_annotation
from rhizoflow.genes.gene import Location
from rhizoflow.genes.proteome import read_proteome
from tests.unit.genes.support import found, proteome_of


def gff(*features, chromosome="Chr1"):
    """Each feature is `type start end attributes`."""
    rows = (feature.split(" ", 3) for feature in features)
    return "".join(
        f"{chromosome}\t.\t{kind}\t{start}\t{end}\t.\t-\t.\t{attributes}\n"
        for kind, start, end, attributes in rows
    )


ENSEMBL = gff(
    "gene 100 900 ID=gene:G1;Name=ABC1;description=Pump%2C putative [Source:X%3BAcc:1];gene_id=G1",
    "mRNA 100 500 ID=transcript:T1;Parent=gene:G1;transcript_id=T1",
    "exon 100 500 Parent=transcript:T1",
    "CDS 150 450 ID=CDS:P1;Parent=transcript:T1;protein_id=P1",
    "mRNA 300 900 ID=transcript:T2;Parent=gene:G1;transcript_id=T2",
    "CDS 350 850 ID=CDS:P2;Parent=transcript:T2;protein_id=P2",
)
REFSEQ = gff(
    "gene 100 900 ID=gene-ABC1;Dbxref=GeneID:42;Name=ABC1;gene=ABC1;locus_tag=G1",
    "mRNA 100 500 ID=rna-T1;Parent=gene-ABC1;Name=T1;product=Pump%2C putative",
    "CDS 150 450 ID=cds-P1;Parent=rna-T1;Name=P1;protein_id=P1",
    "mRNA 300 900 ID=rna-T2;Parent=gene-ABC1;Name=T2",
    "CDS 350 850 ID=cds-P2;Parent=rna-T2;Name=P2;protein_id=P2",
)
NAMED = 'gene_id "G1"; gene_name "ABC1"; product "Pump, putative"'
LAYOUTS = {
    "Ensembl": f"##gff-version 3\n{ENSEMBL}###\n##FASTA\n>Chr1\nACGT\n",
    "children first": "".join(reversed(ENSEMBL.splitlines(keepends=True))),
    "tabs lost": ENSEMBL.replace("\t", "  "),
    "RefSeq": REFSEQ,
    "gffread": gff(
        "mRNA 100 500 ID=T1;geneID=G1;gene_name=ABC1;product=Pump, putative",
        "CDS 150 450 Parent=T1;protein_id=P1",
        "mRNA 300 900 ID=T2;geneID=G1",
        "CDS 350 850 Parent=T2;protein_id=P2",
    ),
    "GTF of exons": gff(
        f'CDS 150 450 {NAMED}; transcript_id "T1"; protein_id "P1";',
        f'exon 100 500 {NAMED}; transcript_id "T1";',
        f'CDS 350 850 {NAMED}; transcript_id "T2"; protein_id "P2";',
        f'exon 300 900 {NAMED}; transcript_id "T2";',
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_annotation_overrules_the_headers(tmp_path, layout):
    headers = ["P1 gene:other1 description:old", "P2 gene:other2"]
    proteome = proteome_of(tmp_path, headers, LAYOUTS[layout])
    (gene,) = proteome.genes.values()
    assert (gene.id, gene.symbol, gene.description) == ("G1", "ABC1", "Pump, putative")
    assert gene.location == Location("Chr1", 100, 900, "-")
    assert [found(proteome, name) for name in ("G1", "ABC1", "T1")] == ["P2", "P2", "P1"]


def test_it_also_parts_what_the_ids_would_join(tmp_path):
    annotation = gff("mRNA 1 9 ID=g1.t1;Parent=A", "mRNA 11 19 ID=g1.t2;Parent=B")
    assert list(proteome_of(tmp_path, ["g1.t1", "g1.t2"], annotation).genes) == ["A", "B"]


def test_phytozomes_versions_and_a_proteome_of_gene_ids(tmp_path):
    annotation = gff(
        "gene 1 90 ID=Potri.001G000100.v3.0;Name=Potri.001G000100",
        "mRNA 1 90 ID=Potri.001G000100.1.v3.0;Name=Potri.001G000100.1;Parent=Potri.001G000100.v3.0",
    )
    for record in ("Potri.001G000100.1.p", "Potri.001G000100", "potri.001g000100.7"):
        (gene,) = proteome_of(tmp_path, [record], annotation).genes.values()
        assert (gene.id, gene.symbol, gene.location.end) == ("Potri.001G000100", "", 90)


@pytest.mark.parametrize(
    "bed",
    [
        "track name=genes\nChr1\t99\t900\tg1\t0\t+\n",
        "chrom,start,end,name,strand\nChr1,99,9e+02,g1,+\n",
        "Chr1 99 500 g1.t1 0 +\nChr1 300 900 g1.t2 0 +\n",
    ],
)
def test_bed_of_genes_or_transcripts_counts_from_0(tmp_path, bed):
    (gene,) = proteome_of(tmp_path, ["g1.t1", "g1.t2"], bed).genes.values()
    assert (gene.id, gene.location) == ("g1", Location("Chr1", 100, 900, "+"))


@pytest.mark.parametrize("annotation", [gff("mRNA 1 9 ID=P1"), "Chr1\t0\t9\tP1\n"])
def test_an_id_on_two_chromosomes_is_reported(tmp_path, caplog, annotation):
    proteome = proteome_of(tmp_path, ["P1"], annotation + annotation.replace("Chr1", "Chr2"))
    assert proteome.genes["P1"].location[:3] == ("Chr1", 1, 9)
    assert "P1 at several places" in caplog.text


def test_proteins_that_it_lacks_are_counted(tmp_path, caplog):
    assert list(proteome_of(tmp_path, ["P1", "g9.t1"], ENSEMBL).genes) == ["G1", "g9"]
    assert "lacks 1 of 2 proteins (g9.t1)" in caplog.text


@pytest.mark.parametrize(
    ("annotation", "cause"),
    [
        (ENSEMBL.replace("P1", "Q1"), r"none of its IDs \(.*G1.*\) is one of the proteins' \(P1\)"),
        (ENSEMBL + "Chr1\t.\tgene\t10", "line 7 has 4 of GFF's 9 columns"),
        (ENSEMBL.replace("\t300\t", "\tx\t"), "line 5 has no whole numbers"),
        (">P1\nMKV\n", "this is FASTA"),
        ("Chr1\t1\t9\n", "fourth column"),
        ("P1\tABC1\n", "neither GFF nor BED"),
        ("##gff-version 3\n", "no gene"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, annotation, cause):
    with pytest.raises(UserError, match=cause):
        proteome_of(tmp_path, ["P1"], annotation)


def test_real_annotations(data):
    rice = read_proteome(data / "atlas/rice/proteome.fasta.gz", data / "formats/ensembl_rice.gff3")
    assert rice.genes["Os01g0100100"].location == Location("1", 2983, 10815, "+")
    poplar = read_annotation(data / "formats/phytozome_poplar.gff3")
    assert poplar.gene_of("Potri.001G000400.4") == "Potri.001G000400"


def saved(text, cell):
    rows = (line.split("\t") for line in text.splitlines())
    return "".join("\t".join(map(cell, row)) + "\n" for row in rows)


@pytest.mark.parametrize("layout", ["RefSeq", "GTF of exons"])
@pytest.mark.parametrize(
    "cell",
    [
        lambda cell: (
            cell.replace("00", "e+02") if cell.isdigit() else '"' + cell.replace('"', '\\"') + '"'
        ),
        lambda cell: '"' + cell.replace('"', '""') + '"' if '"' in cell else cell,
        lambda cell: f"{cell}.0" if cell.isdigit() else cell,
    ],
    ids=["R", "spreadsheet", "pandas"],
)
def test_an_annotation_that_another_program_saved_again(tmp_path, layout, cell):
    again = proteome_of(tmp_path, ["P1", "P2"], saved(LAYOUTS[layout], cell))
    assert again.genes == proteome_of(tmp_path, ["P1", "P2"], LAYOUTS[layout]).genes
