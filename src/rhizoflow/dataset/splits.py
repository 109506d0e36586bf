"""Splits, folds and resamples, drawn by ranking on a seeded hash.

Nothing is shuffled, so the order of the input is irrelevant and a new item moves few others.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from rhizoflow.errors import UserError


class Item(NamedTuple):
    key: str
    label: int
    group: str  # items of one group are never parted


def rank(name: str, salt: str) -> bytes:
    return hashlib.blake2b(f"{salt}/{name}".encode(), digest_size=8).digest()


def draw(items: Iterable[Item], count: int, salt: str) -> list[Item]:
    return sorted(items, key=lambda item: rank(item.key, salt))[:count]


def balance(items: Sequence[Item], salt: str, negatives_per_positive: float = 1) -> list[Item]:
    """Draw the commoner class down to the given ratio, or to parity if it is the positives."""
    positives = [item for item in items if item.label]
    negatives = [item for item in items if not item.label]
    kept_negatives = draw(negatives, round(len(positives) * negatives_per_positive), salt)
    return sorted(draw(positives, len(negatives), salt) + kept_negatives)


def partition(items: Sequence[Item], shares: Sequence[float], salt: str) -> list[list[Item]]:
    """Whole groups dealt into parts of about these shares, with both classes in every part."""
    groups = defaultdict(list)
    for item in sorted(items):
        groups[item.group].append(item)
    ranked = [groups[name] for name in sorted(groups, key=lambda name: rank(name, salt))]
    parts: list[list[Item]] = [[] for _ in shares]

    # Positives are the scarce class, so they place their groups; purely negative ones fill up.
    for label in (1, 0):
        placed = [group for group in ranked if max(item.label for item in group) == label]
        sizes = [sum(item.label == label for item in group) for group in placed]
        held = [sum(item.label == label for item in part) for part in parts]
        total = sum(sizes) + sum(held)
        room = [max(0, share * total - count) for share, count in zip(shares, held, strict=True)]
        for group, part in zip(placed, _deal(sizes, room), strict=True):
            parts[part] += group

    if any(len({item.label for item in part}) < 2 for part in parts):
        counts = Counter(item.label for item in items)
        raise UserError(
            f"{counts[1]} positives and {counts[0]} negatives, in {len(groups)} groups of related "
            f"sequences, are too few to put both classes in each of {len(shares)} parts."
        )
    return [sorted(part) for part in parts]


def deal_groups(sizes: Mapping[str, int], shares: Sequence[float], salt: str) -> dict[str, int]:
    """Each group's part, so that the parts' total sizes are in about these shares."""
    ranked = sorted(sizes, key=lambda name: rank(name, salt))
    return dict(zip(ranked, _deal([sizes[name] for name in ranked], list(shares)), strict=True))


def _deal(sizes: list[int], room: list[float]) -> list[int]:
    """Cut a row of groups into runs that are proportional to `room`, leaving none empty."""
    open_parts = [part for part, space in enumerate(room) if space > 0]
    borders = list(accumulate(room[part] * sum(sizes) / sum(room) for part in open_parts))
    dealt = []
    current = 0
    for position, (size, end) in enumerate(zip(sizes, accumulate(sizes), strict=True)):
        parts_left = len(open_parts) - 1 - current
        is_due = end - size / 2 >= borders[current] or len(sizes) - position <= parts_left
        if position and parts_left and is_due:
            current += 1
        dealt.append(open_parts[current])
    return dealt
