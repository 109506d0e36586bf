"""The paper's equations 1 to 5, against a plain dense NumPy version."""

import numpy as np
import pytest
import torch
from sklearn.metrics import roc_auc_score

from rhizoflow.compute import Compute
from rhizoflow.config.loading import resolve_config
from rhizoflow.evaluation.engine import Task, run_fits
from rhizoflow.evaluation.specs import model_spec
from rhizoflow.features.graphs import propagation_factors, summarise_contacts
from rhizoflow.features.source import FeaturesInMemory
from rhizoflow.models.base import Examples, build_model
from rhizoflow.models.hypergraph import training
from rhizoflow.models.hypergraph.batches import Batch, ProteinGraph, multiply
from rhizoflow.models.hypergraph.network import Head, Trunk
from tests.support import TINY_NETWORK

CPU = torch.device("cpu")
K = 4


def dense_operator(contacts):
    length = len(contacts)
    distances = np.linalg.norm(contacts[:, None] - contacts[None, :], axis=2)
    incidence = np.zeros((length, length))  # equation 1
    for centre in range(length):
        others = [other for other in np.argsort(distances[centre]) if other != centre]
        incidence[[centre, *others[:K]], centre] = 1
    vertex = np.diag(incidence.sum(axis=1) ** -0.5)
    edge = np.diag(1 / incidence.sum(axis=0))
    return vertex @ incidence @ edge @ incidence.T @ vertex


def dense_probability(values, contacts, trunk, head):
    def affine(layer, inputs):
        return inputs @ layer.weight.detach().numpy().T + layer.bias.detach().numpy()

    for layer, norm in zip(trunk.filters, trunk.norms, strict=True):  # equation 2
        values = affine(layer, dense_operator(contacts) @ values)
        values = (values - values.mean(1, keepdims=True)) / np.sqrt(
            values.var(1, keepdims=True) + 1e-5
        )
        values = values * norm.weight.detach().numpy() + norm.bias.detach().numpy()
        values = np.where(values > 0, values, 0.2 * values)
    logits = affine(trunk.attention_heads, np.tanh(affine(trunk.attention_hidden, values))).T
    attention = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)  # equation 3
    pooled = (attention @ values).ravel()  # equation 4
    return 1 / (1 + np.exp(-affine(head.second, affine(head.first, pooled))[0]))  # equation 5


def protein(values, contacts):
    factors = propagation_factors(summarise_contacts(contacts), "hypergraph", K)
    return ProteinGraph.build(values, factors, CPU)


def test_a_batch_gives_each_protein_its_dense_result():
    random = np.random.default_rng(0)
    inputs = [(random.normal(size=(n, 12)), random.random((n, n))) for n in (30, 3, 1, 57)]
    torch.manual_seed(0)
    trunk, head = Trunk(12, [10, 6], 5), Head(30, 7)
    for parameter in (*trunk.parameters(), *head.parameters()):
        torch.nn.init.normal_(parameter, std=0.5)
    batch = Batch([protein(*one) for one in inputs])
    logits = trunk(batch, head.readout())
    expected = [dense_probability(*one, trunk, head) for one in inputs]
    np.testing.assert_allclose(logits.sigmoid().detach(), expected, atol=5e-4)  # float16 inputs
    shares = batch.membership @ trunk.contributions(batch, head.readout())
    torch.testing.assert_close(shares + head.readout()[-1], logits)


def test_the_sparse_products_gradient_is_the_dense_one():
    contacts = np.random.default_rng(1).random((20, 20))
    values, upstream = torch.randn(20, 3, requires_grad=True), torch.randn(20, 3)
    Batch([protein(np.zeros((20, 1)), contacts)]).propagate(values).backward(upstream)
    np.testing.assert_allclose(
        values.grad, dense_operator(contacts).T @ upstream.numpy(), atol=1e-5
    )


def test_the_heads_gradients_are_autograds():
    head, pooled = Head(6, 4), torch.randn(6)
    expected = torch.autograd.grad(3 * head.second(head.first(pooled)).sum(), head.parameters())
    for _ in range(2):  # the second time reuses the buffer
        head.set_gradients(3 * torch.cat([pooled, torch.ones(1)]))
        torch.testing.assert_close(tuple(own.grad for own in head.parameters()), expected)


def test_the_authors_graph_has_the_3l_strongest_pairs_and_edges_of_k_residues():
    contacts = np.random.default_rng(2).random((25, 25))
    summary = summarise_contacts(contacts)
    upper = np.triu(contacts, 1) >= np.sort(np.triu(contacts, 1).ravel())[-75]
    (adjacency,) = propagation_factors(summary, "unnormalised-gcn", 0)
    assert np.array_equal(adjacency.toarray(), upper + upper.T + np.eye(25))
    _, to_edges = propagation_factors(summary, "authors-hypergraph", K)
    assert np.diff(to_edges.indptr).tolist() == [K] * 25
    assert to_edges.diagonal().all()
    gcn = ProteinGraph.build(np.zeros((25, 1)), propagation_factors(summary, "gcn", 0), CPU).factors
    roots = torch.tensor(adjacency.sum(axis=1)[:, None] ** 0.5)
    torch.testing.assert_close(multiply(gcn, roots), roots)  # the normalised graph's fixed point


def test_of_equally_near_residues_the_earliest_are_neighbours():
    contacts = np.random.default_rng(3).integers(2, size=(120, 120)).astype(np.float32)
    distances = ((contacts[:, None] - contacts[None, :]) ** 2).sum(axis=2)
    expected = np.argsort(distances, axis=1, kind="stable")[:, :49]
    assert np.array_equal(summarise_contacts(contacts)["nearest"], expected)


def planted(name="hypergraph-root"):
    """Proteins whose class shifts one column of their embedding."""
    config = {
        "dataset": {},
        "training": {"learning_rate": 0.01, "batch_size": 16, "max_epochs": 12},
    }
    config["model"] = TINY_NETWORK | {"name": name, "features": ["embedding"]}
    spec, random = model_spec(resolve_config(config)), np.random.default_rng(0)
    labels = {f"p{n}": n % 2 for n in range(120)}
    rows = {
        key: random.normal(size=(20, 6)) + np.eye(6)[0] * label for key, label in labels.items()
    }
    make = {
        "embedding": lambda values: {"values": values},
        "pooled": lambda values: {"values": values.mean(axis=0)},
        "contacts": lambda _: summarise_contacts(random.random((20, 20))),
    }
    features = {*spec.features, *build_model(spec, Compute()).explaining_features}
    entries = {f: {key: make[f.kind](own) for key, own in rows.items()} for f in sorted(features)}
    keys = list(labels)
    task = Task({k: labels[k] for k in keys[:60]}, {k: labels[k] for k in keys[60:80]}, keys[80:])
    return spec, FeaturesInMemory(dict.fromkeys(keys, "M" * 20), entries), task


@pytest.mark.parametrize(
    ("name", "dtype"),
    [
        *(
            (name, torch.float32)
            for name in ("hypergraph-root", "pooled-linear", "pooled-kernel", "ensemble")
        ),
        ("hypergraph-root", torch.float16),
        ("hypergraph-root", torch.bfloat16),
    ],
)
def test_a_planted_signal_is_learnt_and_explained(name, dtype):
    spec, source, task = planted(name)
    compute = Compute(dtype=dtype)
    (outcome,) = run_fits(spec, [task], source, 1, compute)
    assert roc_auc_score([0, 1] * 20, outcome.probabilities) > 0.9
    totals = [
        build_model(spec, compute).explain(outcome.fitted, source, key).sum() for key in task.scored
    ]
    assert np.corrcoef(totals, outcome.probabilities)[0, 1] > 0.7


def test_a_fit_depends_neither_on_the_scored_proteins_nor_on_the_threads():
    spec, source, task = planted()
    (alone,) = run_fits(spec, [task], source, 1, Compute())
    tasks = [task._replace(scored=task.scored[:3]), task]
    for other in run_fits(spec, tasks, source, 1, Compute(threads=2)):
        assert all(
            np.array_equal(array, other.fitted[name]) for name, array in alone.fitted.items()
        )


def test_cutting_a_step_into_filled_batches_does_not_change_it(monkeypatch):
    spec, source, task = planted()
    (whole,) = run_fits(spec, [task], source, 1, Compute())
    monkeypatch.setattr(training, "CPU_BATCH_RESIDUES", 50)
    monkeypatch.setattr(Compute, "row_multiple", 64)
    (cut,) = run_fits(spec, [task], source, 1, Compute())
    np.testing.assert_allclose(cut.probabilities, whole.probabilities, atol=1e-3)


def test_the_validation_split_chooses_the_epoch():
    spec, source, task = planted()
    model = build_model(spec, Compute())
    inputs = list(model.load(source, list(task.train)).values())
    labels = np.array(list(task.train.values()))
    confidence = []
    for validation_labels in (labels, 1 - labels):  # the second makes every epoch look worse
        fitted = model.fit(Examples(inputs, labels), Examples(inputs, validation_labels), 1)
        confidence.append(np.abs(model.score(fitted, inputs) - 0.5).mean())
    assert confidence[1] < 0.2 < confidence[0]
