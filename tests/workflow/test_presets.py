"""The paper's presets, run small against a loopback server."""

import gzip
import json
import os
import re

import pytest
import yaml

from rhizoflow.config.loading import resolve_config
from rhizoflow.models.folder import read_manifest
from rhizoflow.papers.hypergraph_root.experiments import EPOCH_ON_SCORED, PARTS
from rhizoflow.workflow.project import Project
from tests.server import Server
from tests.support import TINY_NETWORK, Workspace, example, make_tiny_t5

POSITIVES = [sequence for _, sequence in example("positives", 36, 70)]
GENES = {
    "maize": [f"GRMZM2G{n:06}" for n in range(12)],
    "sorghum": [f"Sobic.001G{n:06}" for n in range(12)],
    "soybean": [f"Glyma01g{n:05}" for n in range(12)],
}


def fasta(records):
    return gzip.compress("".join(f">{name}\n{sequence}\n" for name, sequence in records).encode())


def publish(server, config):
    """Maize and soybean are in STRING. Sorghum's IDs are known only to Ensembl."""
    maize, sorghum, soybean = (POSITIVES[start : start + 12] for start in (0, 12, 24))
    string = {
        "maize": [
            (f"4577.{gene}_P01", own) for gene, own in zip(GENES["maize"], maize, strict=True)
        ],
        "sorghum": [("4558.Sb04g011020.1", "MKVLAAGIWQRST")],
        "soybean": [(f"3847.PROTEIN{n}", own) for n, own in enumerate(soybean)],
    }
    ensembl = [(f"EER{n} pep gene:SORBI_3001G{n:06}", own) for n, own in enumerate(sorghum)]
    others = [
        (f"OTHER{n} pep gene:G{n}", s)
        for n, (_, s) in enumerate(example("negatives", 130, 70)[70:])
    ]
    for number, (name, section) in enumerate(config["dataset"]["species"].items()):
        aliases = "".join(
            f"3847.PROTEIN{n}\t{g.upper()}\tEnsembl\n" for n, g in enumerate(GENES["soybean"])
        )
        files = {
            "string_sequences": fasta(string[name]),
            "string_aliases": gzip.compress(
                f"#string_protein_id\talias\tsource\n{aliases}".encode()
            ),
            "proteome": fasta(others[number::3] + (ensembl if name == "sorghum" else [])),
        }
        for key, content in files.items():
            file_name = section[key].rpartition("/")[2]
            server.files[file_name], section[key] = content, f"{server.url}/{file_name}"
    server.entries, server.page_size = dict(example("negatives", 60, 70)), 25
    server.files["swissprot.fasta.gz"] = fasta(example("positives"))


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_esm):
    """The rgpdb preset, fetched while the server is up and run after it is gone."""
    project = Workspace(tmp_path_factory.mktemp("rgpdb"))
    folder = project.folder
    project.command("init", ".", "--preset", "rgpdb")
    for name, genes in GENES.items():
        (folder / f"{name}_genes.txt").write_text("\r\n".join(["Gene ID", *genes, f"{name}-9"]))
    nodes = [f"4577.{gene}_P01" for gene in GENES["maize"]]
    links = "".join(f"{a} {b} 700\n" for a in nodes[:6] for b in nodes[6:])
    (folder / "links.txt").write_text(f"protein1 protein2 combined_score\n{links}")
    scanned = GENES["maize"] + [name for name, _ in example("negatives", 60)]
    row = (
        "{}\tmd5\t70\tPfam\tPF1\t-\t1\t9\t1e-5\tT\t01-01-2026\tIPR{:06}\t-\tGO:0016020(InterPro)\n"
    )
    (folder / "scan.tsv").write_text("".join(row.format(n, i % 5) for i, n in enumerate(scanned)))
    with Server() as server:
        config = project.config
        publish(server, config)
        server.faults = [429, "truncate"]
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        project.configure(
            uniprot={"api": server.url},
            pssm={"database": f"{server.url}/swissprot.fasta.gz"},
            embedding={"model": str(make_tiny_t5(folder / "t5"))},
            contacts={"model": str(tiny_esm)},
            protocol={"resamples": 2, "folds": 2},
            model=TINY_NETWORK,
            training={"max_epochs": 2},
            shard_size={"fits": 1000},
            paper={
                **{"neighbours": [2, 4], "attention": [2, 4], "layers": [4, 8], "hidden": [8]},
                **{"string_links": "links.txt", "interproscan": "scan.tsv"},
            },
        )
        project.command("fetch")
    project.offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    project.command("run", "dataset", env=project.offline)
    project.plan = project.command("run", "paper", "-n", env=project.offline)
    project.first = project.run("table4", "table5", env=project.offline)
    project.second = project.run("paper", env=project.offline)
    return project


def test_every_gene_is_accounted_for(project):
    positives = project.table("dataset/proteins.tsv").query("label == 1").set_index("id")
    assert len(positives) == 39
    assert list(positives.query("status == 'ID not found'").index) == [
        f"{name}-9" for name in GENES
    ]
    found_as = [positives.loc[genes[0], "note"].split(";")[0] for genes in GENES.values()]
    assert found_as == ["4577.GRMZM2G000000_P01", "EER0", "3847.PROTEIN0"]


def test_every_part_is_built_and_no_fit_is_trained_twice(project):
    built = {path.name for path in (project.folder / "results/paper").iterdir()}
    figures = {f"figure{number}.svg" for number in (2, 3, 4, 5)}
    assert built == {f"{part}.tsv" for part in PARTS} | figures
    stored = sum(
        int(line.split()[1].replace(",", ""))
        for line in project.command("store").splitlines()
        if line.startswith("fits")
    )
    assert project.first.computed["fits"] + project.second.computed["fits"] == stored
    assert re.search(rf"Fits +{stored} fits +0 ", project.plan)
    assert "Nothing to be done" in project.run("paper").output


def test_auto_never_gives_prott5_bfloat16(project):
    provenance = json.loads((project.folder / "results/provenance.json").read_text())
    (embedding,) = [one for one in provenance["recipes"].values() if one["kind"] == "embedding"]
    assert embedding["settings"]["precision"] != "bfloat16"
    assert not read_manifest(project.folder / "results/model").extraction.suits_bfloat16


def test_the_tables_have_their_models_and_tests(project):
    sizes = {
        "table4": 7,
        "table5": 3,
        "table6": 29,
        "figure2": 3,
        "figure3": 3,
        "figure5": 2,
        "search": 7,
    }
    assert {p: project.table(f"paper/{p}.tsv")["experiment"].nunique() for p in sizes} == sizes
    assert project.table("paper/table6.tsv")["p_corrected"].between(0, 1).sum() >= 25
    assert set(project.table("paper/figure4.tsv")["evaluation"]) == {"test-imbalanced"}
    predictions = project.table("predictions.tsv").query("evaluation == 'cv'")
    folds = predictions.groupby("experiment").apply(
        lambda own: frozenset(zip(own["id"], own["resample"], own["fold"], strict=True))
    )
    assert folds.drop(["shuffled-labels", "decoy-positives"]).nunique() == 1


def test_published_figures_stand_beside_ours_and_never_among_them(project):
    auroc = (
        project.table("paper/table3.tsv").query("evaluation == 'cv' and metric == 'auroc'").iloc[0]
    )
    assert (auroc["published"], auroc["difference"]) == pytest.approx(
        (0.8988, auroc["mean"] - 0.8988)
    )
    assert "0.8988\t" not in (project.folder / "results/metrics.tsv").read_text()
    page = (project.folder / "results/report.html").read_text()
    for words in (
        ">0.8988<small>",
        "SPOT-Contact-LM",
        "525 positives",
        "known for ",
        "decoy-positives",
    ):
        assert words in page


def test_only_the_labelled_experiment_stops_on_what_it_scores(project):
    experiments = Project(resolve_config(project.config), list(PARTS)).experiments
    assert [one.name for one in experiments if one.protocol.stops_on_scored] == [EPOCH_ON_SCORED]
