import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load, save

from rhizoflow.atlas.fitting import searches as searches_module
from rhizoflow.atlas.fitting.fit import fit_atlases, measured_species
from rhizoflow.atlas.fitting.searches import Searches
from rhizoflow.atlas.folder import Atlas, AtlasFacts, save_atlas
from rhizoflow.atlas.model import AtlasModel
from rhizoflow.atlas.reference import BETWEEN, ELSEWHERE, SPECIFIC, MeasuredTable
from rhizoflow.errors import UserError
from rhizoflow.homology import kmers
from rhizoflow.homology.index import IndexConstants
from rhizoflow.homology.nearest import GeneSearch
from rhizoflow.models.manifest import is_atlas
from tests.unit.atlas.simulate import mutated, random_proteins, simulated_species

IS_SPECIFIC = np.arange(120) % 10 == 0
NEW_SPECIES = list(simulated_species("new", seed=9).sequences.values())


def fit_atlas(reference):
    searches = Searches(reference, [frozenset()])
    (model,) = fit_atlases(
        measured_species(reference, searches), searches, searches.wanted
    ).values()
    return model


@pytest.fixture(scope="module")
def reference():
    cress = simulated_species("cress", seed=1, tables=2)
    # Gene 5 is specific in this species alone. Gene 6 only seems so, in one table.
    for table, genes in zip(cress.tables, ([5, 6], [5]), strict=True):
        table.target[genes], table.labels[genes] = 2000, SPECIFIC
    # Gene 8 belongs to a tissue that the first table lacks, and leaves traces in the target.
    first, second = cress.tables
    first.target[8], first.other[8], first.labels[8], second.other[8, 0] = 12, 0, SPECIFIC, 5000
    return [
        replace(
            cress,
            labels=cress.labels | {"cress005": SPECIFIC, "cress006": BETWEEN},
            known_genes={"cress010"},
        ),
        simulated_species("grass", seed=2),
        simulated_species("bean", seed=3, has_sequences=False),
        simulated_species("kale", seed=4, tables=0),
    ]


@pytest.fixture(scope="module")
def model(reference):
    return AtlasModel(load(save(fit_atlas(reference).arrays)))


def test_a_new_species_is_ranked_by_its_relatives(model):
    scores = model.score(NEW_SPECIES)
    assert scores.log_odds[IS_SPECIFIC].min() > scores.log_odds[~IS_SPECIFIC].max()
    assert scores.call[IS_SPECIFIC].all()
    assert set(scores.basis) == {"relatives"}
    assert scores.family.tolist() == [f"family{number}" for number in range(120)]


def test_the_evidence_names_relatives_in_each_species(model):
    scores = model.score(NEW_SPECIES).take([10, 5, 1])
    assert scores.species == ("cress", "grass", "bean")
    assert scores.nearest_gene[0, :, 0].tolist() == ["cress010", "grass010"]
    assert scores.nearest_specific[1, :, 0].tolist() == [True, False]
    assert scores.specific_species.tolist() == [3, 1, 0]
    assert scores.measured_species.tolist() == [3, 3, 3]
    assert scores.known_gene.tolist() == ["cress010", "", ""]
    assert (scores.members_percentile[0] > 85).all()
    assert np.isnan(scores.members_percentile[2]).all()


def test_a_reference_gene_is_scored_by_all_its_own_tables(model, reference):
    both, one_table, neither = (reference[0].sequences[f"cress00{gene}"] for gene in (5, 6, 7))
    scores = model.score([both, one_table, neither, both[:-1] + "W"])
    assert set(scores.basis) == {"measured"}
    assert scores.measured_gene.tolist() == ["cress005", "cress006", "cress007", "cress005"]
    assert scores.measured_label.tolist() == [SPECIFIC, BETWEEN, ELSEWHERE, SPECIFIC]
    assert scores.log_odds[3] == scores.log_odds[0] > scores.log_odds[1] > scores.log_odds[2]


def test_traces_in_one_table_do_not_outweigh_a_genes_main_tissue(model, reference):
    (probability,) = model.score([reference[0].sequences["cress008"]]).probability
    assert probability < model.prevalence


def test_a_protein_without_relatives_says_so(model):
    scores = model.score([*random_proteins(3, seed=7), "M", "XXA"])
    assert set(scores.basis) == {"composition"}
    assert set(scores.nearest_gene.ravel()) | set(scores.family) == {""}
    assert not scores.measured_species.any()
    assert np.isfinite(scores.log_odds).all()
    assert model.score([]).nearest_gene.shape == (0, 2, 3)


def test_a_score_depends_on_no_other_protein(model, monkeypatch):
    queries = mutated(NEW_SPECIES, 0.2, seed=8)
    together = model.score(queries).log_odds
    monkeypatch.setattr(kmers, "CHUNK_RESIDUES", 5000)
    assert np.array_equal(model.score(queries[::-1], threads=2).log_odds[::-1], together)


def test_known_genes_are_no_part_of_the_probability(model, reference):
    without = fit_atlas([replace(species, known_genes=()) for species in reference])
    assert np.array_equal(without.score(NEW_SPECIES).log_odds, model.score(NEW_SPECIES).log_odds)


def test_the_index_knows_no_label(model, reference):
    def with_half_a_table(species):
        genes, target, other, labels = (values[:60] for values in vars(species.tables[0]).values())
        table = MeasuredTable(genes, other[:, :1], target, labels)
        return replace(species, tables=[table], labels=dict.fromkeys(genes, SPECIFIC))

    relabelled = [*map(with_half_a_table, reference[:3]), reference[3]]
    index = Searches(relabelled, [frozenset()]).of_set[frozenset()].index
    assert save(index) == save(model.index.arrays)


def test_a_model_is_searched_with_the_constants_that_made_it(reference, monkeypatch):
    scheme = kmers.KmerScheme(tuple("ACDEFGHIKLMNPQRSTVWY"), "110111")
    constants = IndexConstants(scheme, GeneSearch(neighbours=4))
    with monkeypatch.context() as patch:
        patch.setattr(searches_module, "IndexConstants", lambda: constants)
        stored = save(fit_atlas(reference).arrays)
    reopened = AtlasModel(load(stored))
    assert reopened.index.constants == constants
    assert reopened.score(NEW_SPECIES).family.tolist() == [f"family{n}" for n in range(120)]


@pytest.mark.parametrize(("rate", "tables"), [(0, 1), (0.02, 1), (0.02, 0)])
def test_one_proteome_under_two_names_is_refused(reference, rate, tables):
    twin = simulated_species("twin", seed=5, tables=tables)
    sequences = mutated(reference[0].sequences.values(), rate, seed=6)
    twin = replace(twin, sequences=dict(zip(twin.sequences, sequences, strict=True)))
    with pytest.raises(UserError, match="list all their expression tables under that one species"):
        fit_atlas([*reference, twin])


def test_two_species_are_enough():
    pair = [simulated_species("cress", seed=1), simulated_species("grass", seed=2)]
    log_odds = fit_atlas(pair).score(NEW_SPECIES).log_odds
    assert log_odds[IS_SPECIFIC].min() > log_odds[~IS_SPECIFIC].max()


def test_a_model_folder_is_checked_when_it_is_opened(model, tmp_path):
    assert not is_atlas(tmp_path)
    save_atlas(tmp_path, model, AtlasFacts("root", ["cress"], [], {}))
    assert is_atlas(tmp_path)
    assert Atlas.load(tmp_path).model.threshold == model.threshold
    (tmp_path / "weights.safetensors").write_bytes(b"")
    with pytest.raises(UserError, match="damaged"):
        Atlas.load(tmp_path)


def test_scoring_imports_no_learner():
    code = "import sys, rhizoflow.atlas.folder; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "sklearn", "lightgbm", "pandas"} & set(modules)
