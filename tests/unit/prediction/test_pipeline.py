"""Selecting, ranking and tabulating genes with the shipped atlas."""

import subprocess
import sys
from inspect import signature

import pandas as pd
import pytest
from typer.testing import CliRunner

import rhizoflow
from rhizoflow.cli.app import app
from rhizoflow.cli.app import predict as predict_command
from rhizoflow.config.project import PredictConfig
from rhizoflow.errors import UserError
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.io.tables.results import read_results
from rhizoflow.prediction.request import Request
from tests.support import PAIR_EXAMPLE, example

ROOT, OTHER = (
    [sequence for _, sequence in example(name, 4)] for name in ("positives", "negatives")
)
RECORDS = {
    "p1a": OTHER[0][:60],
    "p1b": ROOT[0],
    "p1c": ROOT[0][:-20],
    "p2": ROOT[1],
    "p3": OTHER[1],
    "p4": OTHER[2],
    "broken": ROOT[2][:40] + "*" + ROOT[2][40:],
}
GENES = [  # ID, place, attributes, proteins
    ("g1", "chr01", 100, ";Name=RH1;description==root hair factor", ["p1a", "p1b", "p1c"]),
    ("g2", "chr01", 2100, "", ["p2"]),
    ("g3", "chr01", 9100, "", ["p3"]),
    ("g4", "chr02", 100, "", ["p4"]),
    ("g5", "chr02", 2100, "", ["broken"]),
]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_fasta(tmp_path / "in.fa", RECORDS.items())
    lines = []
    for gene, chromosome, start, attributes, proteins in GENES:
        place = f"{start}\t{start + 800}\t.\t+\t."
        lines.append(f"{chromosome}\t.\tgene\t{place}\tID={gene}{attributes}\n")
        lines += [f"{chromosome}\t.\tmRNA\t{place}\tID={name};Parent={gene}\n" for name in proteins]
    (tmp_path / "in.gff3").write_text("".join(lines))
    return tmp_path


def run_command(*arguments):
    result = CliRunner().invoke(app, ["predict", "in.fa", "--gff", "in.gff3", *arguments])
    assert result.exit_code == 0, result.output
    return result.output


def test_every_record_has_a_row_and_a_genes_isoforms_share_one_rank(files):
    table = rhizoflow.predict("in.fa", gff="in.gff3").set_index("id")
    assert list(table.index) == list(RECORDS)
    assert table.loc[["p1a", "p1b", "p1c"], ["gene", "rank", "call"]].nunique().tolist() == [1] * 3
    assert table.loc["p1a", "probability"] != table.loc["p1b", "probability"]
    longest = table.loc[["p1b", "p2", "p3", "p4"]].sort_values("probability", ascending=False)
    assert longest["rank"].tolist() == [1, 2, 3, 4]
    broken = table.loc["broken"]
    assert (broken["note"], broken["gene"], broken["basis"]) == (
        "stop codon at position 41",
        "g5",
        "",
    )
    assert broken[["probability", "rank", "root_species"]].isna().all()


def test_the_released_columns_keep_their_places(files):
    (files / "genes.txt").write_text("p2\n")
    columns = list(rhizoflow.predict("in.fa", genes="genes.txt"))
    assert " ".join(columns[:8]) == "id probability call rank length note trained_as protein"
    assert set(columns[8:]) == {
        *("gene", "symbol", "description", "basis", "root_species", "measured_species"),
        *("nearest_arabidopsis", "nearest_rice", "nearest_maize", "known_root_gene"),
        *("function_score", "is_known_gene"),
    }


def test_regions_select_genes_along_the_chromosome(files):
    table = rhizoflow.predict("in.fa", gff="in.gff3", region=["1:800-2,100", "Chr2:1-500"])
    assert table[["id", "protein", "symbol", "chromosome", "start"]].to_numpy().tolist() == [
        ["g1", "p1b", "RH1", "chr01", 100],
        ["g2", "p2", "", "chr01", 2100],
        ["g4", "p4", "", "chr02", 100],
    ]
    with pytest.raises(UserError, match="The chromosomes are chr01, chr02"):
        rhizoflow.predict("in.fa", gff="in.gff3", region="Chr7:1-500")


def test_a_listed_gene_keeps_its_row_and_the_lists_names(files):
    (files / "genes.csv").write_text("gene,symbol\ng1,\ng2,MINE\ng3,\ng9,\n")
    table = rhizoflow.predict("in.fa", genes="genes.csv", gff="in.gff3", region="1:1-3000")
    assert table["symbol"].tolist() == ["RH1", "MINE", "", ""]
    assert table["note"].tolist()[2:] == ["outside the regions", "ID not found"]
    assert sorted(table["rank"].dropna()) == [1, 2]


def test_the_users_expression_stands_beside_the_score_and_has_no_part_in_it(files):
    (files / "tpm.tsv").write_text("id\troot\tleaf\np1a\t1.5\t0\np1b\t2\t7\np3\t0\t9\nlost\t1\t1\n")
    options = {"gff": "in.gff3", "region": "1:1-10000"}
    table = rhizoflow.predict("in.fa", expression="tpm.tsv", **options)
    assert table.pop("expression_root").fillna(-1).tolist() == [3.5, -1, 0]
    assert table.pop("expression_leaf").fillna(-1).tolist() == [7, -1, 9]
    assert table.equals(rhizoflow.predict("in.fa", **options))


def test_partners_come_from_the_whole_proteome_as_predict_pairs_ranks_them(files):
    proteome = PAIR_EXAMPLE / "proteins.fasta"
    (files / "genes.txt").write_text("\n".join(record.id for record in read_fasta(proteome)[:8]))
    table = rhizoflow.predict(proteome, genes="genes.txt", partners=3).set_index("protein")
    edges = rhizoflow.predict_partners("genes.txt", proteome, top=3).dropna(subset="rank")
    expected = edges.groupby("source")["target"].agg(" ".join)
    assert len(expected) > 0
    assert table.loc[table["partners"] != "", "partners"].to_dict() == expected.to_dict()


def test_a_file_with_nothing_to_score_still_gets_its_rows(files):
    write_fasta(files / "junk.fa", [("short", "M"), ("empty", "")])
    table = rhizoflow.predict("junk.fa", report="page.html")
    assert (len(table), table["probability"].count()) == (2, 0)


def test_the_command_gives_pythons_table_and_ends_with_the_best_genes(files):
    output = run_command("--region", "1:1-10000", "-o", "out.tsv", "--report", "out.html")
    table = rhizoflow.predict("in.fa", gff="in.gff3", region="1:1-10000")
    written = read_results(files / "out.tsv", list(table.select_dtypes("str")))
    pd.testing.assert_frame_equal(written, table, check_dtype=False)
    lines = output.splitlines()
    first, last = lines[lines.index("Chr1:1-10,000: 3 genes") + 1], lines[-1]
    assert "Scored 3 of 3 genes" in output
    assert first.startswith("  1. ")
    assert table.sort_values("locus_rank")["gene"].iloc[0] in first
    assert "RH1 (g1)" in output
    assert last == "Wrote out.tsv and out.html."
    assert "Scored 1 of 1 gene and" in run_command("--region", "2:1-500", "-o", "out.tsv")


def test_predicting_needs_no_network_and_nothing_heavy(files):
    call = "rhizoflow.predict('in.fa', partners=2, report='out.html')"
    script = f"import sys, rhizoflow; {call}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "sklearn", "requests", "huggingface_hub", "matplotlib"} & set(loaded)


def test_the_command_python_and_the_config_name_the_same_options():
    options = set(Request.model_fields) - {"for_page"}
    assert set(signature(predict_command).parameters) - {"context", "output", "report"} == options
    assert set(signature(rhizoflow.predict).parameters) - {"store", "report"} == options
    assert set(PredictConfig.model_fields) - {"regions"} < options


def test_a_keyword_out_of_range_is_a_users_mistake(files):
    with pytest.raises(UserError, match=r"partners: .* greater than or equal to 0"):
        rhizoflow.predict("in.fa", partners=-1)
