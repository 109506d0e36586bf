"""SVM-Root's descriptors, besides composition."""

import numpy as np

from rhizoflow.features.descriptors import bigram, class_indicators
from rhizoflow.io.sequences import AMINO_ACIDS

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
    return bigram(class_indicators(sequence, AMINO_ACIDS))


def ctd(sequence: str) -> np.ndarray:
    """Composition (3), transition (3) and distribution (15) for each of the seven properties."""
    values: list[np.ndarray] = []
    for classes in CTD_CLASSES.values():
        members = class_indicators(sequence, classes)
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
