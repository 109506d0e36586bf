"""The one name that a model's pages give its tissue."""

import pytest

from rhizoflow.config.dataset import DatasetConfig

TABLE = {"proteome": "p.fasta", "expression": "e.tsv"}
TWO_WORDS = {"a": TABLE | {"tissues": "Nod"}, "b": TABLE | {"tissues": "nodule"}}


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"positives": "p.txt"}, ""),
        ({"positives": "p.txt", "tissues": "root"}, "root"),
        ({"positives": "p.txt", "species": {"a": {"tissues": "seed"}}}, "seed"),
        (TABLE, "root"),
        (TABLE | {"tissues": ["Nod", "nodule"]}, "nodule"),
        (TABLE | {"tissues": ["root", "nodule"]}, "root, nodule"),
        ({"species": TWO_WORDS}, "nodule"),
        ({"species": TWO_WORDS, "tissues": "root nodule"}, "root nodule"),
    ],
)
def test_the_tissue_has_one_name(settings, name):
    config = DatasetConfig.model_validate(settings)
    assert config.labelled_tissue == name
    assert DatasetConfig.model_validate(config.model_dump()).labelled_tissue == name


def test_a_species_takes_the_datasets_rule_unless_it_has_its_own():
    species = {"a": TABLE, "b": TABLE | {"tissues": "Nod"}}
    config = DatasetConfig(species=species, tissues="nodule", fold_change=8)
    rules = [(section.tissues, section.fold_change) for section in config.species.values()]
    assert rules == [(["nodule"], 8), (["Nod"], 8)]
