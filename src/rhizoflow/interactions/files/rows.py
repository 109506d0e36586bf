"""A pair as a file gives it, before its proteins are looked up."""

from typing import NamedTuple

NOT_PHYSICAL = "not a physical interaction"
NOT_PROTEINS = "not a pair of proteins"
LOW_SCORE = "scores under `min_score`"

Names = tuple[str, ...]  # of one protein, the best first


class PairRow(NamedTuple):
    line: int
    names: tuple[Names, Names]
    label: int = 1
    split: str = ""
    problem: str = ""
