"""The score for function, on species in which every fifth family is known, with few exceptions."""

from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load, save
from sklearn.metrics import roc_auc_score

import rhizoflow
from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.function import learners
from rhizoflow.atlas.fitting.function.fit import fit_function, with_function
from rhizoflow.atlas.fitting.function.folds import KnownGenes
from rhizoflow.atlas.fitting.learners import boosted_trees
from rhizoflow.atlas.fitting.searches import WHOLE, Searches
from rhizoflow.atlas.folder import AtlasFacts, HeldOut, save_atlas
from rhizoflow.atlas.function.features import Topic
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reasons import Explainer
from rhizoflow.atlas.reference import Knowledge, ReferenceSpecies
from rhizoflow.evaluation.atlas.function import Intervals, _auroc, function_table
from rhizoflow.io.fasta import write_fasta
from rhizoflow.io.store.arrays import nested, part
from tests.unit.atlas.simulate import mutated, simulated_species

FAMILIES = 200
NUMBERS = np.arange(FAMILIES)
IS_KNOWN = NUMBERS % 5 == 0  # half of these are specific to the tissue
NEW_SPECIES = simulated_species("new", seed=9, families=FAMILIES).sequences


def with_known_genes(species, known=NUMBERS[IS_KNOWN], **knowledge):
    genes = np.array(sorted(species.sequences))
    studied = sorted({*genes[NUMBERS % 5 == 2]} - {*genes[known]})
    knowledge = Knowledge(studied_genes=studied, **knowledge)
    return replace(species, known_genes=genes[known].tolist(), knowledge=knowledge)


@pytest.fixture(scope="module", autouse=True)
def small_learners():
    with pytest.MonkeyPatch.context() as patch:
        for settings in (learners._STUDIED_TREES, learners._KNOWN_TREES):
            patch.setitem(settings, "num_iterations", 30)
        patch.setattr(learners, "_MOST_EPOCHS", 8)
        yield


@pytest.fixture(scope="module")
def reference():
    cress, grass, corn = (
        simulated_species(name, seed, FAMILIES)
        for seed, name in enumerate(["cress", "grass", "corn"], start=1)
    )
    genes = sorted(cress.sequences)
    go_terms = {gene: "GO:0009733" if IS_KNOWN[n] else "GO:0015979" for n, gene in enumerate(genes)}
    interactions = [(genes[n], genes[n + 5]) for n in range(FAMILIES - 5)]
    return [
        with_known_genes(cress, go_terms=go_terms, interactions=interactions),
        with_known_genes(grass),
        replace(corn, knowledge=Knowledge(new_ids={"corn005": "Zc5"})),
    ]


def fitted(reference, atlas=None):
    searches = Searches(reference, [WHOLE])
    measured = measured_species(reference, searches)
    atlas = atlas or fit_atlases(measured, searches, [WHOLE])[WHOLE]
    function = fit_function(reference, measured, searches, seed=0)
    model = AtlasModel(load(save(with_function(atlas, function, searches).arrays)))
    return model, function.held_out, KnownGenes(reference, measured, searches, seed=0).folds


@pytest.fixture(scope="module")
def fit(reference):
    return fitted(reference)


def scored(model, sequences, own=None):
    scores = model.score(list(sequences))
    own = np.full((len(scores.call), 6), np.nan, np.float32) if own is None else own
    explainer = Explainer(model, scores, np.arange(len(own)), own, "root")
    return model.function.percentiles(scores.function_inputs, own), explainer


def test_a_held_out_familys_labels_change_none_of_its_scores(reference, fit):
    model, before, folds = fit
    cress, grass, corn = reference
    in_fold = folds["cress"] == 0
    knowledge = {name: getattr(cress.knowledge, name) for name in ("go_terms", "interactions")}
    flipped = with_known_genes(cress, NUMBERS[IS_KNOWN ^ in_fold], **knowledge)
    changed, after, _ = fitted([flipped, grass, corn], model)
    for name, scores in part("cress", before).items():
        assert np.array_equal(after[f"cress/{name}"][in_fold], scores[in_fold]), name
        assert (after[f"cress/{name}"][~in_fold] != scores[~in_fold]).any(), name
    stored = [each.arrays["function/genes/cress/score"] for each in (model, changed)]
    assert np.array_equal(stored[0], before["cress/families-held-out/function_score"])
    assert np.array_equal(stored[0][in_fold], stored[1][in_fold])


def test_known_families_lead_in_the_atlas_and_in_a_new_species(reference, fit):
    for sequences in (*(species.sequences for species in reference), NEW_SPECIES):
        percentiles, _ = scored(fit[0], sequences.values())
        assert roc_auc_score(IS_KNOWN, percentiles) > 0.95
        assert np.median(percentiles) == pytest.approx(0.5, abs=0.15)


def test_a_score_depends_on_no_other_protein(fit):
    queries = mutated(NEW_SPECIES.values(), 0.1, seed=3)
    together, _ = scored(fit[0], queries)
    assert [scored(fit[0], [query])[0][0] for query in queries[:12]] == together[:12].tolist()


def test_reasons_are_of_what_raised_the_score_and_name_no_own_label(reference, fit):
    model = fit[0]
    _, explainer = scored(model, NEW_SPECIES.values())
    texts = [reason.text for reason in explainer.reasons(5)]
    assert "its cress relative cress005 is a known root gene" in texts
    assert not any("is a known" in reason.text for reason in explainer.reasons(3))

    _, explainer = scored(model, reference[0].sequences.values())
    named = {reason.relative[:5] for row in NUMBERS for reason in explainer.reasons(row)}
    assert named == {"", "grass"}
    _, gains = model.function.explained(explainer.inputs, explainer._own_traits)
    assert not gains[:, Topic.GO_TERMS].any()  # its GO terms hold its own labels


def test_own_expression_counts_for_new_and_for_reference_genes(reference, fit):
    for sequence in (NEW_SPECIES["new010"], reference[2].sequences["corn010"]):
        own = np.array([[0.99] * 5 + [1], [np.nan] * 5 + [0], [np.nan] * 6], np.float32)
        (in_roots, silent, unmeasured), _ = scored(fit[0], [sequence] * 3, own)
        assert len({in_roots, silent, unmeasured}) == 3
        assert unmeasured == scored(fit[0], [sequence])[0][0]


def test_the_table_marks_known_genes_and_names_relatives_by_new_ids(reference, fit, tmp_path):
    held_out = {"all": HeldOut(0.9, 0.5, 0.02, 0.3, 0.1)}
    save_atlas(tmp_path, fit[0], AtlasFacts("root", ["corn", "cress", "grass"], [], held_out))
    corn = reference[2].sequences["corn005"]
    records = [("a", reference[0].sequences["cress005"]), ("corn005", corn), ("b", corn + "A")]
    write_fasta(tmp_path / "in.fasta", records)
    table = rhizoflow.predict(tmp_path / "in.fasta", tmp_path)
    assert table["is_known_gene"].tolist() == [1, 0, 0]
    assert (table["function_score"] > 0.75).all()
    assert table["nearest_corn"].tolist() == ["Zc5"] * 3
    assert table["note"].tolist()[1:] == ["", "scored by the measurements of the corn gene Zc5"]


def test_a_bare_list_of_known_genes_is_enough(reference):
    bare = [replace(species, knowledge=Knowledge()) for species in reference[:2]]
    model, held_out, _ = fitted(bare)
    assert roc_auc_score(IS_KNOWN, scored(model, NEW_SPECIES.values())[0]) > 0.95
    arrays = nested("function", held_out)
    for species in bare:
        for kind in ("log_odds_in_the_atlas", "log_odds_of_all"):
            arrays[f"scores/{species.name}/{kind}"] = np.zeros(FAMILIES)
    table = function_table(bare, arrays, seed=0)
    assert set(table["score"]) == {"function_score", "probability"}
    assert set(table["neighbours"]) == {"random"}
    ties = table.query("score == 'probability' and metric == 'median_rank'")
    assert set(ties["mean"]) == {25.5}


def test_a_known_gene_is_ranked_among_the_49_genes_around_it():
    genes = [f"g{number:03}" for number in range(120)]
    places = {gene: ("1", 1000 - number, 1000 - number) for number, gene in enumerate(genes)}
    species = ReferenceSpecies(
        "cress",
        dict.fromkeys(genes, "M"),
        known_genes=["g000", "g060", "g119"],
        knowledge=Knowledge(places=places),
    )
    assert Intervals(species).ranks(np.arange(120.0)).tolist() == [1, 25, 50]


def test_the_auroc_among_studied_genes_counts_ties_and_weights():
    generator = np.random.default_rng(0)
    scores, is_known = generator.integers(0, 20, 200), generator.random(200) < 0.3
    weights = generator.poisson(1, (200, 2)).astype(np.float32)
    expected = [roc_auc_score(is_known, scores, sample_weight=each) for each in weights.T]
    assert _auroc(scores, is_known, weights) == pytest.approx(expected)


def test_tabulated_trees_score_as_lightgbm_does():
    codes = np.random.default_rng(0).integers(-128, 128, (2000, 5)).astype(np.int8)
    target = (codes[:, 0] > 10) ^ (codes[:, 1] < -50)
    settings = {"num_iterations": 20}
    masses = np.column_stack([target, ~target]).astype(float)
    booster = boosted_trees(codes.astype(float), masses, learners._BOTH_TREES | settings)
    found = learners.Trees(codes, target, settings)(codes.T.copy())
    assert found == pytest.approx(booster.predict(codes.astype(float), raw_score=True), abs=1e-5)
