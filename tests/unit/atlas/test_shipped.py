"""The shipped model. Its pinned scores change only when its weights are replaced."""

import numpy as np
import pytest

from rhizoflow.atlas.folder import Atlas
from rhizoflow.config.loading import read_config, resolve_config
from rhizoflow.io.fasta import read_fasta
from rhizoflow.locations import RESOURCES, SHIPPED_MODEL
from tests.support import example

PINNED = {  # probability, basis, and the nearest genes of Arabidopsis, maize and rice
    "A2XNS1": (0.0099, "measured", ["AT2G37620", "GRMZM2G053299", "Os03g0836000"]),
    "O80630": (0.8885, "measured", ["AT2G39430", "AC206350.3_FG005", "Os03g0280750"]),
    "P02582": (0.0040, "relatives", ["AT3G46520", "GRMZM2G126010", "Os05g0438800"]),
    "Q5Z6B6": (0.1398, "relatives", ["AT1G79580", "GRMZM2G104074", "Os06g0530400"]),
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


def test_all_shipped_models_together_stay_under_40_mb():
    assert sum(path.stat().st_size for path in RESOURCES.glob("*model/*")) < 40_000_000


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
