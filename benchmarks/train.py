"""Five folds by the authors' schedule and by ours, in seconds to a finished fit."""

from functools import reduce
from operator import matmul

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from benchmarks.authors_training import Dense, fit_and_score
from benchmarks.common import SMALL_ESM, THREADS, Result, class_files, sample, timed
from rhizoflow.compute import Compute, choose_compute
from rhizoflow.config import resolve_config
from rhizoflow.dataset.proteins import Dataset, Protein
from rhizoflow.evaluation.cost import epoch_operations
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.evaluation.experiments import Experiment, main_experiment
from rhizoflow.evaluation.fits import Fit, Folds
from rhizoflow.features.blosum import blosum62
from rhizoflow.features.graphs import propagation_factors
from rhizoflow.features.language.extraction import Extractor
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.source import FeaturesInMemory
from rhizoflow.io.sequences import sequence_key
from rhizoflow.models.base import Examples
from rhizoflow.models.registry import ModelSpec
from rhizoflow.progress import track

PROTEINS_A_CLASS = 200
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
    extractor = Extractor(find_weights(SMALL_ESM), features, choose_compute(THREADS))
    extracted = dict(zip(sequences, extractor.extract(sequences.values()), strict=True))
    entries = {f: {key: own[f] for key, own in extracted.items()} for f in features}
    fits = Folds(Dataset(proteins)).of(Experiment(main.name, main.model, main.protocol))
    return main.model, fits, FeaturesInMemory(sequences, entries)


def ours(spec: ModelSpec, fits: list[Fit], source: FeaturesInMemory) -> list[np.ndarray]:
    tasks = [
        Task(
            {item.key: item.label for item in fit.train},
            {item.key: item.label for item in fit.validation},
            [item.key for item in fit.scored],
        )
        for fit in fits
    ]
    return [one.probabilities for one in run_fits(spec, tasks, source, 1, Compute(threads=THREADS))]


def theirs(fits: list[Fit], source: FeaturesInMemory) -> tuple[float, list[np.ndarray]]:
    embeddings, contacts = source.entries.values()
    dense = {}
    for key, label, _ in (item for fit in fits for item in fit.scored):
        values = np.hstack([blosum62(source.sequences[key]), embeddings[key]["values"]])
        operator = reduce(matmul, propagation_factors(contacts[key], "hypergraph", 10)).toarray()
        dense[key] = Dense(torch.tensor(values).float(), torch.tensor(operator).float(), label)

    def run(fit: Fit) -> np.ndarray:
        train = [dense[item.key] for item in (*fit.train, *fit.validation)]
        return fit_and_score(train, [dense[item.key] for item in fit.scored])

    torch.set_num_threads(THREADS)
    return timed(lambda: list(track(map(run, fits), len(fits), "The authors' schedule")))


def share_of_multiply_rate(spec: ModelSpec, fit: Fit, source: FeaturesInMemory) -> dict[str, float]:
    """An epoch's dense products a second, against one large product, both on one core."""
    model = spec.build(Compute())
    loaded = model.load(source, [item.key for item in fit.train])
    train = Examples(list(loaded.values()), np.array([item.label for item in fit.train]))
    trainer, square = model.trainer(train.inputs, 1), torch.rand(2048, 2048)
    size = len(train.inputs), sum(map(len, train.inputs)), train.inputs[0].values.shape[1]
    rates = np.median(
        [
            (
                epoch_operations(spec, *size) / timed(lambda: trainer.run_epoch(train))[0],
                4 * 2 * 2048**3 / timed(lambda: [square @ square for _ in range(4)])[0],
            )
            for _ in range(5)
        ],
        axis=0,
    )
    return {"epoch GFLOPS": rates[0] / 1e9, "share of the multiply rate": rates[0] / rates[1]}


def mean_auroc(fits: list[Fit], scores: list[np.ndarray]) -> float:
    labels = ([item.label for item in fit.scored] for fit in fits)
    return float(np.mean(list(map(roc_auc_score, labels, scores))))


def run() -> Result:
    spec, fits, source = prepare()
    rates = share_of_multiply_rate(spec, fits[0], source)
    seconds, our_scores = timed(lambda: ours(spec, fits, source))
    baseline_seconds, their_scores = theirs(fits, source)
    aurocs = {"ours": mean_auroc(fits, our_scores), "theirs": mean_auroc(fits, their_scores)}
    agreement = aurocs["ours"] - aurocs["theirs"]
    return Result(baseline_seconds / len(fits), seconds / len(fits), agreement, aurocs | rates)
