"""predict with a user's own model, as a command and as a target."""

import gzip
import json
import shutil
from itertools import islice

import numpy as np
import pytest

import rhizoflow
from rhizoflow.errors import UserError
from rhizoflow.io.store.shelves import Store
from rhizoflow.locations import WORKFLOW
from rhizoflow.models.folder import load_protein_model
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.prediction.request import Request
from rhizoflow.prediction.scorer import Scorer
from tests.support import Workspace, example, the_mistake

OWN_MODEL = WORKFLOW / "tests/formats/1/model"
SEQUENCES = [sequence for _, sequence in example("positives", 6, 60)]
LONG = "".join(sequence for _, sequence in example("negatives", 8))[:1100]
MARKUP = "<img/src=x/onerror=alert(1)>"
RECORDS = [
    ("AT1G00010.1", SEQUENCES[0][:40]),
    ("AT1G00010.2", SEQUENCES[0]),
    ("same", SEQUENCES[0].lower() + "*"),
    (MARKUP, SEQUENCES[1]),
    ("empty", ""),
    ("stop", "MKV*LA"),
    ("long", LONG),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Workspace(tmp_path_factory.mktemp("predict"))
    text = "".join(f">{name} a protein\r\n{sequence}\r\n" for name, sequence in RECORDS)
    (folder.folder / "in.fasta.gz").write_bytes(gzip.compress(text.encode()))
    folder.output = folder.command(
        "predict",
        "in.fasta.gz",
        "-o",
        "results/out.tsv",
        "--report",
        "page.html",
        "--model",
        OWN_MODEL,
    )
    return folder


def test_every_record_has_a_row_and_a_bad_one_costs_only_itself(folder):
    table = folder.table("out.tsv")
    assert table["id"].tolist() == [name for name, _ in RECORDS]
    assert table["note"].tolist()[4:] == [
        "empty sequence",
        "stop codon at position 4",
        "",
    ]
    assert table["probability"].between(0, 1).tolist() == [True] * 4 + [False] * 2 + [True]
    assert table["probability"][1] == table["probability"][2]
    assert table.dropna()[1:].sort_values("rank")["probability"].is_monotonic_decreasing
    assert "Scored 4 of 6 genes" in folder.output
    assert "by chance" in folder.output
    assert [path.name for path in (folder.folder / "results").iterdir()] == ["out.tsv"]


def test_the_page_explains_and_escapes(folder):
    page = (folder.folder / "page.html").read_text()
    assert MARKUP not in page
    assert MARKUP.replace("<", "\\u003c") in page
    assert page.count('"neighbours":') == 4


def test_a_list_of_genes_gets_a_row_each(folder, tmp_path):
    (tmp_path / "genes.csv").write_text("gene\nat1g00010\nAT9G99999\n")
    table = rhizoflow.predict(folder.folder / "in.fasta.gz", OWN_MODEL, tmp_path / "genes.csv")
    assert table[["id", "protein", "note"]].to_numpy().tolist() == [
        ["at1g00010", "AT1G00010.2", ""],
        ["AT9G99999", "", "ID not found"],
    ]
    assert table["probability"][0] == pytest.approx(
        folder.table("out.tsv")["probability"][1], abs=1e-5
    )


@pytest.fixture
def passes(monkeypatch):
    """How many proteins each pass of the model was given."""
    score, sizes = Scorer.score, []

    def counted(self, proteins, explained):
        sizes.append(len(proteins))
        return score(self, proteins, explained)

    monkeypatch.setattr(Scorer, "score", counted)
    return sizes


def test_an_interrupted_prediction_resumes(tmp_path, monkeypatch, passes):
    Workspace(tmp_path).write("in.fasta", enumerate(SEQUENCES))
    pipeline = Pipeline(
        Request(proteins=tmp_path / "in.fasta", model=OWN_MODEL), Store(tmp_path / "store")
    )
    score = Scorer.score

    def interrupted(*arguments):
        yield from islice(score(*arguments), 4)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Scorer, "score", interrupted)
        with pytest.raises(KeyboardInterrupt):
            pipeline.run()
    assert len(pipeline.run().ranked) == 6
    assert passes == [6, 2]


def test_the_best_are_explained_in_the_pass_that_scores_them(tmp_path, monkeypatch, passes):
    monkeypatch.setattr("rhizoflow.prediction.pipeline.EXPLAINED_IN_A_PAGE", 2)
    monkeypatch.setattr("rhizoflow.features.making.PROTEINS_IN_MEMORY", 2)
    Workspace(tmp_path).write("in.fasta", enumerate(SEQUENCES))
    request = Request(proteins=tmp_path / "in.fasta", model=OWN_MODEL, for_page=True)
    prediction = Pipeline(request, Store(tmp_path / "store")).run()
    assert passes == [6]
    assert prediction.explanations.keys() == {row.isoform.key for row in prediction.ranked[:2]}
    assert [len(shares) for shares, _ in prediction.explanations.values()] == [60, 60]


def test_the_workflow_target_gives_the_same_table_in_shards(folder, tmp_path):
    project, proteins = Workspace(tmp_path), str(folder.folder / "in.fasta.gz")
    project.configure(
        dataset={},
        predict={"proteins": proteins, "model": str(OWN_MODEL)},
        shard_size={"embedding": 3},
    )
    assert project.run("predict").jobs == {"scores": 2}
    sharded, direct = project.table("predict/scores.tsv"), folder.table("out.tsv")
    np.testing.assert_allclose(sharded.pop("probability"), direct.pop("probability"), atol=1e-5)
    assert sharded.equals(direct)
    page = (tmp_path / "results/predict/shortlist.html").read_text()
    assert page.count('"neighbours":') == 4


def test_the_workflow_target_takes_a_gwas_and_variants(tmp_path):
    project = Workspace(tmp_path)
    project.write("in.fasta", zip("abc", SEQUENCES, strict=False))
    (tmp_path / "genes.bed").write_text("1\t0\t900\ta\n1\t5000\t5900\tb\n1\t9000\t9900\tc\n")
    (tmp_path / "v.vcf").write_text("1\t5100\t.\tC\tT\t.\t.\tBCSQ=stop_gained|b\n")
    files = {"proteins": "in.fasta", "gff": "genes.bed", "gwas": "g.csv", "variants": "v.vcf"}
    project.configure(dataset={}, predict=files | {"p_value": 1e-6, "window": 1000})
    (tmp_path / "g.csv").write_text("SNP,Chr,Pos,P\nm1,1,1200,1e-3\nm2,1,4500,1e-9\n")
    project.run("predict")
    table = project.table("predict/scores.tsv")
    assert table[["id", "distance", "variant_effect"]].to_numpy().tolist() == [
        ["b", 501, "stop_gained"]
    ]


def test_the_output_never_replaces_the_input(folder):
    output = folder.command("predict", "in.fasta.gz", "-o", "./in.fasta.gz", status=2)
    assert "named twice" in the_mistake(output)


@pytest.mark.parametrize(
    ("changes", "message"), [({"format": 2}, "newer format"), ({"weights_sha256": "0"}, "damaged")]
)
def test_a_model_that_cannot_be_trusted_is_refused(tmp_path, changes, message):
    description = json.loads((OWN_MODEL / "model.json").read_text())
    shutil.copyfile(OWN_MODEL / "weights.safetensors", tmp_path / "weights.safetensors")
    (tmp_path / "model.json").write_text(json.dumps(description | changes))
    with pytest.raises(UserError, match=message):
        load_protein_model(tmp_path)
