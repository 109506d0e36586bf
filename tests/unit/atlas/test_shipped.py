"""The shipped model. Its pinned scores change only when its weights are replaced."""

import numpy as np
import pandas as pd
import pytest

import rhizoflow
from rhizoflow.atlas.folder import Atlas
from rhizoflow.config.file import read_config
from rhizoflow.config.loading import resolve_config
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.locations import EXAMPLE_PROTEINS, RESOURCES, SHIPPED_MODEL
from tests.support import example
from tests.unit.atlas.simulate import mutated

PINNED = {  # probability, basis, and the nearest genes of Arabidopsis, maize and rice
    "A2XNS1": (0.0095, "measured", ["AT2G37620", "Zm00001eb063720", "Os03g0836000"]),
    "O80630": (0.8901, "measured", ["AT2G39430", "Zm00001eb123800", "Os03g0280750"]),
    "P02582": (0.0043, "relatives", ["AT3G46520", "Zm00001eb348450", "Os05g0438800"]),
    "Q5Z6B6": (0.1398, "relatives", ["AT1G79580", "Zm00001eb383230", "Os06g0530400"]),
}
ROOT_GENES = {"RHD6": "AT1G66470", "EXPA7": "AT1G12560", "CASP1": "AT2G36100", "IRT1": "AT4G19690"}
OTHER_GENES = {"CRU3": "AT4G28520", "CRA1": "AT5G44120", "RBCS1A": "AT1G67090", "AP3": "AT3G54340"}


@pytest.fixture(scope="module")
def atlas():
    return Atlas.load(SHIPPED_MODEL)


def test_it_gives_its_pinned_scores(atlas):
    sequences = dict(example("positives"))
    scores = atlas.model.score([sequences[name] for name in PINNED])
    probabilities, bases, nearest = zip(*PINNED.values(), strict=True)
    assert scores.probability == pytest.approx(probabilities, abs=2e-4)
    assert scores.basis.tolist() == list(bases)
    assert scores.nearest_gene[:, :, 0].tolist() == list(nearest)


def test_it_is_the_model_of_the_config_beside_it(atlas):
    config = resolve_config(read_config(SHIPPED_MODEL / "config.yaml")).atlas
    assert (atlas.facts.species, atlas.facts.sources) == (sorted(config.species), config.sources)


def test_all_shipped_models_together_stay_under_45_mb():
    assert sum(path.stat().st_size for path in RESOURCES.glob("*model/*")) < 45_000_000


def test_repeats_and_shuffled_proteins_are_not_called(atlas):
    generator = np.random.default_rng(1)
    shuffled = ["".join(generator.permutation(list(text))) for _, text in example("positives")]
    repeats = [unit * 100 for unit in ("A", "W", "C", "GY", "SPPP", "MKVL")]
    scores = atlas.model.score(shuffled + repeats)
    assert scores.call.mean() < 0.02
    assert scores.probability.max() < 0.3
    assert np.mean(scores.basis == "composition") > 0.9


def test_textbook_genes(atlas, data):
    proteome = read_fasta(data / "root/arabidopsis_proteome.fasta.gz")
    sequences = {record.id: record.sequence for record in proteome}
    root, other = (
        atlas.model.score([sequences[gene] for gene in genes.values()])
        for genes in (ROOT_GENES, OTHER_GENES)
    )
    assert root.probability.min() > 0.5
    assert other.probability.max() < atlas.model.prevalence
    assert root.known_gene[0] == ROOT_GENES["RHD6"]


def test_the_example_marks_its_known_root_genes():
    table = rhizoflow.predict(EXAMPLE_PROTEINS).set_index("symbol")
    assert table.loc[["RHD6", "SCR", "AP3"], "is_known_gene"].tolist() == [1, 1, 0]
    by_label = table.groupby("is_known_gene")["function_score"].median()
    assert by_label[1] > 0.9 > by_label[0]


def test_a_users_table_raises_the_genes_that_it_finds_in_roots(tmp_path):
    generator = np.random.default_rng(0)
    names, sequences = zip(*example("positives", 60), strict=True)
    write_fasta(tmp_path / "in.fasta", zip(names, mutated(sequences, 0.05, seed=1), strict=True))
    genes = [*names, *(f"other{number}" for number in range(12_000))]
    level = generator.lognormal(2, 2, (len(genes), 1))
    table = pd.DataFrame(level * generator.lognormal(0, 0.7, (len(genes), 3)), genes)
    table.columns = ["root", "leaf", "flower"]
    without = rhizoflow.predict(tmp_path / "in.fasta")
    function = {}
    for name, values in {"in roots": (300, 20, 20), "elsewhere": (0, 300, 20)}.items():
        table.iloc[: len(names)] = values
        table.to_csv(tmp_path / "tpm.csv", index_label="gene")
        scores = rhizoflow.predict(tmp_path / "in.fasta", expression=tmp_path / "tpm.csv")
        assert scores["probability"].equals(without["probability"])
        function[name] = scores["function_score"].mean()
    assert function["in roots"] > without["function_score"].mean() > function["elsewhere"]
