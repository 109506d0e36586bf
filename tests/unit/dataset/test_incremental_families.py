import logging
import random
from types import SimpleNamespace

import pytest

from rhizoflow.dataset.groups import stored_groups
from rhizoflow.homology import clusters
from rhizoflow.io.sequences import sequence_key
from rhizoflow.io.store.shelves import Store
from tests.support import example

FIRST, SECOND, *OTHERS = (sequence for _, sequence in example("negatives", 30, 150))
# It covers over half of both of these, which have too little in common to be linked.
BRIDGE = FIRST[:140] + SECOND[:60]
ENDS = [FIRST[:140], FIRST[90:140] + SECOND[:120]]


def families(sequences, store):
    proteins = [SimpleNamespace(key=sequence_key(one), sequence=one) for one in sequences]
    random.Random(0).shuffle(proteins)
    return stored_groups("mmseqs", proteins, 0.3, Store(store), 2).by_key


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    store = tmp_path_factory.mktemp("whole")
    found = families([*OTHERS, *ENDS, BRIDGE], store)
    assert len({found[sequence_key(one)] for one in [*ENDS, BRIDGE]}) == 1
    return store, found


@pytest.mark.parametrize("most_to_align", [0, 1])
def test_a_new_protein_is_searched_alone_and_joins_the_families_it_would_from_scratch(
    whole, tmp_path, monkeypatch, caplog, most_to_align
):
    monkeypatch.setattr(clusters, "_MOST_TO_ALIGN_WITH_ALL", most_to_align)
    before = families([*OTHERS, *ENDS], tmp_path)
    assert len({before[sequence_key(one)] for one in ENDS}) == 2
    with caplog.at_level(logging.INFO):
        assert families([*OTHERS, *ENDS, BRIDGE], tmp_path) == whole[1]
    assert "relatives of 1 of 31 proteins" in caplog.text
    monkeypatch.setattr(clusters, "_search", None)  # taking one out again needs no search
    assert families([*OTHERS, *ENDS], whole[0]) == before
