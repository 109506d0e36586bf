"""From a GWAS or a table of QTL to each locus's best genes, through every front."""

import shutil
from dataclasses import replace

import pandas as pd
import pytest
from typer.testing import CliRunner

import rhizoflow
from rhizoflow.atlas.result import Reason
from rhizoflow.cli.app import app
from rhizoflow.errors import UserError
from rhizoflow.genes.proteome import NO_PROTEIN
from rhizoflow.io.fasta import write_fasta
from rhizoflow.locations import SHIPPED_MODEL
from rhizoflow.models.verdict import CallsOnTest, Verdict
from rhizoflow.prediction.atlas_predictor import AtlasPredictor
from rhizoflow.prediction.result import GeneScore
from tests.support import example

STARTS = {"g1": 10_000, "g2": 20_000, "g3": 30_000, "g4": 40_000, "g5": 50_000, "g6": 900_000}
WITHOUT_PROTEIN = "g3"
FUNCTION = {"g1": 0.2, "g2": 0.9, "g4": 0.5, "g5": 0.1, "g6": 0.7}
GWAS = "SNP,Chr,Pos,P\nweak,1,900500,1e-4\nnone,1,500000,0.7\npeak,1,28000,1e-42\n"
VCF = "1\t20009\t.\tC\tT\t.\t.\tANN=T|stop_gained|HIGH|g2|g2|transcript|g2.1||1/1|c.9C>T|p.Trp3*\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    proteins = [f"{gene}.1" for gene in STARTS if gene != WITHOUT_PROTEIN]
    sequences = [sequence for _, sequence in example("positives", len(proteins))]
    write_fasta(tmp_path / "in.fa", zip(proteins, sequences, strict=True))
    lines = []
    for gene, start in STARTS.items():
        features = {"gene": f"ID={gene}", "mRNA": f"ID={gene}.1;Parent={gene}"}
        for kind, about in (features | {"CDS": f"Parent={gene}.1"}).items():
            lines.append(f"Chr1\t.\t{kind}\t{start}\t{start + 999}\t.\t+\t.\t{about}\n")
    qtl = "QTL,Chr,Start,End\nqA,1,10000,40000\nqB,1,40000,51000\nqEmpty,1,60000,70000\n"
    texts = {"in.gff3": "".join(lines), "gwas.csv": GWAS, "v.vcf": VCF, "qtl.csv": qtl}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)


@pytest.fixture(autouse=True)
def function_scores(monkeypatch):
    """Set by hand, so that the ranks below are known. g1 is a known gene."""
    scores = {
        gene: GeneScore(score, gene == "g1", lambda gene=gene: [Reason(f"reason of {gene}")])
        for gene, score in FUNCTION.items()
    }
    monkeypatch.setattr(AtlasPredictor, "score_genes", lambda *_: scores)
    return scores


def predict(**options):
    return rhizoflow.predict("in.fa", gff="in.gff3", **options).set_index("id")


def terminal(*arguments, status=0):
    command = ["predict", "in.fa", "--gff", "in.gff3", "-o", "out.tsv", *arguments]
    result = CliRunner().invoke(app, command)
    assert result.exit_code == status, result.output
    return result.output


def test_a_gwas_gives_every_gene_of_its_loci_a_row():
    table = predict(gwas="gwas.csv", window="15kb", variants="v.vcf")
    columns = ["locus", "locus_rank", "lead_marker", "p_value", "distance", "variant_effect"]
    assert table[columns].fillna(0).to_records().tolist() == [
        ("g2", "peak", 1, "peak", 1e-42, 7001, "stop_gained"),
        ("g3", "peak", 0, "peak", 1e-42, 2000, ""),
        ("g4", "peak", 2, "peak", 1e-42, 12_000, ""),
        ("g6", "weak", 1, "weak", 1e-4, 0, ""),
    ]
    assert table.loc["g3", "note"] == NO_PROTEIN
    assert list(predict(gwas="gwas.csv", window=15_000, p_value=1e-9).index) == ["g2", "g3", "g4"]


def test_a_known_gene_leads_its_locus_and_a_gene_of_two_keeps_one_row():
    table = predict(region="qtl.csv")
    assert table[["locus", "locus_rank", "is_known_gene"]].fillna(0).to_records().tolist() == [
        ("g1", "qA", 1, 1),
        ("g2", "qA", 2, 0),
        ("g3", "qA", 0, 0),
        ("g4", "qB; qA", 1, 0),
        ("g5", "qB", 2, 0),
    ]
    assert table["function_score"].dropna().to_dict().items() <= FUNCTION.items()
    assert table.dropna(subset="rank").sort_values("rank")["probability"].is_monotonic_decreasing
    assert "lead_marker" not in table


def test_without_the_score_for_function_the_probability_ranks(function_scores):
    function_scores.clear()
    table = predict(region="1:1-999,999")
    assert table["function_score"].isna().all()
    pd.testing.assert_series_equal(table["locus_rank"], table["rank"], check_names=False)
    assert "by the probability of being root-specific" in terminal("--region", "qtl.csv")


def test_the_terminal_leads_with_each_locus_and_says_why():
    output = terminal("--gwas", "gwas.csv", "--region", "qtl.csv", "--variants", "v.vcf")
    assert "by function_score" in output
    loci = output[output.index("peak: ") : output.index("Scored 5 of 6 genes")].split("\n\n")
    assert loci[0].splitlines()[:5] == [
        "peak: Chr1:1-128,000, p = 1e-42, 5 genes, 1 without a score",
        "  1. g1  0.200",
        "     it is a known root gene; reason of g1; 17 kb from the marker",
        "  2. g2  0.900",
        "     reason of g2; stop_gained p.Trp3*; 7 kb from the marker",
    ]
    assert [locus.partition(":")[0] for locus in loci] == ["peak", "weak", "qA", "qB", "qEmpty", ""]
    assert loci[4] == "qEmpty: Chr1:60,000-70,000, no gene"
    assert "in.fa has no protein for 1 annotated gene" in output


def test_a_table_of_loci_can_be_written_again_but_never_over_its_regions():
    for _ in range(2):
        terminal("--gwas", "gwas.csv", "--variants", "v.vcf")
    assert "named twice" in terminal("--region", "out.tsv", status=2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"genes": "gwas.csv"}, "Give it as --gwas"),
        ({"genes": "qtl.csv"}, "Give it as --region"),
        ({"p_value": 0.01}, "markers of --gwas"),
        ({"gwas": "gwas.csv", "p_value": 6}, "less than or equal to 1"),
        ({"samples": "qtl.csv"}, "columns of --expression"),
    ],
)
def test_an_option_that_does_not_fit_points_to_the_right_one(options, cause):
    with pytest.raises(UserError, match=cause):
        predict(**options)


def test_a_sample_sheet_names_the_columns_of_the_users_expression(tmp_path):
    (tmp_path / "tpm.tsv").write_text("gene\tSRR1\tSRR2\tSRR3\ng1\t2\t4\t9\ng2\t0\t0\t1\n")
    (tmp_path / "sheet.csv").write_text("sample,tissue\nSRR1,root\nSRR2,root\nSRR3,leaf\n")
    table = predict(expression="tpm.tsv", samples="sheet.csv")
    assert table.loc["g1.1", ["expression_root", "expression_leaf"]].tolist() == [3, 9]


def test_another_species_measurements_are_named():
    output = terminal()
    assert "own measurements" not in output
    assert "training set" not in output
    assert "nearly identical reference gene (Arabidopsis AT" in output


def test_a_model_that_is_out_of_date_says_so(tmp_path):
    shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    assert "out of date" not in terminal("--model", "model")
    (tmp_path / "model/model.json.OUT-OF-DATE").touch()
    assert terminal("--model", "model").startswith("model is out of date")


def test_a_models_verdict_heads_the_terminal(tmp_path, monkeypatch):
    assert "verdict" not in terminal()  # the shipped model's figures are on its card
    shutil.copytree(SHIPPED_MODEL, tmp_path / "model")

    def with_verdict(folder, threads):
        predictor = AtlasPredictor(folder, threads)
        verdict = Verdict("bad", "Not shown to beat chance", "Its AUROC was 0.52.")
        predictor.facts = replace(
            predictor.facts, verdict=verdict, test_calls=CallsOnTest(9, 5, 18, 3)
        )
        return predictor

    monkeypatch.setattr("rhizoflow.prediction.pipeline.AtlasPredictor", with_verdict)
    lines = terminal("--model", "model", "--region", "1:1-99,999").splitlines()
    assert lines[0] == "This model's verdict: Not shown to beat chance. Its AUROC was 0.52."
    assert lines[-2].startswith("This model's verdict: Not shown to beat chance. Scored")
    assert "where it called 3 of 18 negatives" in lines[-2]


def test_a_reference_species_table_names_the_relatives(tmp_path, function_scores):
    relative = "AT1G66470"
    reasons = [Reason(f"its relative {relative} is known", relative)]
    function_scores["g2"] = GeneScore(0.9, False, lambda: reasons)
    (tmp_path / "names.tsv").write_text(f"gene\tsymbol\n{relative}\tMINE1\n")
    output = terminal("--names", "names.tsv", "--report", "out.html")
    assert f"its relative MINE1 ({relative}) is known" in output
    assert "MINE1" in (tmp_path / "out.html").read_text()
