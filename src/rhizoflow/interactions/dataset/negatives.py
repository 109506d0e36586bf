"""Sampling pairs that are taken not to interact."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from rhizoflow.dataset.proteins import KEPT
from rhizoflow.errors import UserError
from rhizoflow.interactions.dataset.records import TRAIN, Pair
from rhizoflow.io.sequences import pair_key, proteins_in

log = logging.getLogger(__name__)

_TRIES_A_PAIR = 200
_Ends = tuple[str, str]
_IsFree = Callable[[str, str], bool]


def sample_negatives(
    name: str,
    pairs: Sequence[Pair],
    method: str,
    per_positive: int,
    compartments: Mapping[str, set[str]],
    seed: int,
) -> Iterator[tuple[str, str]]:
    """Keys and splits. Each split's negatives come from the proteins of its own positives."""
    taken = {pair.key for pair in pairs if pair.label}
    positives = defaultdict(list)
    for pair in pairs:
        if pair.label and pair.status == KEPT:
            positives[pair.split].append(pair.key)
    trained = {protein for key in positives[TRAIN] for protein in proteins_in(key)}

    def is_free(first: str, second: str) -> bool:
        if method == "compartments" and not _lie_apart(first, second, compartments):
            return False
        return first != second and pair_key(first, second) not in taken

    for split, keys in sorted(positives.items()):
        random = np.random.default_rng(seed)
        ends = [_oriented(key, trained, random) for key in sorted(keys) * per_positive]
        sampler = _rewire if method == "degree" else _draw_uniformly
        drawn = list(sampler(ends, is_free, taken, random))
        if len(drawn) < len(ends) / 2:
            raise UserError(
                f"{name}: the `{method}` method found only {len(drawn):,} of {len(ends):,} "
                "negatives. Too few other pairs are possible among these proteins."
            )
        if len(drawn) < len(ends):
            log.info(
                f"{name}: the `{method}` method found {len(drawn):,} of {len(ends):,} negatives"
            )
        yield from ((key, split) for key in sorted(drawn))


def _lie_apart(first: str, second: str, compartments: Mapping[str, set[str]]) -> bool:
    """Both have a known compartment, and they share none."""
    of_first, of_second = compartments.get(first), compartments.get(second)
    return bool(of_first and of_second and of_first.isdisjoint(of_second))


def _oriented(key: str, trained: set[str], random: np.random.Generator) -> _Ends:
    """A pair's two proteins as left and right, by the toss of a coin.

    A negative joins a left protein to a right one. So a trained protein goes left, and a split
    whose positives each have one new protein gets negatives of the same kind.
    """
    left, right = proteins_in(key)
    if random.choice((False, True)):
        left, right = right, left
    return (right, left) if right in trained else (left, right)


def _draw_uniformly(
    ends: list[_Ends], is_free: _IsFree, taken: set[str], random: np.random.Generator
) -> Iterator[str]:
    lefts, rights = {left for left, _ in ends}, {right for _, right in ends}
    if not lefts.isdisjoint(rights):  # the sides mean nothing, so any protein may take either
        lefts = rights = lefts | rights
    pools = sorted(lefts), sorted(rights)
    for _ in ends:
        for _ in range(_TRIES_A_PAIR):
            first, second = (pool[random.integers(len(pool))] for pool in pools)
            if is_free(first, second):
                taken.add(pair_key(first, second))
                yield pair_key(first, second)
                break


def _rewire(
    ends: list[_Ends], is_free: _IsFree, taken: set[str], random: np.random.Generator
) -> Iterator[str]:
    """Shuffle the right-hand proteins, so that each is in as many negatives as positives."""
    placed: list[_Ends] = []
    clashing = []
    for (first, _), position in zip(ends, random.permutation(len(ends)), strict=True):
        _, second = ends[position]
        if is_free(first, second):
            placed.append((first, second))
            taken.add(pair_key(first, second))
        else:
            clashing.append((first, second))
    if not placed:
        return iter(())
    # A pair that is not free trades its right-hand protein with a pair that was placed.
    for first, second in clashing:
        for position in random.integers(len(placed), size=_TRIES_A_PAIR):
            left, right = placed[position]
            keys = {pair_key(first, right), pair_key(left, second)}
            if len(keys) == 2 and is_free(first, right) and is_free(left, second):
                taken.remove(pair_key(left, right))
                taken |= keys
                placed[position] = first, right
                placed.append((left, second))
                break
    return (pair_key(*pair) for pair in placed)
