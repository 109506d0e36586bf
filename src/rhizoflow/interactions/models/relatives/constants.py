"""The constants of a `pair-relatives` model. A fit keeps them, so a change alters no older model.

They were tuned on Arabidopsis interactions of withheld studies, with each protein's nearest maize
protein standing in for it as a distant query.
"""

from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from rhizoflow.io.store.arrays import Arrays


@dataclass(frozen=True)
class Constants:
    # Votes are shared k-mers, scaled to proteins of typical length.
    relative_votes: float = 2.5  # a training protein with fewer is not counted as a relative
    chance_penalty: float = 4.0  # evens out the share of shuffles that pass, over all compositions
    least_strength: float = 0.0  # a fit finds its own; one that recorded none tests no match
    borrowing_prior: float = 9.0  # in squared votes: the weight of borrowing no vector
    neighbours: float = 40
    sharpness: float = 5.0  # a neighbour weighs exp(sharpness * cosine)
    vote_prior: float = 2.0
    pause: float = 0.3  # the weight of a step that stays put, beside 1 for each partner
    # The terms of a pair's log-odds.
    walks: float = 1.05
    walk_prior: float = 3.0  # in multiples of what chance gives
    partners_alike: float = 2.0  # times the cosine of the two proteins' usual partners
    popularity: float = -0.2  # keeps hubs from leading every list
    confidence: float = 0.8
    half_confident_votes: float = 8.0
    intercept: float = -2.1

    def as_arrays(self) -> Arrays:
        return {name: np.array([value], dtype=np.float64) for name, value in asdict(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(**{name: values.item() for name, values in arrays.items()})
