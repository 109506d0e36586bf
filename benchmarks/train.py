"""Folds by the authors' schedule and by ours, in seconds to a finished fit."""

from dataclasses import replace
from functools import reduce
from operator import matmul

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from benchmarks.authors_training import Dense, fit_and_score
from benchmarks.common import SMALL_ESM, THREADS, Result, class_files, sample, timed
from rhizoflow.compute import Compute, choose_compute
from rhizoflow.config.loading import resolve_config
from rhizoflow.dataset.proteins import Dataset, Protein
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.evaluation.experiments import Experiment, main_experiment
from rhizoflow.evaluation.fits import Fit
from rhizoflow.evaluation.folds import ProteinFolds
from rhizoflow.evaluation.operations import epoch_operations
from rhizoflow.features.blosum import blosum62
from rhizoflow.features.graphs import propagation_factors
from rhizoflow.features.language.maker import LanguageMaker
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.source import FeaturesInMemory
from rhizoflow.io.sequences import sequence_key
from rhizoflow.models.base import Examples, build_model
from rhizoflow.models.spec import ModelSpec
from rhizoflow.progress import track

PROTEINS_A_CLASS = 200
FOLDS_RUN = 2  # of five: one for each core. The authors' schedule takes minutes for each
CONFIG = {
    "dataset": {},
    "model": {"features": ["blosum62", "embedding"]},
    "embedding": {"model": SMALL_ESM},
    "protocol": {"resamples": 1},
}


def prepare() -> tuple[ModelSpec, list[Fit], FeaturesInMemory]:
    proteins = [
        Protein("", label, "train", key=(key := sequence_key(one)), group=key, sequence=one)
        for path, label in zip(class_files(), (1, 0), strict=True)
        for one in sample([path], PROTEINS_A_CLASS)
    ]
    main = main_experiment(resolve_config(CONFIG))
    sequences = {protein.key: protein.sequence for protein in proteins}
    features = [feature for feature in main.model.features if feature.model]
    maker = LanguageMaker(find_weights(SMALL_ESM), features, choose_compute(THREADS, "float32"))
    extracted = dict(zip(sequences, maker.make(sequences), strict=True))
    entries = {
        feature: {key: made[feature] for key, made in extracted.items()} for feature in features
    }
    fits = ProteinFolds(Dataset(proteins)).of(Experiment(main.name, main.model, main.protocol))
    return main.model, fits, FeaturesInMemory(sequences, entries)


def ours(
    spec: ModelSpec, fits: list[Fit], source: FeaturesInMemory, compute: Compute
) -> list[np.ndarray]:
    tasks = [
        Task(
            {item.key: item.label for item in fit.train},
            {item.key: item.label for item in fit.validation},
            [item.key for item in fit.scored],
        )
        for fit in fits
    ]
    return [one.probabilities for one in run_fits(spec, tasks, source, 1, compute)]


def theirs(fits: list[Fit], source: FeaturesInMemory) -> tuple[float, list[np.ndarray]]:
    embeddings, contacts = source.entries.values()
    dense = {}
    for key, label, _ in (*fits[0].train, *fits[0].validation, *fits[0].scored):
        values = np.hstack([blosum62(source.sequences[key]), embeddings[key]["values"]])
        operator = reduce(matmul, propagation_factors(contacts[key], "hypergraph", 10)).toarray()
        dense[key] = Dense(torch.tensor(values).float(), torch.tensor(operator).float(), label)

    def run(fit: Fit) -> np.ndarray:
        train = [dense[item.key] for item in (*fit.train, *fit.validation)]
        return fit_and_score(train, [dense[item.key] for item in fit.scored])

    torch.set_num_threads(THREADS)
    return timed(lambda: list(track(map(run, fits), len(fits), "The authors' schedule")))


def at_width(spec: ModelSpec, fit: Fit, source: FeaturesInMemory, width: int) -> Examples[object]:
    """A fit's training inputs, repeated up to `width` columns. They serve for timing only."""
    model = build_model(spec, Compute())
    proteins = []
    for one in model.load(source, [item.key for item in fit.train]).values():
        columns = np.arange(width) % one.values.shape[1]
        proteins.append(
            replace(one, values=one.values[:, columns], moments=one.moments[:, columns])
        )
    return Examples(proteins, np.array([item.label for item in fit.train]))


def share_of_multiply_rate(
    spec: ModelSpec, fit: Fit, source: FeaturesInMemory, width: int
) -> float:
    """An epoch's dense products a second against one large product, both on one core."""
    train = at_width(spec, fit, source, width)
    proteins = train.inputs
    trainer, square = build_model(spec, Compute()).trainer(proteins, 1), torch.rand(2048, 2048)
    operations = epoch_operations(spec, len(proteins), sum(map(len, proteins)), width)
    shares = []
    for _ in range(5):
        epoch_rate = operations / timed(lambda: trainer.run_epoch(train))[0]
        multiply_rate = 4 * 2 * 2048**3 / timed(lambda: [square @ square for _ in range(4)])[0]
        shares.append(epoch_rate / multiply_rate)
    return float(np.median(shares))


def mean_auroc(fits: list[Fit], scores: list[np.ndarray]) -> float:
    labels = ([item.label for item in fit.scored] for fit in fits)
    return float(np.mean(list(map(roc_auc_score, labels, scores))))


def run() -> Result:
    spec, fits, source = prepare()
    rates = {
        f"share of the multiply rate at width {width}": share_of_multiply_rate(
            spec, fits[0], source, width
        )
        for width in (340, 1064)
    }
    fits = fits[:FOLDS_RUN]
    seconds, our_scores = timed(lambda: ours(spec, fits, source, Compute(threads=THREADS)))
    baseline_seconds, their_scores = theirs(fits, source)
    aurocs = {"ours": mean_auroc(fits, our_scores), "theirs": mean_auroc(fits, their_scores)}
    agreement = aurocs["ours"] - aurocs["theirs"]
    return Result(baseline_seconds / len(fits), seconds / len(fits), agreement, aurocs | rates)
