"""Whose measurements scored a gene: those of the user's own species, or of another."""

from itertools import compress

import numpy as np

from rhizoflow.prediction.result import Prediction

# A reference species' genes are mostly measured, though a newer annotation changes many. Of another
# plant's, about one in a hundred is: histones, ubiquitin and the like.
_MEASURED_SHARE = 1 / 3
# Without a reference ID among them, a few conserved proteins do not show a species.
_ENOUGH_WITHOUT_IDS = 10


def measured_in(prediction: Prediction) -> np.ndarray:
    """For each `ranked` gene, the species of the gene whose measurements scored it, or ''."""
    if prediction.relatives is None:
        return np.full(len(prediction.ranked), "", object)
    return np.asarray(prediction.relatives.measured_in[_rows(prediction)])


def own_species(prediction: Prediction) -> str:
    """The reference species whose own genes the proteins are, or ''."""
    relatives = prediction.relatives
    if relatives is None:
        return ""
    measured = measured_in(prediction)
    species = max(relatives.nearest_species, key=lambda name: np.sum(measured == name))
    scores = list(compress(prediction.sequence_scores, measured == species))
    has_reference_id = any(not score.note for score in scores)  # a note names another gene
    are_many = len(scores) >= max(_ENOUGH_WITHOUT_IDS, _MEASURED_SHARE * len(measured))
    return species if has_reference_id or are_many else ""


def _rows(prediction: Prediction) -> np.ndarray:
    return np.array([score.relatives_row for score in prediction.sequence_scores], np.intp)
