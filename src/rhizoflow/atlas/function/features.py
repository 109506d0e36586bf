"""What the score for function reads of any protein, and the codes of all its features."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from rhizoflow.atlas.evidence import EvidenceConstants, of_homologues
from rhizoflow.homology.index import Relatives
from rhizoflow.io.sequences import AMINO_ACIDS

# A gene's label. A known gene has a function in the tissue, and a studied one has only another.
HIDDEN, UNSTUDIED, STUDIED, KNOWN = -1, 0, 1, 2
OWN_TRAITS = ["preference", "target_level", "over_mean", "tau", "level", "expressed"]
OWN_WIDTH = len(OWN_TRAITS) + 1  # with whether the gene was measured
MISSING = -128
CODES_A_DEVIATION = 30  # so a byte holds four standard deviations on each side


class Topic(IntEnum):
    """A kind of evidence. Each can be given as a reason."""

    KNOWN_RELATIVES = 0
    RELATED_FAMILIES = 1
    PARTNERS = 2
    GO_TERMS = 3
    CONSERVATION = 4
    FAMILY_EXPRESSION = 5
    OWN_EXPRESSION = 6
    PROTEIN = 7
    GENE_STRUCTURE = 8


NO_TOPIC = -1
Columns = list[tuple[int, np.ndarray]]  # blocks of rows by features, each with its topic


def matrix_of(columns: Columns) -> np.ndarray:
    return np.concatenate([block for _, block in columns], axis=1, dtype=np.float32)


def topics_of(columns: Columns) -> np.ndarray:
    return np.concatenate([np.full(block.shape[1], topic, np.int8) for topic, block in columns])


def protein_columns(
    relatives: Relatives,
    composition: np.ndarray,
    traits: Mapping[str, np.ndarray],
    constants: EvidenceConstants,
) -> Columns:
    """`traits` has the `GENE_TRAITS` of each reference species' genes."""
    strength = np.max([found.strength[:, 0] for found in relatives.nearest.values()], axis=0)
    closeness = np.column_stack([strength, np.log1p(relatives.placement.support[:, 0])])
    ordinary = np.array(constants.ordinary_gene)
    (expression,) = of_homologues(relatives, traits, ordinary, constants, [constants.any_homologue])
    return [
        (Topic.PROTEIN, composition[:, [*range(len(AMINO_ACIDS)), -1]]),  # and the length
        (Topic.CONSERVATION, closeness),
        (Topic.FAMILY_EXPRESSION, expression[:, 1:]),
    ]


def nearest_labels(
    relatives: Relatives, labels: Mapping[str, np.ndarray], constants: EvidenceConstants
) -> np.ndarray:
    """The shares of known and of studied genes among the nearest, in the species of `labels`."""
    flags = {name: flags_of(of_species)[:, :2] for name, of_species in labels.items()}
    return of_homologues(relatives, flags, np.zeros(2), constants, [constants.any_homologue])[0]


def flags_of(labels: np.ndarray) -> np.ndarray:
    """Genes by three: whether it is known, whether it is studied at all, whether it counts."""
    return np.column_stack([labels == KNOWN, labels >= STUDIED, labels != HIDDEN]).astype(
        np.float32
    )


def own_columns(traits: np.ndarray) -> Columns:
    """Of genes by `OWN_TRAITS`, which are NaN for a gene that was not measured."""
    is_measured = ~np.isnan(traits[:, -1:])
    return [(Topic.OWN_EXPRESSION, traits), (NO_TOPIC, is_measured)]


@dataclass(frozen=True)
class Scale:
    """Turns features into bytes: standard deviations from the mean, or `MISSING`."""

    mean: np.ndarray
    deviation: np.ndarray

    @classmethod
    def of(cls, features: np.ndarray) -> Self:
        counts = np.maximum(np.count_nonzero(~np.isnan(features), axis=0), 1)
        mean = np.nansum(features, axis=0, dtype=float) / counts
        deviation = np.sqrt(np.nansum((features - mean.astype(np.float32)) ** 2, axis=0) / counts)
        is_constant = deviation < 1e-6  # and then it must not matter
        return cls(mean.astype(np.float32), np.where(is_constant, np.inf, deviation).astype("f4"))

    def codes(self, features: np.ndarray, columns: slice = slice(None)) -> np.ndarray:
        scaled = (features - self.mean[columns]) * (CODES_A_DEVIATION / self.deviation[columns])
        np.clip(np.rint(scaled, out=scaled), MISSING + 1, -MISSING - 1, out=scaled)
        scaled[np.isnan(scaled)] = MISSING
        return np.asarray(scaled.astype(np.int8))


def standardised(codes: np.ndarray) -> np.ndarray:
    """Standard deviations again, with the mean where a value is missing."""
    return np.asarray(codes * (codes != MISSING) / np.float32(CODES_A_DEVIATION))
