"""SVM-Root (doi:10.2174/1574893618666230417104543).

Its method of selection is not known. This one takes the ANOVA F-test, on the training fold.
"""

from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from rhizoflow.features.composition import class_counts
from rhizoflow.features.descriptors import bigram, composition
from rhizoflow.features.source import FeatureSource
from rhizoflow.io.sequences import AMINO_ACIDS
from rhizoflow.models.classical import Classical

SELECTED_FEATURES = 250
# Dubchak's seven properties, each parting the amino acids into three classes.
CTD_CLASSES = {
    "hydrophobicity": ("RKEDQN", "GASTPHY", "CLVIMFW"),
    "volume": ("GASTPDC", "NVEQIL", "MHKFRYW"),
    "polarity": ("LIFWCMVY", "PATGS", "HQRKNED"),
    "polarisability": ("GASDT", "CPNVEQIL", "KMHFRYW"),
    "charge": ("KR", "ANCQGHILMFPSTWYV", "DE"),
    "secondary structure": ("EALMQKRH", "VIYCWFT", "GNPSD"),
    "solvent accessibility": ("ALFCGIVW", "RKQEND", "MPSTHY"),
}


def dipeptide_composition(sequence: str) -> np.ndarray:
    return np.asarray(class_counts([sequence], AMINO_ACIDS, gap=1)[0] / max(1, len(sequence) - 1))


def ctd(sequence: str) -> np.ndarray:
    """Composition (3), transition (3) and distribution (15) for each of the seven properties."""
    values: list[np.ndarray] = []
    for classes in CTD_CLASSES.values():
        members = class_counts(sequence, classes)  # a row for each residue
        steps = bigram(members).reshape(3, 3)
        values += [members.mean(axis=0), (steps + steps.T)[np.triu_indices(3, k=1)]]
        for column in members.T:
            positions = (np.flatnonzero(column) + 1) / len(sequence)
            quartiles = np.linspace(0, 1, 5)
            values.append(
                np.quantile(positions, quartiles, method="inverted_cdf")
                if len(positions)
                else np.zeros(5)
            )
    return np.concatenate(values)


class SvmRoot(Classical):
    def load(self, source: FeatureSource, keys: Sequence[str]) -> dict[str, np.ndarray]:
        descriptors = (composition, dipeptide_composition, ctd)
        return {
            key: np.concatenate([describe(source.sequences[key]) for describe in descriptors])
            for key in keys
        }

    def estimator(self, seed: int) -> BaseEstimator:
        selection = SelectKBest(k=SELECTED_FEATURES)
        return make_pipeline(VarianceThreshold(), StandardScaler(), selection, SVC())
