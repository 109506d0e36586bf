"""Sampling pairs that are taken not to interact."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from rhizoflow.dataset.pairs.records import TRAIN, Pair
from rhizoflow.dataset.proteins import KEPT
from rhizoflow.errors import UserError
from rhizoflow.io.sequences import pair_key, proteins_in

log = logging.getLogger(__name__)

_TRIES_A_PAIR = 200
_Ends = tuple[str, str]
_IsFree = Callable[[str, str], bool]


def sample_negatives(
    name: str,
    pairs: Sequence[Pair],
    method: str,
    each: int,
    compartments: Mapping[str, set[str]],
    seed: int,
) -> Iterator[tuple[str, str]]:
    """Keys and splits. Each split's negatives come from the proteins of its own positives."""
    taken = {pair.key for pair in pairs if pair.label}
    positives = defaultdict(list)
    for pair in pairs:
        if pair.label and pair.status == KEPT:
            positives[pair.split].append(pair.key)
    trained = {end for key in positives[TRAIN] for end in proteins_in(key)}

    def is_free(first: str, second: str) -> bool:
        if method == "compartments":
            one, other = compartments.get(first), compartments.get(second)
            if not (one and other and one.isdisjoint(other)):
                return False
        return first != second and pair_key(first, second) not in taken

    for split, keys in sorted(positives.items()):
        random = np.random.default_rng(seed)
        # A trained protein goes left, so that a split of half-new pairs gets half-new negatives.
        ends: list[_Ends] = []
        for key in sorted(keys) * each:
            first, second = proteins_in(key)[:: random.choice((1, -1))]
            ends.append((second, first) if second in trained else (first, second))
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


def _draw_uniformly(
    ends: list[_Ends], is_free: _IsFree, taken: set[str], random: np.random.Generator
) -> Iterator[str]:
    left, right = ({pair[side] for pair in ends} for side in (0, 1))
    pools = [sorted(left), sorted(right)] if left.isdisjoint(right) else [sorted(left | right)] * 2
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
        if is_free(first, second := ends[position][1]):
            placed.append((first, second))
            taken.add(pair_key(first, second))
        else:
            clashing.append((first, second))
    for first, second in clashing if placed else ():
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
