"""Stated sizes of what is not downloaded yet, and the work that follows from them."""

import math
from typing import NamedTuple

from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.evaluation.pairs.experiments import PairExperiment
from rhizoflow.workflow.costs import FitSizes

POSITIVES, NEGATIVES, MEAN_LENGTH = 525, 9260, 411  # of Hypergraph-Root's dataset
PAIRS, PAIRED_PROTEINS = 11_000, 2500  # of yeast's
PROTEOME_GENES = 30_000
SWISS_PROT_MB = 90  # gzipped
FILE_MB = {"uniprot_sprot.fasta.gz": SWISS_PROT_MB, "uniprot_sprot-only2023_01.tar.gz": 1600}


class ModelSize(NamedTuple):
    width: int
    megabytes: int


LARGEST_ESM = "facebook/esm2_t33_650M_UR50D"
LANGUAGE_MODELS = {
    "facebook/esm2_t6_8M_UR50D": ModelSize(320, 31),
    "facebook/esm2_t12_35M_UR50D": ModelSize(480, 136),
    "facebook/esm2_t30_150M_UR50D": ModelSize(640, 595),
    LARGEST_ESM: ModelSize(1280, 2610),
    "Rostlab/prot_t5_xl_half_uniref50-enc": ModelSize(1024, 2420),
    "Rostlab/prot_t5_xl_uniref50": ModelSize(1024, 11_300),
}


def fit_count(experiment: Experiment) -> int:
    protocol = experiment.protocol
    if isinstance(experiment, PairExperiment):  # a tested one also has folds of whole families
        return protocol.folds * (1 + experiment.tested)
    return protocol.resamples * (protocol.folds + experiment.tested)


def fit_sizes(experiment: Experiment, fits: int) -> FitSizes:
    protocol = experiment.protocol
    trained_share = 1 - 1 / protocol.folds
    if isinstance(experiment, PairExperiment):
        return FitSizes(round(fits * trained_share * PAIRS), PAIRED_PROTEINS, MEAN_LENGTH)
    resample = POSITIVES * (1 + protocol.negatives_per_positive)
    loaded = min(round(resample * math.ceil(fits / protocol.folds)), POSITIVES + NEGATIVES)
    return FitSizes(round(fits * trained_share * resample), loaded, MEAN_LENGTH)


def protein_count(experiment: Experiment) -> int:
    """Each resample draws its own negatives, so many resamples reach nearly all of them."""
    if isinstance(experiment, PairExperiment):
        return PAIRED_PROTEINS
    protocol = experiment.protocol
    missed_by_one = max(0, 1 - POSITIVES * protocol.negatives_per_positive / NEGATIVES)
    return POSITIVES + round(NEGATIVES * (1 - missed_by_one**protocol.resamples))
