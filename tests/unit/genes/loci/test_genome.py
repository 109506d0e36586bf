"""Where loci lie among a proteome's genes."""

import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.loci.genome import Genome
from rhizoflow.genes.loci.gwas import Gwas
from rhizoflow.genes.loci.region_tables import read_regions
from rhizoflow.genes.proteome import read_proteome


def genome_of(tmp_path, genes, preamble=""):
    """Each gene is a name, a chromosome and a start, and is 100 bases long."""
    lines = []
    for name, chromosome, start in genes:
        line = f"{chromosome}\t.\t{{}}\t{start}\t{start + 99}\t.\t+\t.\t{{}}\n"
        lines += [line.format("gene", f"ID={name}"), line.format("CDS", f"Parent={name}")]
    (tmp_path / "g.gff3").write_text(preamble + "".join(lines))
    (tmp_path / "p.fa").write_text("".join(f">{name}\nMKVLAAGIVGLLSEQ\n" for name, *_ in genes))
    return Genome(read_proteome(tmp_path / "p.fa", tmp_path / "g.gff3"))


@pytest.fixture
def small(tmp_path):
    return genome_of(tmp_path, [("c", "chr10", 101), ("b", "chr01", 301), ("a", "chr01", 101)])


def selected(genome, *regions):
    found = genome.genes_of(read_regions(regions, window=10))
    return ["".join(gene.id for gene in genes) for genes in found]


def checked(genome, **last_markers):
    return genome.checked(Gwas("g.txt", {}, 1, last_markers=last_markers))


def test_the_version_of_an_accession_is_no_chromosome_s_number(tmp_path):
    with pytest.raises(UserError, match="There is no 1"):
        selected(genome_of(tmp_path, [("a", "NC_029264.1", 101)]), "1:1-999")


def test_genes_that_overlap_come_in_order(small):
    regions = ["1:200-301", "Chr1:201-301", "CHR_10:1-101", "1:210"]
    assert selected(small, *regions) == ["ab", "b", "c", "a"]


@pytest.mark.parametrize(
    ("region", "cause"),
    [
        ("Chr2:1-999", "The chromosomes are chr01, chr10"),
        ("Chr1:201-300", "span 101-400"),
        ("Chr1:5,000-6,000", "same assembly"),
    ],
)
def test_an_empty_region_says_where_there_are_genes(small, region, cause, caplog):
    with pytest.raises(UserError, match=cause):
        selected(small, region)
    assert selected(small, region, "10:1-999") == ["", "c"]
    assert f"No gene lies in {region}" in caplog.text


def test_ncbis_chromosomes_go_by_their_number_too(tmp_path):
    region = "NC_1.1\t.\tregion\t1\t9999\t.\t+\t.\tID=r;chromosome=3;genome=chromosome\n"
    genome = genome_of(tmp_path, [("a", "NC_1.1", 101)], region)
    assert selected(genome, "Chr3:1-200", "NC_1.1:1-200") == ["a", "a"]
    assert genome.name_of("3") == "NC_1.1"


def test_a_number_means_the_chromosome_only_where_there_is_one_series(tmp_path):
    soybean = genome_of(tmp_path, [("a", "Gm01", 101), ("b", "Gm02", 101)])
    assert selected(soybean, "2:1-200") == ["b"]
    rapeseed = genome_of(tmp_path, [("a", "A01", 101), ("b", "C01", 101)])
    with pytest.raises(UserError, match=r"none of its chromosomes \(Chr1\).* A01, C01"):
        checked(rapeseed, Chr1=5000)


def test_a_region_needs_coordinates(tmp_path):
    (tmp_path / "p.fa").write_text(">a\nMKVLAAGIVGLLSEQ\n")
    with pytest.raises(UserError, match="--gff"):
        Genome(read_proteome(tmp_path / "p.fa"))


def test_a_marker_past_the_stated_end_is_of_another_assembly(tmp_path):
    genome = genome_of(tmp_path, [("a", "Chr1", 101)], "##sequence-region Chr1 1 9000\n")
    assert not checked(genome, chr01=9000).doubt
    with pytest.raises(UserError, match="Chr1:9,001, but that chromosome ends at 9,000"):
        checked(genome, chr01=9001)


def test_without_lengths_the_last_gene_of_a_whole_chromosome_tells(tmp_path, small):
    genome = genome_of(tmp_path, [(f"g{n}", "Chr1", n * 2000) for n in range(1, 1001)])
    assert not checked(genome, Chr1=2_020_000).doubt
    assert "probably of another assembly" in checked(genome, Chr1=2_100_000).doubt
    with pytest.raises(UserError, match="same assembly"):
        checked(genome, Chr1=2_300_000)
    assert not checked(small, Chr1=2_300_000).doubt  # a few genes may be part of a genome


def test_small_whole_numbers_are_not_bases(tmp_path):
    genome = genome_of(tmp_path, [("a", "Chr1", 101), ("b", "Chr1", 30_000_000)])
    with pytest.raises(UserError, match="centimorgans or megabases"):
        checked(genome, Chr1=140)
    with pytest.raises(UserError, match="centimorgans or megabases"):
        selected(genome, "1:95")
