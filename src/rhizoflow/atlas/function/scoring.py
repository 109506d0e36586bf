"""From a learner's two log-odds to one score, and how much each topic adds to it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from rhizoflow.atlas.function.features import MISSING, Topic, standardised

# The evaluations of a held-out score, and the two scores that each has.
FAMILIES_HELD_OUT = "families-held-out"
NEW_SPECIES = "new-species"
WITH_EXPRESSION = "new-species-with-expression"
SCORE, CONTROL = "function_score", "well-studied control"

# Rows of codes to two columns of log-odds: that a gene is studied, and that it is known if it is.
Learner = Callable[[np.ndarray], np.ndarray]

# Each view leaves out one species' labels and GO terms, so a mean over views would dilute these.
OF_ONE_SPECIES = [Topic.KNOWN_RELATIVES, Topic.GO_TERMS]


@dataclass(frozen=True)
class Network:
    """Small neural networks side by side, as one. Its outputs are unstudied, studied and known."""

    hidden: np.ndarray  # the last row of each layer is its bias
    output: np.ndarray

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        # In double precision, the order in which BLAS sums a batch shows in no printed digit.
        hidden = standardised(codes).astype(self.hidden.dtype) @ self.hidden[:-1] + self.hidden[-1]
        unstudied, studied, known = (np.maximum(hidden, 0) @ self.output[:-1] + self.output[-1]).T
        return np.column_stack([np.logaddexp(studied, known) - unstudied, known - studied])


@dataclass(frozen=True)
class Scorer:
    learner: Learner
    topics: np.ndarray  # of each feature
    typical: np.ndarray  # each feature's median code
    studied_weight: float  # under 1, it discounts what only makes a gene likely to be studied

    def joined(self, log_odds: np.ndarray) -> np.ndarray:
        """With a weight of 1, this is the logarithm of the chance that a gene is known."""
        studied, known = -np.logaddexp(0, -log_odds).T
        return np.asarray(self.studied_weight * studied + known)

    def explained(
        self, codes: np.ndarray, go_score: np.ndarray, topics: Iterable[Topic] = Topic
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scores, and rows by topics: how far a score would fall if that evidence were typical."""
        score = self.joined(self.learner(codes))
        gains = np.zeros((len(codes), len(Topic)))
        for topic in topics:
            if len(columns := np.flatnonzero(self.topics == topic)):
                without = codes.copy()
                is_missing = codes[:, columns] == MISSING
                without[:, columns] = np.where(is_missing, MISSING, self.typical[columns])
                gains[:, topic] = score - self.joined(self.learner(without))
        gains[:, Topic.GO_TERMS] += go_score
        return score + go_score, gains


def over_views(views: Sequence[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    """The scores and gains of genes of a species without labels, from `explained` in each view.

    A view scores a gene as if it were of one labelled species, from the labels of the others.
    """
    score, gains = (np.mean(each, axis=0) for each in zip(*views, strict=True))
    undiluted = gains[:, OF_ONE_SPECIES] / (len(views) - 1)
    gains[:, OF_ONE_SPECIES] += undiluted
    return score + undiluted.sum(axis=1), gains
