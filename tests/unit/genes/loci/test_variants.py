"""Each gene's gravest effect, as three annotators write it."""

import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.loci.variants import read_variants
from rhizoflow.genes.proteome import read_proteome

VEP_HEADER = (
    '##INFO=<ID=CSQ,Number=.,Type=String,Description="From VEP. '
    'Format: Allele|Gene|Feature|Consequence|IMPACT|HGVSp">\n'
)


def snpeff(terms, impact, gene, change=""):
    return f"T|{terms}|{impact}|SYM|{gene}|transcript|{gene}.1|protein_coding|1/2|c.9C>T|{change}|"


ANNOTATED = {
    "SnpEff": [
        "DP=9;ANN=" + snpeff("missense_variant", "MODERATE", "G1", "p.Ala2Val"),
        "ANN=" + snpeff("splice_region_variant&stop_gained", "HIGH", "G1", "p.Trp3*") + ";LOF=(G1)",
        "ANN="
        + snpeff("intron_variant", "MODIFIER", "G1")
        + ","
        + snpeff("synonymous_variant", "LOW", "G2"),
        "ANN=T|intergenic_region|MODIFIER|G3|G3|intergenic_region|G3|||n.9C>T||",
    ],
    "VEP": [
        "CSQ=T|gene:G1|transcript:G1.1|missense_variant|MODERATE|G1.1:p.Ala2Val",
        "CSQ=T|G1|G1.1|stop_gained&splice_region_variant|HIGH|G1.1:p.Trp3*",
        "CSQ=T|G1|G1.1|intron_variant|MODIFIER|,T|G2|G2.1|synonymous_variant|LOW|",
        "CSQ=T|||intergenic_variant|MODIFIER|",
    ],
    "bcftools": [
        "BCSQ=*missense||G1.1|protein_coding|+|2A>2V|9C>T",
        "BCSQ=stop_gained&splice_region|SYM|G1.1|protein_coding|+|p.Trp3*|9C>T",
        "BCSQ=intron|G1||protein_coding,synonymous||G2.1|protein_coding|+",
        "BCSQ=@2",
    ],
}


def effects(tmp_path, infos, header=VEP_HEADER, passed="PASS"):
    (tmp_path / "p.fa").write_text("".join(f">G{n}.1 gene=G{n}\nMKVLAAGIVGLLSEQ\n" for n in "123"))
    lines = (f"1\t{n}\t.\tC\tT\t.\t{passed}\t{info}\tGT\t0/1\n" for n, info in enumerate(infos, 1))
    (tmp_path / "v.vcf").write_text("##fileformat=VCFv4.2\n" + header + "".join(lines))
    return read_variants(tmp_path / "v.vcf", read_proteome(tmp_path / "p.fa"))


@pytest.mark.parametrize("annotator", ANNOTATED)
def test_a_gene_gets_its_gravest_effect(tmp_path, annotator):
    assert effects(tmp_path, ANNOTATED[annotator]) == {
        "G1": ("stop_gained", "high", "p.Trp3*", 2),
        "G2": ("synonymous_variant", "low", "", 3),
    }


def test_a_term_that_is_not_known_ranks_by_its_stated_impact(tmp_path):
    infos = [*ANNOTATED["SnpEff"][:1], "ANN=" + snpeff("gene_fusion", "HIGH", "G1")]
    assert effects(tmp_path, infos)["G1"].term == "gene_fusion"


@pytest.mark.parametrize(
    ("infos", "options", "cause"),
    [
        (["DP=9"], {}, "Annotate it with SnpEff"),
        (ANNOTATED["SnpEff"], {"passed": "LowQual"}, "FILTER"),
        (["ANN=" + snpeff("stop_gained", "HIGH", "Zm9")], {}, r"none of its genes \(Zm9\)"),
        (ANNOTATED["VEP"], {"header": ""}, "lacks VEP's line"),
        ([], {"header": "gene\teffect\n"}, "line 2 is not a record of a VCF"),
    ],
)
def test_a_file_that_tells_no_effect_is_refused(tmp_path, infos, options, cause):
    with pytest.raises(UserError, match=cause):
        effects(tmp_path, infos, **options)
