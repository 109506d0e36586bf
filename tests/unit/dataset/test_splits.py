from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rhizoflow.dataset.splits import Item, balance, partition
from rhizoflow.errors import UserError


def singletons(positives, negatives, prefix=""):
    names = [(f"{prefix}{n}", int(n < positives)) for n in range(positives + negatives)]
    return [Item(name, label, name) for name, label in names]


def test_the_split_has_the_papers_sizes():
    test, train = partition(singletons(525, 9260), [0.1, 0.9], "salt")
    sizes = [sum(item.label == n for item in part) for part in (train, test) for n in (1, 0)]
    assert sizes == [473, 8334, 52, 926]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 12))), st.integers(2, 5), st.randoms())
def test_parts_are_disjoint_whole_families_whatever_the_order(extra, folds, random):
    items = singletons(5, 5) + [Item(f"x{n}", label, f"f{f}") for n, (label, f) in enumerate(extra)]
    parts = partition(items, [1 / folds] * folds, "salt")
    assert sorted(item for part in parts for item in part) == sorted(items)
    for one, other in combinations(parts, 2):
        assert not {item.group for item in one} & {item.group for item in other}
    random.shuffle(items)
    assert partition(items, [1 / folds] * folds, "salt") == parts


@pytest.mark.parametrize("salt", range(20))
def test_ten_new_proteins_move_at_most_ten_others_across_the_split(salt):
    old = singletons(100, 300)
    before, _ = partition(old, [0.1, 0.9], str(salt))
    after, _ = partition(old + singletons(5, 5, "new"), [0.1, 0.9], str(salt))
    assert len((set(before) ^ set(after)) & set(old)) <= 10


def test_resamples_share_their_positives_and_differ_in_their_negatives():
    first, second = (set(balance(singletons(20, 500), salt)) for salt in "ab")
    assert len(first) == len(second) == 40
    assert sum(item.label for item in first & second) == 20
    assert len(first & second) < 25


def test_too_few_groups_for_the_folds():
    with pytest.raises(UserError, match="3 positives and 50 negatives"):
        partition(singletons(3, 50), [0.2] * 5, "salt")
