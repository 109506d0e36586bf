"""What the names of evaluations and controls in the results mean."""

from typing import NamedTuple

from rhizoflow.evaluation.experiments import COMPOSITION_ONLY, DECOYS, LENGTH_ONLY, SHUFFLED
from rhizoflow.evaluation.fits import CV
from rhizoflow.evaluation.folds import NEW_SPECIES
from rhizoflow.evaluation.pairs.folds import BOTH_NEW, EXTERNAL, ONE_NEW
from rhizoflow.evaluation.predictions import TEST_BALANCED, TEST_IMBALANCED

CONTROL_EXPLANATIONS = {
    LENGTH_ONLY: "A model that knows only a protein's length.",
    COMPOSITION_ONLY: "A model that knows only how common each amino acid is in a protein.",
    SHUFFLED: "The model again, with the labels dealt at random. It should reach about 0.5.",
    DECOYS: "The model again, with random proteins of the proteome in place of the positives. "
    "What it then reaches comes from the choice of negatives.",
}


class Description(NamedTuple):
    title: str
    condition: str  # opens a sentence that gives a figure
    explanation: str


_EVALUATIONS = {
    CV: Description(
        "Cross-validation",
        "In cross-validation",
        "The training split is dealt into folds, and each is scored by a fit on the others.",
    ),
    TEST_IMBALANCED: Description(
        "Whole test split",
        "On the test split",
        "These proteins were set aside at the start, and had no part in any fit or choice.",
    ),
    TEST_BALANCED: Description(
        "Balanced test split",
        "On the balanced test split",
        "The test split again, cut down to equal numbers of positives and negatives.",
    ),
    NEW_SPECIES: Description(
        "A species left out",
        "With each species left out in turn",
        "Each species is scored by a fit on the others, which may hold its homologues.",
    ),
    ONE_NEW: Description(
        "One new protein",
        "With one protein of a new family",
        "The family of one protein of the pair was absent from training.",
    ),
    BOTH_NEW: Description(
        "Two new proteins",
        "With two proteins of new families",
        "The families of both proteins were absent from training.",
    ),
    EXTERNAL: Description(
        "Another dataset's model",
        "Trained on another dataset",
        "All these pairs are scored by one fit on the other dataset's training split.",
    ),
    "species-left-out": Description(
        "A species left out",
        "In species that were left out of training",
        "Each species is scored by an atlas that was built without it.",
    ),
}


def describe_evaluation(name: str) -> Description:
    """Any other name is that of a split which the user's pairs came with."""
    of_split = Description(
        f"Your split “{name}”",
        f"On the split “{name}”",
        "These pairs came with this split, and are scored by one fit on the training split.",
    )
    return _EVALUATIONS.get(name, of_split)
