"""Whatever can run on a GPU gives there what it gives on the CPU."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

from rhizoflow.compute import Compute, choose_compute
from rhizoflow.evaluation.engine import run_fits
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights
from rhizoflow.features.source import Feature
from rhizoflow.models.base import build_model
from rhizoflow.models.spec import ModelSpec
from tests.support import example, make_tiny_esm, make_tiny_t5
from tests.unit.features.test_language_models import make_overflowing_t5
from tests.unit.interactions.test_pair_models import NEW, TRAIN, VALIDATION
from tests.unit.models.test_hypergraph import planted

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
TOLERANCES = {"float32": 1e-3, "float16": 0.05, "bfloat16": 0.4}
REAL = [sequence for _, sequence in example("positives", 12)]
SEQUENCES = ["M", "MKXXXV", *REAL, "".join(REAL)[:1500]]


@pytest.mark.parametrize("precision", TOLERANCES)
@pytest.mark.parametrize(
    ("make", "contacts"),
    [
        (make_tiny_esm, False),
        (make_tiny_esm, True),
        (make_tiny_t5, False),
        (make_overflowing_t5, False),
    ],
)
def test_a_language_model(tmp_path, make, contacts, precision):
    weights, tolerance = find_weights(str(make(tmp_path))), TOLERANCES[precision]
    on_cpu, on_gpu = (
        load_encoder(weights, compute, contacts=contacts).encode(SEQUENCES)
        for compute in (Compute(), choose_compute(precision=precision, gpu_granted=True))
    )
    for expected, found in zip(on_cpu, on_gpu, strict=True):
        np.testing.assert_allclose(found.states[2], expected.states[2], atol=tolerance)
        if contacts:
            np.testing.assert_allclose(found.contacts, expected.contacts, atol=tolerance)


def test_a_batch_that_outgrows_the_gpu_is_halved(tmp_path):
    weights, sequences = find_weights(str(make_tiny_esm(tmp_path))), [SEQUENCES[-1][:1000]] * 32
    encoder = load_encoder(weights, choose_compute(gpu_granted=True), contacts=True)
    (alone,) = encoder.encode(sequences[:1])
    torch.cuda.empty_cache()
    room = torch.cuda.memory_reserved() + 80e6  # the batch's contact maps take 128 MB
    torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
    try:
        encodings = list(encoder.encode(sequences))
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert encoder.batch_residues < 32_000
    assert len(encodings) == 32
    np.testing.assert_allclose(encodings[-1].contacts, alone.contacts, atol=0.01)


def graph_root():
    spec, source, task = planted()
    source.entries[Feature("network")] = {key: {"values": np.ones(3)} for key in source.sequences}
    features = (*spec.features, Feature("network"))
    settings = spec.settings | {"graph": "unnormalised-gcn"}
    return replace(spec, name="graph-root", features=features, settings=settings), source, task


@pytest.mark.parametrize("precision", TOLERANCES)
@pytest.mark.parametrize("name", ["hypergraph-root", "ensemble", "graph-root"])
def test_a_network_learns_there_and_the_cpu_scores_it_alike(name, precision):
    spec, source, task = graph_root() if name == "graph-root" else planted(name)
    gpu = choose_compute(precision=precision, gpu_granted=True)
    (outcome,) = run_fits(spec, [task], source, 1, gpu)
    assert roc_auc_score([0, 1] * 20, outcome.probabilities) > 0.9
    (on_cpu,) = run_fits(spec, [task._replace(fitted=outcome.fitted)], source, 1, Compute())
    tolerance = TOLERANCES[precision] / 5
    np.testing.assert_allclose(outcome.probabilities, on_cpu.probabilities, atol=tolerance)
    if name != "graph-root":
        shares = (
            build_model(spec, compute).explain(outcome.fitted, source, task.scored[0])
            for compute in (gpu, Compute())
        )
        np.testing.assert_allclose(*shares, atol=1e-3)


def test_a_fit_is_repeatable():
    spec, source, task = planted()
    first, second = run_fits(spec, [task, task], source, 1, choose_compute(gpu_granted=True))
    assert (first.probabilities == second.probabilities).all()


def test_the_two_branch_network_learns_there_as_on_the_cpu():
    spec = ModelSpec("two-branch-dnn", (), {"transform": "dht", "components": 6})
    on_gpu, on_cpu = (build_model(spec, one) for one in (choose_compute(), Compute()))
    fitted = on_gpu.fit(TRAIN, VALIDATION, 1)
    scores = on_gpu.score(fitted, NEW.inputs)
    assert roc_auc_score(NEW.labels, scores) > 0.9
    fitted.classifier.cpu()
    np.testing.assert_allclose(scores, on_cpu.score(fitted, NEW.inputs), atol=1e-4)
