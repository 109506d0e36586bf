"""The atlas preset, and what its fits may and may not depend on."""

from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from rhizoflow.atlas.folder import Atlas
from rhizoflow.atlas.reference import read_species
from rhizoflow.config.loading import resolve_config
from rhizoflow.evaluation.atlas.left_out import with_shuffled_expression
from rhizoflow.io.store.shelves import Store
from rhizoflow.workflow.fills.atlas import fill_shard
from rhizoflow.workflow.plans.atlas import CONTROLS, FITS, SCORES, atlas_shards, plan
from rhizoflow.workflow.project import Project, RuleInputs
from tests.support import Workspace, merged


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("atlas"))
    workspace.command("init", ".", "--preset", "atlas")
    proteins = "atlas-example/simulated_c.fasta.gz"
    workspace.configure(predict={"proteins": proteins, "model": "results/atlas/model"})
    workspace.first = workspace.run("all", "predict")
    workspace.species = sorted(workspace.folder.glob("work/atlas/species/*.safetensors"))
    return workspace


def project_of(workspace, files, **changes):
    config = merged(workspace.config, {"store": str(workspace.folder / "store")} | changes)
    return Project(resolve_config(config), inputs=RuleInputs(species=files))


def saved(species, folder):
    save_file(species.to_arrays(), path := folder / f"{species.name}.safetensors")
    return path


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
    assert workspace.first.computed == {"atlas": 3, "atlas-scores": 2, "atlas-controls": 2}
    assert "Nothing to be done" in workspace.run().output


def test_the_exported_atlas_knows_its_genes_and_its_figures(workspace):
    atlas = Atlas.load(workspace.folder / "results/atlas/model")
    name, sequence = workspace.read("atlas-example/simulated_b.fasta.gz")[0]
    assert atlas.model.score([sequence]).measured_gene.tolist() == [name]
    assert set(workspace.table("predict/scores.tsv")["basis"]) == {"relatives"}
    assert atlas.facts.held_out["measured"].auroc > atlas.facts.held_out["all"].auroc > 0.9


def test_shuffling_the_left_out_labels_changes_none_of_its_scores(workspace, tmp_path):
    original, *others = workspace.species
    shuffled = with_shuffled_expression(read_species(original), seed=5)
    assert shuffled.labels != read_species(original).labels
    before = atlas_shards(project_of(workspace, workspace.species))
    after = atlas_shards(project_of(workspace, [saved(shuffled, tmp_path), *others]))
    same_fits = [old.fit_key == new.fit_key for old, new in zip(before, after, strict=True)]
    assert same_fits == [False, True, False]

    used, empty = Store(workspace.folder / "store"), Store(tmp_path / "store")
    fill_shard(after[1], empty, threads=1)
    expected = used.shelf(SCORES).entry(before[1].scores_key)
    scores = empty.shelf(SCORES).entry(after[1].scores_key)
    assert np.allclose(scores["log_odds"], expected["log_odds"], rtol=0, atol=1e-6)
    assert scores["threshold"] == pytest.approx(expected["threshold"])


def test_an_atlas_is_the_left_out_fit_of_a_species_that_is_added(workspace, tmp_path):
    added = replace(read_species(workspace.species[1]), name="added")
    section = workspace.config["atlas"]["species"]["simulated_b"]
    files = [*workspace.species, saved(added, tmp_path)]
    project = project_of(workspace, files, atlas={"species": {"added": section}})
    stored = [shard for shard in plan(project).shards if shard.fit_key in project.store.shelf(FITS)]
    assert [shard.left_out.stem for shard in stored] == ["added"]


def test_without_orthogroups_mmseqs2_finds_the_families(workspace, tmp_path):
    first, second, third, measured = map(read_species, workspace.species)
    # The third proteome gets the fourth species' table. Their genes are in the same order.
    table = replace(measured.tables[0], genes=sorted(third.sequences))
    labels = dict(zip(table.genes, table.labels.tolist(), strict=True))
    reference = first, second, replace(third, tables=[table], labels=labels)
    files = [saved(replace(species, families={}), tmp_path) for species in reference]
    species = workspace.config["atlas"]["species"]
    del species["simulated_d"]
    species["simulated_c"] = species["simulated_b"]
    config = resolve_config({"atlas": {"species": species}})
    shard = atlas_shards(Project(config, inputs=RuleInputs(species=files)))[1]
    fill_shard(shard, store := Store(tmp_path / "store"), threads=1)

    labels = np.array(list(first.labels.values()))
    log_odds = store.shelf(SCORES).entry(shard.scores_key)["log_odds"]
    assert np.median(log_odds[labels == 1]) > np.quantile(log_odds[labels == 0], 0.9)
    assert shard.controls_key in store.shelf(CONTROLS)
