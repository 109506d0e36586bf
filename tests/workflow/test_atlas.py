"""The atlas preset, and what its fits may and may not depend on."""

from dataclasses import replace

import numpy as np
import pytest

from rhizoflow.atlas.folder import Atlas
from rhizoflow.atlas.reference import read_species
from rhizoflow.evaluation.atlas.build import build_atlas
from rhizoflow.evaluation.atlas.left_out import with_shuffled_expression
from rhizoflow.homology.index import RelativesIndex
from tests.support import Workspace


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("atlas"))
    workspace.command("init", ".", "--preset", "atlas")
    proteins = "atlas-example/simulated_c.fasta.gz"
    workspace.configure(predict={"proteins": proteins, "model": "results/atlas/model"})
    for name in "ab":  # every fifth family is known, and the next one studied
        rows = "".join(f"SIM{name.upper()}{n:05}\t{1 - n % 5}\n" for n in range(300) if n % 5 < 2)
        (workspace.folder / f"{name}.tsv").write_text("gene\troot\n" + rows)
        known = {"known_genes": f"{name}.tsv", "known_column": "root"}
        workspace.configure(atlas={"species": {f"simulated_{name}": known}})
    workspace.first = workspace.run("all", "predict")
    workspace.species = sorted(workspace.folder.glob("work/atlas/species/*.safetensors"))
    return workspace


def test_the_preset_learns_what_the_controls_cannot(workspace):
    audit = workspace.table("atlas/audit.tsv").query("species == 'all' and metric == 'auroc'")
    auroc = audit.set_index("experiment")["mean"]
    assert auroc.pop("atlas") > 0.9
    assert len(auroc) == 3
    assert auroc.between(0.3, 0.7).all()
    metrics = workspace.table("atlas/metrics.tsv").query("basis == 'all'")
    assert metrics["species"].tolist() == ["simulated_a", "simulated_b"]
    assert (metrics["placed"] > 0.9).all()
    assert "it has learnt more" in (workspace.folder / "results/atlas/report.html").read_text()
    assert workspace.first.computed == {"atlas": 1, "atlas-scores": 1}
    assert "Nothing to be done" in workspace.run().output


def test_the_exported_atlas_knows_its_genes_and_its_figures(workspace):
    atlas = Atlas.load(workspace.folder / "results/atlas/model")
    name, sequence = workspace.read("atlas-example/simulated_b.fasta.gz")[0]
    assert atlas.model.score([sequence]).measured_gene.tolist() == [name]
    assert set(workspace.table("predict/scores.tsv")["basis"]) == {"relatives"}
    assert atlas.facts.held_out["measured"].auroc > atlas.facts.held_out["all"].auroc > 0.9
    metrics = workspace.table("atlas/metrics.tsv").query("basis == 'all'").set_index("species")
    precisions = {name: each.precision for name, each in atlas.facts.left_out_by_species.items()}
    assert precisions == metrics["precision"].round(4).to_dict()


def test_known_genes_of_two_species_give_a_score_for_function(workspace):
    table = workspace.table("atlas/function.tsv").query("metric == 'best_10'")
    held_out = table.query("evaluation == 'families-held-out'").set_index(["species", "score"])
    own = held_out.xs("function_score", level="score")["mean"]
    assert (own > 0.6).all()
    assert (held_out.xs("probability", level="score")["mean"] < 0.4).all()
    assert (held_out.xs("well-studied control", level="score")["lead_low"] > 0).all()
    facts = Atlas.load(workspace.folder / "results/atlas/model").facts
    assert facts.function_by_species.keys() == {"", "simulated_a", "simulated_b"}
    in_best_5 = workspace.table("atlas/function.tsv").query("metric == 'best_5'")
    in_best_5 = in_best_5.set_index(["evaluation", "species", "score"])["mean"].round(4)
    record, figures = facts.function_by_species["simulated_a"], in_best_5["families-held-out"]
    assert record.best_5 == figures["simulated_a", "function_score"]
    assert record.control_best_5 == figures["simulated_a", "well-studied control"]
    as_new = in_best_5["new-species"].xs("function_score", level="score")
    assert facts.function_by_species[""].best_5 == as_new.min()
    assert workspace.table("predict/scores.tsv")["function_score"].between(0, 1).all()


def without_known_genes(workspace):
    return [replace(read_species(path), known_genes=()) for path in workspace.species]


def test_shuffling_the_left_out_labels_changes_none_of_its_scores(workspace):
    original, *others = without_known_genes(workspace)
    shuffled = with_shuffled_expression(original, seed=5)
    assert shuffled.labels != original.labels
    before, after = (
        build_atlas([species, *others], None, seed=0, threads=threads).held_out
        for species, threads in ((original, 1), (shuffled, 2))
    )
    for name in ("scores/{}/log_odds", "scores/{}/threshold"):
        assert np.array_equal(before[name.format("simulated_a")], after[name.format("simulated_a")])
        assert (before[name.format("simulated_b")] != after[name.format("simulated_b")]).any()


def test_each_set_of_species_is_indexed_once(workspace, monkeypatch):
    indexed, build = [], RelativesIndex.build

    def counted_build(proteomes, without):
        indexed.append("".join(name[-1] for name in sorted(without)))
        return build(proteomes, without)

    monkeypatch.setattr(RelativesIndex, "build", counted_build)
    build_atlas(without_known_genes(workspace), None, seed=0, threads=1)
    assert sorted(indexed) == ["", "a", "ab", "b"]


def test_without_orthogroups_mmseqs2_finds_the_families(workspace):
    first, second, third, measured = without_known_genes(workspace)
    # The third proteome gets the fourth species' table. Their genes are in the same order.
    table = replace(measured.tables[0], genes=sorted(third.sequences))
    labels = dict(zip(table.genes, table.labels.tolist(), strict=True))
    reference = first, second, replace(third, tables=[table], labels=labels)
    unlinked = [
        replace(one, families={}, sequences={g: text[:80] for g, text in one.sequences.items()})
        for one in reference
    ]
    held_out = build_atlas(unlinked, family_identity=0.4, seed=0, threads=1).held_out

    labels = np.array(list(first.labels.values()))
    log_odds = held_out["scores/simulated_a/log_odds"]
    assert np.median(log_odds[labels == 1]) > np.quantile(log_odds[labels == 0], 0.9)
    assert len(held_out["controls/simulated_a/shuffled-labels"]) == len(labels)
