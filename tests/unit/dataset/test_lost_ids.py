"""A list of several species must not lose one of them without a word."""

import logging

import pytest

from rhizoflow.errors import UserError
from rhizoflow.genes.causes import lost_patterns
from tests.unit.dataset.test_dataset import invented

MAIZE = [f"GRMZM2G{number:06}" for number in range(60)]
SOYBEAN = [f"Glyma19g{number:05}" for number in range(20)]


@pytest.fixture
def listed(build):
    def listed(names, **settings):
        proteome = [invented(name, 60) for name in MAIZE]
        return build(split=False, proteome=proteome, positives="\n".join(names), **settings)

    return listed


def test_losing_every_id_of_one_pattern_stops_and_names_it(listed):
    with pytest.raises(UserError, match=r"all 3 IDs like GLYMA00G00000.*\[GLYMA00G00000\]"):
        listed(MAIZE[:10] + SOYBEAN[:3])


@pytest.mark.parametrize("accepted", ["GLYMA00G00000", "Glyma01g12345.1"])
def test_a_key_accepts_that_loss_and_no_other(listed, caplog, accepted):
    dataset = listed(MAIZE[:10] + SOYBEAN, accept_missing=accepted)
    assert [row.id for row in dataset.proteins if row.status == "ID not found"] == SOYBEAN
    assert "10 IDs found, 20 not found" in caplog.text
    rice = [f"Os01g{number:07}" for number in range(3)]
    with pytest.raises(UserError, match="IDs like OS00G0000000"):
        listed(MAIZE[:10] + SOYBEAN + rice, accept_missing=accepted)
    with pytest.raises(UserError, match="20 of 20 IDs match no protein"):
        listed(SOYBEAN, accept_missing=accepted)


@pytest.mark.parametrize("strays", [[], ["GRMZM2G999999", "GRMZM2G12"]])
def test_the_number_of_lost_ids_is_always_told(listed, caplog, strays):
    caplog.set_level(logging.INFO)
    listed(MAIZE[:10] + strays)
    assert f"10 IDs found, {len(strays)} not found" in caplog.text


def test_accessions_are_one_pattern():
    accessions = ["P12345", "Q9FLC0", "A0A1D6EEN1"]
    assert lost_patterns(MAIZE + accessions, accessions) == {"P00000": accessions}
    assert lost_patterns(accessions, accessions[1:]) == {}
